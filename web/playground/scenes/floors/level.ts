// A building of three storeys, with z up: what the picture shows, and the triangles that Wend is given.
import type { Vector3 } from '../../../lib/index.js';

export const SIZE = { x: 26, y: 18 };
export const STOREY = 5;
export const STOREY_NAMES = ['Ground floor', 'First floor', 'Roof'];
export const SLAB = 0.3;

/** Its corners go round anticlockwise. It belongs to the storey of its lowest one. */
export interface Surface {
  kind: 'floor' | 'ramp';
  storey: number;
  corners: Vector3[];
}

/** A crate or a pillar, which stands on `corners`. */
export interface Block {
  storey: number;
  corners: Vector3[];
  height: number;
}

type Rectangle = [left: number, near: number, right: number, far: number];

/** Its height goes from `leftZ` to `rightZ` along x. */
function quad([left, near, right, far]: Rectangle, leftZ: number, rightZ = leftZ): Vector3[] {
  return [{ x: left, y: near, z: leftZ }, { x: right, y: near, z: rightZ }, { x: right, y: far, z: rightZ }, { x: left, y: far, z: leftZ }];
}

function floor(storey: number, area: Rectangle): Surface {
  return { kind: 'floor', storey, corners: quad(area, storey * STOREY) };
}

function ramp(area: Rectangle, leftStorey: number, rightStorey: number): Surface {
  return { kind: 'ramp', storey: Math.min(leftStorey, rightStorey), corners: quad(area, leftStorey * STOREY, rightStorey * STOREY) };
}

function block(storey: number, x: number, y: number, side: number, height: number): Block {
  return { storey, corners: quad([x, y, x + side, y + side], storey * STOREY), height };
}

/** From the lowest up. */
export const SURFACES = [
  floor(0, [0, 0, 26, 18]),
  ramp([8, 1, 19, 4], 0, 1),
  ramp([2, 14.5, 12, 18], 0, 1),
  floor(1, [19, 0, 26, 18]),
  floor(1, [12, 10, 19, 18]),
  ramp([9, 10, 19, 13], 2, 1),
  floor(2, [1, 7, 9, 18]),
];

export const BLOCKS = [
  ...([[19.2, 0.2], [25.2, 0.2], [25.2, 17.2], [12.2, 10.2], [12.2, 17.2]] as const).map(([x, y]) => block(0, x, y, 0.6, STOREY - SLAB)),
  ...([[1.2, 7.2], [8.2, 7.2], [1.2, 17.2]] as const)
    .flatMap(([x, y]) => [block(0, x, y, 0.6, STOREY), block(1, x, y, 0.6, STOREY - SLAB)]),
  block(0, 13, 6, 1.8, 1.4),
  block(0, 3, 2.5, 1.8, 1.4),
  block(1, 22, 6.5, 1.8, 1.4),
  block(2, 3, 13.5, 1.8, 1.4),
];

export function raised(corners: Vector3[], height: number): Vector3[] {
  return corners.map(({ x, y, z }) => ({ x, y, z: z + height }));
}

/** The upright faces between a ring of corners and the same ring `height` higher. */
export function sidesOf(corners: Vector3[], height: number): Vector3[][] {
  return corners.map((b, i) => {
    const a = corners.at(i - 1) ?? b;
    return [a, b, ...raised([b, a], height)];
  });
}

export function triangles(): { vertices: number[]; indices: number[] } {
  const quads = [
    ...SURFACES.map(({ corners }) => corners),
    ...BLOCKS.flatMap(({ corners, height }) => [raised(corners, height), ...sidesOf(corners, height)]),
  ];
  return {
    vertices: quads.flat().flatMap(({ x, y, z }) => [x, y, z]),
    indices: quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)),
  };
}

export function storeyAt({ z }: Vector3): number {
  return Math.max(Math.floor((z + SLAB) / STOREY), 0);
}
