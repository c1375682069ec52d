// All that the user has made or chosen, as plain data: what a link shares.
import type { Cell } from '../lib/index.js';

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

/** The values of each control of the form, with the default first. */
export const CHOICES = {
  show: ['path', 'range', 'flow'],
  method: ['astar', 'jump', 'baked'],
  heuristic: ['auto', 'octile', 'euclidean', 'manhattan', 'none'],
  moves: ['8', '4'],
  corners: ['avoid', 'cut', 'squeeze'],
  size: ['1', '2', '3'],
  crowd: ['free', 'tiles', 'paths'],
  smooth: ['off', 'on'],
  numbers: ['off', 'on'],
} as const;
const MAX_BUDGET = 200;

export type Settings = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] } & { budget: number };

/** Reads the form or a link. What is missing or unknown takes its default. */
export function readSettings(values: { get(name: string): unknown }): Settings {
  const chosen = Object.entries<readonly string[]>(CHOICES).map(([name, choices]) =>
    [name, choices.find((choice) => choice === values.get(name)) ?? choices[0]]);
  const budget = Math.round(Number(values.get('budget')));
  return { ...Object.fromEntries(chosen), budget: budget >= 1 ? Math.min(budget, MAX_BUDGET) : 20 } as Settings;
}

export interface Scene {
  /** A graph has a node near each cell, so that every kind is painted alike. */
  kind: (typeof KINDS)[number];
  width: number;
  height: number;
  /** Row by row. */
  terrain: Uint8Array;
  start: Cell;
  goal: Cell;
}

export function checkSize(kind: Scene['kind'], width: number, height: number): void {
  const most = kind === 'square' ? MAX_CELLS : MAX_SHAPES;
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > most)
    throw new Error(`${width} × ${height} is too large for this page, whose ${kind} maps have at most ` +
      `${MAX_SIDE.toLocaleString('en')} places a side and ${most.toLocaleString('en')} in all`);
}

export function terrainAt(scene: Scene, { x, y }: Cell): number {
  return scene.terrain[y * scene.width + x] ?? TERRAIN.wall;
}

export function* cellsOf({ width, height }: { width: number; height: number }): Generator<Cell> {
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield { x, y };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

/** A number from 0 to 1 that looks random, and is the same in every browser. */
export function scatter(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 0x9e37, 0x165667b1) ^ Math.imul(seed, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
