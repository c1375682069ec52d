// An orthographic camera that looks down at the level and circles it.
import type { Vector, Vector3 } from '../../../lib/index.js';
import { contains } from '../math.js';
import { SIZE, SURFACES, type Surface } from './level.js';

export const PICTURE = { x: 33, y: 25 };
const PITCH = (28 * Math.PI) / 180;
/** Where the middle of the ground floor appears. */
const MIDDLE = { x: PICTURE.x / 2, y: 17 };

export class Projection {
  readonly #cos: number;
  readonly #sin: number;

  constructor(degrees: number) {
    this.#cos = Math.cos((degrees * Math.PI) / 180);
    this.#sin = Math.sin((degrees * Math.PI) / 180);
  }

  /** How far behind the middle of the level it is. */
  depth({ x, y }: Vector): number {
    return (x - SIZE.x / 2) * this.#sin + (y - SIZE.y / 2) * this.#cos;
  }

  project(point: Vector3): Vector {
    return {
      x: MIDDLE.x + (point.x - SIZE.x / 2) * this.#cos - (point.y - SIZE.y / 2) * this.#sin,
      y: MIDDLE.y - this.depth(point) * Math.sin(PITCH) - point.z * Math.cos(PITCH),
    };
  }

  projectAll(points: Vector3[]): Vector[] {
    return points.map((point) => this.project(point));
  }

  /** The point of the highest surface that appears at a position of the picture. */
  pick(position: Vector): { surface: Surface; point: Vector3 } | undefined {
    const surface = SURFACES.filter(({ corners }) => contains(this.projectAll(corners), position)).at(-1);
    const [origin, right, , far] = surface?.corners ?? [];
    if (!surface || !origin || !right || !far) return undefined;
    // A surface is a parallelogram, so the same fractions of its sides give the point in the level and in the picture.
    const cross = (a: Vector, b: Vector, from = this.project(origin)) => (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
    const [u, v] = [this.project(right), this.project(far)];
    const [s, t] = [cross(position, v) / cross(u, v), cross(u, position) / cross(u, v)];
    const along = (axis: keyof Vector3) => origin[axis] + s * (right[axis] - origin[axis]) + t * (far[axis] - origin[axis]);
    return { surface, point: { x: along('x'), y: along('y'), z: along('z') } };
  }
}
