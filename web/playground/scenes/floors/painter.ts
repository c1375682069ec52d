// Draws the level in 3D by the painter's algorithm: storey by storey from the ground up, and within each from the back.
// The upper floors are translucent, so that what walks under them stays in sight.
import type { Pose, Vector3 } from '../../../lib/index.js';
import { COLORS, disc, polygon, stroke, type Context } from '../pens.js';
import { BLOCKS, raised, sidesOf, SLAB, STOREY_NAMES, storeyAt, SURFACES, type Block, type Surface } from './level.js';
import type { Projection } from './projection.js';

export interface Bot {
  pose: Pose<Vector3>;
  route: Vector3[];
}

/** By storey. The style sheet has the same for the legend. */
const FLOOR_COLORS = ['#fbf9f3', '#9fd6cdc4', '#f5cf8ac4'];
const EDGE_COLORS = ['#c4bca8', '#4e9c92', '#c7923a'];
const BOT_COLORS = [COLORS.unit, '#0b7568', '#a35f00'];
const RAMP_STEPS = 12;

export class Painter {
  constructor(readonly context: Context, readonly projection: Projection, readonly pixel: number) {}

  draw(bots: Bot[], flag: Vector3 | undefined): void {
    for (const storey of STOREY_NAMES.keys()) {
      for (const surface of SURFACES) if (surface.storey === storey) this.#surface(surface);
      for (const { route } of bots) this.#route(route, storey);
      const standing = [
        ...BLOCKS.filter((block) => block.storey === storey)
          .map((block) => ({ at: block.corners[0], draw: () => { this.#block(block); } })),
        ...bots.filter(({ pose }) => storeyAt(pose.position) === storey)
          .map(({ pose }) => ({ at: pose.position, draw: () => { this.#bot(pose); } })),
      ];
      const depth = ({ at }: (typeof standing)[number]) => (at ? this.projection.depth(at) : 0);
      for (const { draw } of standing.sort((a, b) => depth(b) - depth(a))) draw();
    }
    if (flag) this.#flag(flag);
  }

  #face(corners: Vector3[], color: string, edge: string): void {
    polygon(this.context, this.projection.projectAll(corners), color, { width: this.pixel, color: edge });
  }

  /** The sides that face the camera run from left to right in the picture. */
  #frontSides(corners: Vector3[], height: number): Vector3[][] {
    return sidesOf(corners, height).filter(([a, b]) => a && b && this.projection.project(a).x < this.projection.project(b).x);
  }

  #surface({ kind, storey, corners }: Surface): void {
    const shade = kind === 'ramp' ? storey + 1 : storey;
    const edge = EDGE_COLORS[shade] ?? '';
    for (const side of this.#frontSides(corners, -SLAB)) this.#face(side, edge, edge);
    this.#face(corners, FLOOR_COLORS[shade] ?? '', edge);
    const [a, b, c, d] = corners;
    if (kind !== 'ramp' || !a || !b || !c || !d) return;
    for (let step = 1; step < RAMP_STEPS; step++) {
      const [x, z] = [a.x + ((b.x - a.x) * step) / RAMP_STEPS, a.z + ((b.z - a.z) * step) / RAMP_STEPS];
      stroke(this.context, this.projection.projectAll([{ x, y: a.y, z }, { x, y: d.y, z }]), this.pixel, `${edge}90`);
    }
  }

  #block({ corners, height }: Block): void {
    this.#frontSides(corners, height).forEach((side, i) => { this.#face(side, i === 0 ? '#a9b1be' : '#8f99a9', '#7c8696'); });
    if (height < 2) this.#face(raised(corners, height), '#ccd2db', '#7c8696');
  }

  #route(route: Vector3[], storey: number): void {
    route.forEach((to, i) => {
      const from = route[i - 1];
      if (from && Math.min(storeyAt(from), storeyAt(to)) === storey)
        stroke(this.context, this.projection.projectAll([from, to]), 1.5 * this.pixel, `${COLORS.path}70`);
    });
  }

  #bot({ position, heading, activity }: Pose<Vector3>): void {
    const { context, projection } = this;
    const color = activity === 'stuck' || activity === 'no_path' ? COLORS.stuck : BOT_COLORS[storeyAt(position)] ?? COLORS.unit;
    const { x, y } = projection.project(position);
    context.fillStyle = '#1f273538';
    context.beginPath();
    context.ellipse(x, y, 0.45, 0.22, 0, 0, 2 * Math.PI);
    context.fill();
    const body = [{ x, y: y - 0.32 }, { x, y: y - 0.72 }];
    stroke(context, body, 0.72, '#fff');
    disc(context, { x, y: y - 1.25 }, 0.31, '#fff');
    stroke(context, body, 0.62, color);
    disc(context, { x, y: y - 1.25 }, 0.26, color);
    const ahead = { x: position.x + 0.16 * heading.x, y: position.y + 0.16 * heading.y, z: position.z + 1.45 };
    if (projection.depth(ahead) < projection.depth(position) + 0.05) disc(context, projection.project(ahead), 0.1, '#fff');
  }

  #flag(at: Vector3): void {
    const { x, y } = this.projection.project(at);
    stroke(this.context, [{ x, y }, { x, y: y - 2.8 }], 0.12, COLORS.wall);
    polygon(this.context, [{ x, y: y - 2.8 }, { x: x + 1.6, y: y - 2.3 }, { x, y: y - 1.8 }], COLORS.path);
  }
}
