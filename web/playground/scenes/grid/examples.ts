// The maps that the grid scene comes with, each made from a rule for its cells.
import type { Cell } from '../../../lib/index.js';
import { scatter } from '../math.js';
import { cellsOf, TERRAIN, terrainAt, type Layout } from './layout.js';

const { floor, wall, forest, water, road } = TERRAIN;

/** Smooth hills from 0 to 1, about `size` cells wide. */
export function hills(x: number, y: number, size: number, seed: number): number {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  const mix = (a: number, b: number, t: number) => a + (b - a) * t * t * (3 - 2 * t);
  const along = (at: number) => mix(scatter(column, at, seed), scatter(column + 1, at, seed), x / size - column);
  return mix(along(row), along(row + 1), y / size - row);
}

export function make(
  kind: Layout['kind'], [width, height]: [number, number], start: Cell, goal: Cell, rule: (x: number, y: number) => number,
): Layout {
  const terrain = Uint8Array.from(cellsOf({ width, height }), ({ x, y }) => rule(x, y));
  for (const end of [start, goal]) terrain[end.y * width + end.x] = floor;
  return { kind, width, height, terrain, start, goal };
}

function valley(x: number, y: number): number {
  const within = (left: number, top: number, right: number, bottom: number) =>
    x >= left && x <= right && y >= top && y <= bottom;
  if (within(33, 3, 44, 13)) return within(34, 4, 43, 12) || within(37, 13, 39, 13) ? (within(38, 4, 38, 8) ? wall : floor) : wall;
  if (within(11, 9, 11, 23) || within(6, 9, 11, 9) || within(6, 23, 11, 23)) return wall;
  if (within(16, 20, 31, 20) || within(31, 17, 31, 20) || within(31, 17, 38, 17) || within(38, 15, 38, 17)) return road;
  if (Math.abs(x - 23 - 2.5 * Math.sin(y / 4.5)) < 1.8) return water;
  return hills(x, y, 5, 11) > 0.69 && !within(0, 10, 10, 22) ? forest : floor;
}

/** Rooms of 8 by 8, with doors wide enough for some sizes of unit. */
function rooms(x: number, y: number): number {
  const [across, down] = [x % 8, y % 8];
  if (across && down) return floor;
  if (x === 0 || y === 0 || x === 56 || y === 32) return wall;
  const roll = (seed: number) => scatter(x >> 3, y >> 3, across ? seed : seed + 10);
  const along = across + down - 1 - Math.floor(roll(1) * 5);
  return along >= 0 && along < (roll(2) < 0.1 ? 0 : roll(2) < 0.3 ? 1 : 3) ? floor : wall;
}

function maze(): Layout {
  const layout = make('square', [61, 37], { x: 1, y: 35 }, { x: 59, y: 1 }, () => wall);
  const { width, height, terrain } = layout;
  const trail = [layout.start];
  terrain[layout.goal.y * width + layout.goal.x] = wall;
  for (let turn = 0, here = trail.at(-1); here; here = trail.at(-1)) {
    const { x, y } = here;
    const ways = [{ x: x + 2, y }, { x: x - 2, y }, { x, y: y + 2 }, { x, y: y - 2 }].filter((way) =>
      way.x > 0 && way.y > 0 && way.x < width && way.y < height && terrainAt(layout, way) === wall);
    const next = ways[Math.floor(scatter(turn++, 0, 3) * ways.length)];
    if (next) {
      terrain[next.y * width + next.x] = terrain[((y + next.y) / 2) * width + (x + next.x) / 2] = floor;
      trail.push(next);
    } else {
      trail.pop();
    }
  }
  return layout;
}

function caves(x: number, y: number): number {
  const rock = 0.7 * hills(x, y, 16, 5) + 0.3 * hills(x, y, 5, 6);
  return rock > 0.55 ? wall : floor;
}

function highlands(x: number, y: number): number {
  const height = hills(x, y, 3.5, 4);
  if (height > 0.72) return wall;
  return height < 0.24 ? water : hills(x, y, 3, 9) > 0.66 ? forest : floor;
}

function plain(x: number, y: number): number {
  if (x >= 64 && x <= 66) return y % 25 >= 7 && y % 25 < 19 ? floor : wall;
  return x > 76 && x < 138 && hills(x, y, 7, 2) > 0.74 ? wall : floor;
}

export const EXAMPLES = {
  valley: () => make('square', [48, 30], { x: 7, y: 15 }, { x: 41, y: 6 }, valley),
  rooms: () => make('square', [57, 33], { x: 3, y: 27 }, { x: 51, y: 3 }, rooms),
  maze,
  caves: () => make('square', [320, 200], { x: 44, y: 88 }, { x: 306, y: 48 }, caves),
  hexes: () => make('hex', [32, 23], { x: 3, y: 18 }, { x: 28, y: 4 }, highlands),
  graph: () => make('graph', [21, 15], { x: 2, y: 11 }, { x: 18, y: 3 }, (x, y) => (hills(x, y, 2.5, 7) > 0.72 ? wall : floor)),
  crowd: () => make('square', [160, 100], { x: 24, y: 50 }, { x: 148, y: 50 }, plain),
  empty: () => make('square', [32, 20], { x: 5, y: 10 }, { x: 26, y: 10 }, () => floor),
};

/** With rows for columns, to fill a phone that is held upright. */
export function upright(layout: Layout): Layout {
  const turn = ({ x, y }: Cell) => ({ x: y, y: x });
  return make(layout.kind, [layout.height, layout.width], turn(layout.start), turn(layout.goal),
    (x, y) => terrainAt(layout, { x: y, y: x }));
}
