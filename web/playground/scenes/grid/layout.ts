// A painted map as plain data.
import type { Cell } from '../../../lib/index.js';

export const KINDS = ['square', 'hex', 'graph'] as const;
const MAX_SIDE = 4096;
export const MAX_CELLS = 2 ** 22;
/** Hexes and nodes are drawn one by one. */
const MAX_SHAPES = 40000;

/** Terrains 2 to 9 cost that much, like the digits of a text map. */
export const TERRAIN = { floor: 0, wall: 1, forest: 3, water: 6, road: 10 } as const;
export const TERRAIN_COUNT = 11;

export function terrainCost(terrain: number): number {
  if (terrain === TERRAIN.wall) return Infinity;
  return terrain === TERRAIN.road ? 0.5 : Math.max(terrain, 1);
}

export interface Layout {
  /** A graph has a node near each cell, so that every kind is painted alike. */
  kind: (typeof KINDS)[number];
  width: number;
  height: number;
  /** Row by row. */
  terrain: Uint8Array;
  start: Cell;
  goal: Cell;
}

export function checkSize(kind: Layout['kind'], width: number, height: number): void {
  const most = kind === 'square' ? MAX_CELLS : MAX_SHAPES;
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > most)
    throw new Error(`${width} × ${height} is too large for this page, whose ${kind} maps have at most ` +
      `${MAX_SIDE.toLocaleString('en')} places a side and ${most.toLocaleString('en')} in all`);
}

export function terrainAt(layout: Layout, { x, y }: Cell): number {
  return layout.terrain[y * layout.width + x] ?? TERRAIN.wall;
}

export function* cellsOf({ width, height }: { width: number; height: number }): Generator<Cell> {
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield { x, y };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}
