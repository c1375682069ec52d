// What the tests of the module share: an instance, and small maps.
import assert from 'node:assert/strict';
import { load, WALL } from '../dist/lib/node.js';

export const wend = await load();
/** @type {(x: number, y: number) => { x: number, y: number }} */
export const at = (x, y) => ({ x, y });
/** @type {(x: number, y: number, z: number) => { x: number, y: number, z: number }} */
export const at3 = (x, y, z) => ({ x, y, z });
/** @type {(code: string, message: RegExp, call: () => unknown) => void} */
export const fails = (code, message, call) => assert.throws(call, { name: 'WendError', code, message });
/** @type {(actual: number | undefined, expected: number, tolerance?: number) => void} */
export const near = (actual, expected, tolerance = 1e-3) =>
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

/** 9 by 5, with a wall down the middle but for the last row. */
export function walled() {
  const grid = wend.createGrid(9, 5);
  grid.fillTerrain(at(4, 0), at(4, 3), WALL);
  return grid;
}

/** A flat navigation mesh of 30 by 20. */
export function yard() {
  const mesh = wend.createNavmesh({ radius: 0.5 });
  mesh.addOutline([at(0, 0), at(30, 0), at(30, 20), at(0, 20)]);
  return mesh;
}

/**
 * Updates a crowd 20 times a second, and gives all its events.
 * @template Place
 * @param {import('../dist/lib/index.js').Crowd<Place>} crowd
 * @param {number} seconds
 */
export function play(crowd, seconds) {
  return Array.from({ length: 20 * seconds }, () => crowd.update(0.05)).flat();
}
