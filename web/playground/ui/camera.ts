// Which part of a scene's picture is in the window. Points of the window are in CSS pixels from its corner.
import type { Box, Vector } from '../../lib/index.js';
import { clamp } from '../scenes/math.js';

/** In CSS pixels: the room left round the picture, so that a marker on its edge is whole, and the largest unit. */
const MARGIN = 10;
const LARGEST_UNIT = 140;

export class Camera {
  size: Vector = { x: 1, y: 1 };
  extent: Vector = { x: 1, y: 1 };
  /** At 1 the whole picture fits. */
  zoom = 1;
  /** The position in the middle of the window. */
  #center: Vector = { x: 0, y: 0 };

  /** CSS pixels for each unit of the picture. */
  get scale(): number {
    return this.#fittingScale * this.zoom;
  }

  get mostZoom(): number {
    return Math.max(LARGEST_UNIT / this.#fittingScale, 2);
  }

  get visible(): Box<Vector> {
    return { min: this.toPicture({ x: 0, y: 0 }), max: this.toPicture(this.size) };
  }

  get #fittingScale(): number {
    return Math.max(Math.min((this.size.x - 2 * MARGIN) / this.extent.x, (this.size.y - 2 * MARGIN) / this.extent.y), 0.01);
  }

  toPicture({ x, y }: Vector): Vector {
    return { x: this.#center.x + (x - this.size.x / 2) / this.scale, y: this.#center.y + (y - this.size.y / 2) / this.scale };
  }

  toWindow({ x, y }: Vector): Vector {
    return { x: (x - this.#center.x) * this.scale + this.size.x / 2, y: (y - this.#center.y) * this.scale + this.size.y / 2 };
  }

  /** Zooms, and puts a position at a point of the window, as far as that leaves no wider margin than at zoom 1. */
  aim(zoom: number, position = this.#center, point = { x: this.size.x / 2, y: this.size.y / 2 }): void {
    this.zoom = clamp(zoom, 1, this.mostZoom);
    const along = (axis: 'x' | 'y') => {
      const half = this.extent[axis] / 2 / this.zoom;
      return clamp(position[axis] - (point[axis] - this.size[axis] / 2) / this.scale, half, this.extent[axis] - half);
    };
    this.#center = { x: along('x'), y: along('y') };
  }
}
