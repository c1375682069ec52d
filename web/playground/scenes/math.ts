// Arithmetic that the scenes share.
import type { Vector } from '../../lib/index.js';

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function clampTo(extent: Vector, { x, y }: Vector, margin = 0): Vector {
  return { x: clamp(x, margin, extent.x - margin), y: clamp(y, margin, extent.y - margin) };
}

export function distance(a: Vector, b: Vector): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** Whether a point is inside a polygon, by the even-odd rule. */
export function contains(polygon: Vector[], { x, y }: Vector): boolean {
  return polygon.filter((a, i) => {
    const b = polygon.at(i - 1) ?? a;
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  }).length % 2 === 1;
}

/** A number from 0 to 1 that looks random, and is the same in every browser. */
export function scatter(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 0x9e37, 0x165667b1) ^ Math.imul(seed, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
