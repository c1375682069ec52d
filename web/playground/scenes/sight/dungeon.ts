// The map of the field of view scene.
import { make } from '../grid/examples.js';
import { TERRAIN, type Layout } from '../grid/layout.js';

/** Each guard walks to and fro between two cells. */
export const PATROLS = [
  [{ x: 3, y: 3 }, { x: 36, y: 3 }],
  [{ x: 35, y: 24 }, { x: 35, y: 9 }],
  [{ x: 25, y: 24 }, { x: 4, y: 20 }],
] as const;

function isWall(x: number, y: number): boolean {
  if (x === 0 || y === 0 || x === 39 || y === 27) return true;
  if (x === 9 || x === 30) return ![2, 3, 4, 12, 13, 14, 22, 23, 24].includes(y);
  if (x < 9) return (y === 8 || y === 17) && x !== 4 && x !== 5;
  if (x > 30) return y === 18 && x !== 35 && x !== 36;
  if (y === 6) return x < 18 || x > 21;
  return x % 4 === 1 && y % 4 === 2 && x > 10 && y > 6 && y < 23;
}

/** The viewer stands at the start. The goal is not used, and lies on the same cell. */
export function dungeon(): Layout {
  const viewer = { x: 19, y: 16 };
  return make('square', [40, 28], viewer, viewer, (x, y) => (isWall(x, y) ? TERRAIN.wall : TERRAIN.floor));
}
