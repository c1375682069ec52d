// Where a map lies in the game's world.
import type { FrameValues } from './generated/structs.js';
import { mistake, point, WendError, type Vector } from './values.js';

export interface Frame extends Omit<FrameValues, 'cellSize' | 'hexSide'> {
  /** The world size of a cell: its width, or its size across a column, across a row and upward. The default is 1. */
  cellSize?: number | Vector;
  /** The world length of a hex's two sides that are perpendicular to its row or column. The default is half the cell size. */
  hexSide?: number;
}

/** @internal */
export function frameForC({ origin, cellSize, axes, centered, flipRows, hexSide, projection }: Frame): FrameValues {
  const { x, y, z }: Partial<Vector> = typeof cellSize === 'object' ? point('cellSize', cellSize) : { x: cellSize };
  if (x === 0 || y === 0 || z === 0) throw mistake('cellSize', 'above 0, or left out', 0);
  if (projection?.every((factor) => factor === 0)) throw new WendError('argument', 'a projection cannot be all zeros');
  return {
    origin, axes, centered, flipRows, projection,
    cellSize: { x: x ?? 0, y: y ?? 0, z },
    hexSide: hexSide === 0 ? -1 : hexSide,
  };
}
