// The yard of the navigation mesh scene. Links hold the obstacles' positions in this order.
import type { Vector } from '../../../lib/index.js';
import { scatter } from '../math.js';

export const YARD = { x: 38, y: 26 };
export const START = { x: 3, y: 21 };
export const GOAL = { x: 35, y: 5 };

export interface Obstacle {
  name: string;
  color: string;
  position: Vector;
  /** Offsets from its position. */
  points: Vector[];
}

function turned(degrees: number, corners: [number, number][]): Vector[] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return corners.map(([x, y]) => ({ x: x * cos - y * sin, y: x * sin + y * cos }));
}

function block(name: string, color: string, position: Vector, [x, y]: [number, number], degrees: number): Obstacle {
  return { name, color, position, points: turned(degrees, [[-x / 2, -y / 2], [x / 2, -y / 2], [x / 2, y / 2], [-x / 2, y / 2]]) };
}

function rock(position: Vector, radius: number, seed: number): Obstacle {
  const points = Array.from({ length: 7 }, (_, i) => turned((360 * i) / 7 + 20 * seed, [[radius * (0.8 + 0.3 * scatter(i, 0, seed)), 0]]));
  return { name: 'Rock', color: '#7c8696', position, points: points.flat() };
}

export const OBSTACLES: Obstacle[] = [
  rock({ x: 19, y: 13 }, 3.4, 1),
  rock({ x: 7, y: 6 }, 2.8, 2),
  rock({ x: 32, y: 20 }, 2.6, 3),
  block('Wall', '#46536a', { x: 10, y: 17.5 }, [1.3, 10], -18),
  block('Wall', '#46536a', { x: 21, y: 21.5 }, [8, 1.3], -12),
  block('Crate', '#c99a5b', { x: 15.5, y: 5.5 }, [3.2, 3.2], 24),
  block('Crate', '#c99a5b', { x: 23, y: 4.5 }, [2.4, 2.4], -10),
  {
    name: 'Wall', color: '#46536a', position: { x: 29, y: 9 },
    points: turned(8, [[-0.65, -5.5], [0.65, -5.5], [0.65, 2], [5, 2], [5, 3.3], [-0.65, 3.3]]),
  },
];
