// A navigation mesh whose obstacles are dragged while the shortest path follows.
import type { MapObject, Navmesh, Path, Polygon, Vector, Wend } from '../../../lib/index.js';
import { count, duration, timed } from '../figures.js';
import { clampTo, contains, distance } from '../math.js';
import { COLORS, disc, drawMarker, drawPath, markerRadius, polygon, stroke, type Context } from '../pens.js';
import { LAYERS, type Drag, type Layer, type Press, type Report, type Scene, type Values, type View } from '../scene.js';
import { readPoints, readSettings, writePoints, type SettingsOf } from '../values.js';
import { GOAL, OBSTACLES, START, YARD, type Obstacle } from './obstacles.js';

const SETTINGS = { radius: { min: 0, max: 2.5, initial: 0.6 }, polygons: ['on', 'off'] } as const;
const OUTCOMES: Partial<Record<Path<Vector>['status'], string>> = {
  found: 'Path found', blocked_start: 'Start is blocked', blocked_goal: 'Goal is blocked',
};

/** Something that can be dragged: a marker, or an obstacle with its object on the mesh. */
interface Piece {
  position: Vector;
  obstacle?: Obstacle;
  object?: MapObject;
}

function outlineOf({ position, obstacle }: Piece): Vector[] {
  return obstacle?.points.map(({ x, y }) => ({ x: position.x + x, y: position.y + y })) ?? [];
}

export class MeshScene implements Scene {
  readonly extent = YARD;
  settings: SettingsOf<typeof SETTINGS>;
  readonly #view: View;
  readonly #mesh: Navmesh;
  readonly #start: Piece = { position: START };
  readonly #goal: Piece = { position: GOAL };
  readonly #obstacles: Piece[];
  #held: Piece | undefined;
  #solved: { path: Path<Vector>; milliseconds: number; polygons: Polygon<Vector>[] } | undefined;

  constructor(wend: Wend, view: View, values: Values) {
    this.#view = view;
    this.settings = readSettings(SETTINGS, values);
    this.#mesh = wend.createNavmesh({ radius: this.settings.radius });
    this.#mesh.addOutline([{ x: 0, y: 0 }, { x: YARD.x, y: 0 }, YARD, { x: 0, y: YARD.y }]);
    this.#obstacles = OBSTACLES.map((obstacle) => {
      const { position, points } = obstacle;
      return { position, obstacle, object: this.#mesh.addObject({ position, points }) };
    });
    this.restore(values);
  }

  get home(): Vector {
    return this.#start.position;
  }

  get #pieces(): Piece[] {
    return [this.#start, this.#goal, ...this.#obstacles];
  }

  get #answer() {
    if (this.#solved) return this.#solved;
    const polygons = this.#mesh.polygons();
    const [path, milliseconds] = timed(() => this.#mesh.find(this.#start.position, this.#goal.position));
    return (this.#solved = { path, milliseconds, polygons });
  }

  configure(values: Values): void {
    this.settings = readSettings(SETTINGS, values);
    this.#mesh.mover.setRules({ radius: this.settings.radius });
    this.#changed();
  }

  save(): Record<string, string> {
    return { pieces: writePoints(this.#pieces.map(({ position }) => position)) };
  }

  restore(values: Values): void {
    const text = values.get('pieces');
    if (!text) return;
    const positions = readPoints(text, 'pieces', this.#pieces.length, YARD);
    this.#mesh.edit(() => {
      this.#pieces.forEach((piece, i) => { this.#move(piece, positions[i] ?? piece.position); });
    });
  }

  press({ position: from, slack }: Press): Drag {
    const piece = this.#pieceAt(from, slack);
    if (!piece) return { move: () => undefined };
    const { x, y } = piece.position;
    const hold = (held?: Piece) => {
      this.#held = held;
      this.#view.invalidate('ground');
    };
    hold(piece);
    return { move: (to) => { this.#move(piece, { x: x + to.x - from.x, y: y + to.y - from.y }); }, end: hold, cancel: hold };
  }

  grabs(position: Vector, slack: number): boolean {
    return this.#pieceAt(position, slack) !== undefined;
  }

  describe(position: Vector): string {
    const obstacle = this.#pieceAt(position, 0)?.obstacle;
    if (obstacle) return `${obstacle.name}: drag it`;
    const { status, cost } = this.#mesh.find(this.#start.position, position);
    if (status === 'found') return `${cost.toFixed(2)} from S`;
    return status === 'blocked_goal' ? 'Too near a wall for this radius' : 'No path from S';
  }

  command(name: string, cursor: Vector): void {
    this.#move(name === 'start' ? this.#start : this.#goal, cursor);
  }

  advance(): boolean {
    return false;
  }

  draw(layer: Layer, context: Context): void {
    const { pixel } = this.#view;
    const { radius } = this.settings;
    if (layer === 'ground') {
      this.#drawYard(context);
    } else if (layer === 'answer') {
      if (radius > 0) stroke(context, this.#answer.path.points, 2 * radius, `${COLORS.path}30`);
      drawPath(context, this.#answer.path.points, pixel, false);
    } else {
      for (const [{ position }, letter, color] of [[this.#start, 'S', COLORS.start], [this.#goal, 'G', COLORS.goal]] as const) {
        disc(context, position, radius, `${color}40`);
        drawMarker(context, position, letter, color, pixel);
      }
    }
  }

  report(): Report {
    const { path: { status, cost }, milliseconds, polygons } = this.#answer;
    const found = status === 'found';
    const why = status === 'unreachable' ? 'No gap is wide enough for this radius.'
      : `The unit does not fit at the ${status === 'blocked_start' ? 'start' : 'goal'}. Lower the radius, or drag it clear.`;
    return {
      outcome: OUTCOMES[status] ?? 'No way through',
      tone: found ? 'good' : 'bad',
      figures: [['Length', found ? cost.toFixed(2) : '–'], ['Polygons', count(polygons.length)], ['Time', duration(milliseconds)]],
      method: 'Polyanya',
      remark: 'The shortest path at any angle, on a mesh that is updated as you drag.',
      notes: { radius: found ? '' : why },
    };
  }

  dispose(): void {
    this.#mesh.dispose();
  }

  #drawYard(context: Context): void {
    const { pixel } = this.#view;
    const shown = this.settings.polygons === 'on';
    context.fillStyle = '#e3dccb';
    context.fillRect(0, 0, YARD.x, YARD.y);
    for (const { points } of this.#answer.polygons)
      polygon(context, points, shown ? '#e9f5f3' : COLORS.floor, { width: pixel, color: shown ? '#93c6c2' : COLORS.floor });
    for (const piece of this.#obstacles) {
      const outline = outlineOf(piece);
      const held = piece === this.#held;
      polygon(context, outline.map(({ x, y }) => ({ x: x + 0.12, y: y + (held ? 0.4 : 0.2) })), '#1f273530');
      polygon(context, outline, piece.obstacle?.color ?? '', { width: (held ? 3 : 1.5) * pixel, color: held ? COLORS.unit : COLORS.wall });
      // A grip, which says that it can be dragged.
      for (const dx of [-0.2, 0.2]) {
        for (const dy of [-0.36, 0, 0.36]) disc(context, { x: piece.position.x + dx, y: piece.position.y + dy }, 0.08, '#ffffffc0');
      }
    }
  }

  #pieceAt(position: Vector, slack: number): Piece | undefined {
    const near = [[0, 0], [slack, 0], [-slack, 0], [0, slack], [0, -slack]]
      .map(([x = 0, y = 0]) => ({ x: position.x + x, y: position.y + y }));
    return [this.#goal, this.#start].find((marker) => distance(marker.position, position) <= markerRadius(this.#view.pixel) + slack) ??
      this.#obstacles.filter((piece) => near.some((point) => contains(outlineOf(piece), point))).at(-1);
  }

  #move(piece: Piece, to: Vector): void {
    // Rounded as in a link, which then gives the same path.
    const { x, y } = clampTo(YARD, to);
    piece.position = { x: Number(x.toFixed(2)), y: Number(y.toFixed(2)) };
    piece.object?.move(piece.position);
    this.#changed();
  }

  #changed(): void {
    this.#solved = undefined;
    this.#view.invalidate(...LAYERS);
  }
}
