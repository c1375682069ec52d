// Draws the terrain of a painted map.
import type { Vector } from '../../../lib/index.js';
import { COLORS, createSheet, css, disc, drawSheet, polygon, stroke, type Context } from '../pens.js';
import type { View } from '../scene.js';
import { cellsOf, TERRAIN, terrainAt } from './layout.js';
import type { World } from './world.js';

/** The CSS pixels that a cell needs for shapes of its own. */
export const ROOM_FOR_SHAPES = 9;

/** By terrain, as 0xRRGGBBAA. The style sheet has the same for the brushes. */
const GROUND = [
  0xfbf9f3ff, 0x323c4dff, 0xcfe3b4ff, 0xa3cf94ff, 0x8dc3a6ff, 0x9ccbdcff, 0x86bfe8ff, 0x6fa8dcff, 0x5f90cbff, 0x5678b4ff,
  0xe6c893ff,
];

function groundColor(terrain: number): number {
  return GROUND[terrain] ?? 0;
}

export class Ground {
  /** Kept between edits, so that a large map zooms and pans quickly. */
  #sheet: { image: OffscreenCanvas; revision: number } | undefined;

  constructor(readonly world: World) {}

  draw(context: Context, view: View): void {
    if (this.world.layout.kind === 'square') this.#drawSquares(context, view);
    else this.#drawShapes(context, view);
  }

  #drawSquares(context: Context, { pixel }: View): void {
    const { layout, map: { revision } } = this.world;
    if (this.#sheet?.revision !== revision) {
      const image = createSheet(layout, (set) => {
        for (const cell of cellsOf(layout)) set(cell, groundColor(terrainAt(layout, cell)));
      });
      this.#sheet = { image, revision };
    }
    drawSheet(context, this.#sheet.image);
    if (1 / pixel < ROOM_FOR_SHAPES) return;
    context.fillStyle = '#323c4d12';
    for (let x = 1; x < layout.width; x++) context.fillRect(x - pixel / 2, 0, pixel, layout.height);
    for (let y = 1; y < layout.height; y++) context.fillRect(0, y - pixel / 2, layout.width, pixel);
  }

  #drawShapes(context: Context, { pixel, visible }: View): void {
    const { world } = this;
    const { layout, extent } = world;
    const isWall = (position: Vector) => terrainAt(layout, world.cellAt(position) ?? layout.start) === TERRAIN.wall;
    context.fillStyle = COLORS.floor;
    context.fillRect(0, 0, extent.x, extent.y);
    world.map.mover.draw({
      line(from, to) {
        stroke(context, [from, to], 0.045, isWall(from) || isWall(to) ? '#323c4d12' : '#b3bac4');
      },
      polygon(points, { place }) {
        polygon(context, points, css(groundColor(terrainAt(layout, world.cellOf(place)))), { width: pixel, color: '#323c4d1c' });
      },
      circle(center, { place }) {
        const terrain = terrainAt(layout, world.cellOf(place));
        if (terrain !== TERRAIN.floor) disc(context, center, terrain === TERRAIN.wall ? 0.2 : 0.3, css(groundColor(terrain)));
        if (terrain !== TERRAIN.wall) disc(context, center, 0.08, '#8791a0');
      },
    }, { view: visible });
  }
}
