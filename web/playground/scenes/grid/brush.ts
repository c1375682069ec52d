// Paints terrain, and takes it back.
import type { Cell, Vector } from '../../../lib/index.js';
import { distance } from '../math.js';
import type { Drag, Press } from '../scene.js';
import { cellsOf, sameCell, TERRAIN, terrainAt, type Layout } from './layout.js';
import type { World } from './world.js';

/** The least width of a stroke, in CSS pixels. */
const BRUSH_WIDTH = 8;

/** The cells that the brush crosses, with no gap however fast it moves. */
function cellsAlong(world: World, from: Vector, to: Vector, pixel: number): Cell[] {
  const reach = world.layout.kind === 'square' ? Math.min(Math.round((BRUSH_WIDTH * pixel - 1) / 2), 8) : 0;
  const steps = Math.max(Math.ceil((3 * distance(from, to)) / (reach + 1)), 1);
  const cells = new Map<number, Cell>();
  for (let i = 0; i <= steps; i++) {
    const [x, y] = [from.x + ((to.x - from.x) * i) / steps, from.y + ((to.y - from.y) * i) / steps];
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const cell = world.cellAt({ x: x + dx, y: y + dy });
        if (cell) cells.set(cell.y * world.layout.width + cell.x, cell);
      }
    }
  }
  return [...cells.values()];
}

/** Paints with the chosen brush, or erases with the right button. It leaves the cells of the start and the goal alone. */
export function beginStroke(world: World, press: Press, pixel: number, onChange: () => void): Drag {
  const { layout } = world;
  const terrain = press.secondary ? TERRAIN.floor : TERRAIN[press.brush as keyof typeof TERRAIN];
  let last = press.position;
  const move = (position: Vector) => {
    const changed = cellsAlong(world, last, position, pixel).filter((cell) =>
      terrainAt(layout, cell) !== terrain && !sameCell(cell, layout.start) && !sameCell(cell, layout.goal));
    last = position;
    if (changed.length === 0) return;
    world.map.edit(() => {
      for (const cell of changed) world.paint(cell, terrain);
    });
    onChange();
  };
  move(last);
  return { move };
}

/** Edits the world into another layout of its size, so that units and fields on it go on. */
export function repaint(world: World, wanted: Layout): void {
  const { layout } = world;
  world.map.edit(() => {
    for (const cell of cellsOf(layout)) if (terrainAt(layout, cell) !== terrainAt(wanted, cell)) world.paint(cell, terrainAt(wanted, cell));
  });
  layout.start = wanted.start;
  layout.goal = wanted.goal;
}
