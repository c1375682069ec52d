// The costs that a search or a field has worked out: written in the cells, and told for the cell under the pointer.
import type { Box, Cell, Vector } from '../../../lib/index.js';
import { label, type Context } from '../pens.js';
import type { View } from '../scene.js';
import { sameCell, TERRAIN, terrainAt, terrainCost } from './layout.js';
import type { Solver } from './solver.js';
import { positionOf, type Place } from './world.js';

/** In CSS pixels. Numbers are never written smaller than FONT: where they would not fit, there are none. */
const FONT = 11;
export const ROOM_FOR_NUMBERS = 24;
export const ROOM_FOR_DECIMALS = 36;
export const ROOM_FOR_PARTS = 60;

/** A field has only `total`. A search has g and h too, but may keep only h if its heuristic overestimates. */
interface Costs {
  place: Place;
  total?: number;
  g?: number;
  h?: number;
}

function costsWithin({ answer, search, field }: Solver, view: Box<Vector>): Costs[] {
  const found = new Map<string, Costs>();
  (answer.kind === 'path' ? search : field).draw({
    text(_, text, { place, value }) {
      const key = JSON.stringify(place);
      const costs = found.get(key) ?? { place };
      const part = (['g', 'h'] as const).find((letter) => text.startsWith(letter)) ?? 'total';
      costs[part] = answer.kind === 'path' ? Number(text.slice(2)) : value;
      found.set(key, costs);
    },
  }, { numbers: true, view });
  return [...found.values()];
}

/** With no more than `digits` digits, as far as rounding allows. */
function brief(cost: number, digits: number): string {
  if (cost >= 10 ** digits - 0.5) return `${Math.round(cost / 1000)}k`;
  return cost.toFixed(digits > 3 && cost < 1000 ? 1 : 0);
}

export function drawCosts(context: Context, solver: Solver, { pixel, visible }: View): void {
  const room = 1 / pixel;
  const size = Math.min(Math.max(FONT, room / 5), 16) * pixel;
  for (const { place, total, g, h } of costsWithin(solver, visible)) {
    if (total === undefined) continue;
    const { x, y } = solver.world.map.mover.toWorld(place);
    const lines = room >= ROOM_FOR_PARTS && g !== undefined && h !== undefined
      ? [`g ${brief(g, 4)}`, `h ${brief(h, 4)}`, `f ${brief(total, 4)}`]
      : [brief(total, room >= ROOM_FOR_DECIMALS ? 4 : 3)];
    const [width, height] = [size * (0.62 * Math.max(...lines.map(({ length }) => length)) + 0.1), size * 1.15 * lines.length];
    context.fillStyle = '#ffffffb8';
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, 3 * pixel);
    context.fill();
    lines.forEach((line, i) => { label(context, { x, y: y + (i - (lines.length - 1) / 2) * size * 1.15 }, line, size, '#1f2735'); });
  }
}

export function describeCell(solver: Solver, cell: Cell): string {
  const { world, answer, settings } = solver;
  const terrain = terrainAt(world.layout, cell);
  const name = Object.entries(TERRAIN).find(([, each]) => each === terrain)?.[0] ?? 'ground';
  const where = `${cell.x}, ${cell.y}: ${name}`;
  if (terrain === TERRAIN.wall) return where;
  const ground = `${where} ×${terrainCost(terrain)}`;
  if (answer.kind === 'field') {
    const cost = solver.field.costAt(world.placeOf(cell));
    return `${ground} · ${cost === Infinity ? 'out of reach' : `${cost.toFixed(2)} ${settings.show === 'range' ? 'from S' : 'to G'}`}`;
  }
  const { x, y } = positionOf(world, cell);
  const costs = costsWithin(solver, { min: { x: x - 2, y: y - 2 }, max: { x: x + 2, y: y + 2 } })
    .find(({ place }) => sameCell(world.cellOf(place), cell));
  if (costs && costs.total === undefined) return `${ground} · visited, ${costs.h ?? 0} estimated`;
  return `${ground} · ${costs ? `${costs.g ?? 0} so far + ${costs.h ?? 0} estimated = ${costs.total ?? 0}` : 'not visited'}`;
}
