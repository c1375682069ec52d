// Grids of squares or hexes.
import type { Core } from './core.js';
import { WendMap } from './map.js';
import { packRules, type Rules } from './mover.js';
import { byte, choice, integer, number, ORIGIN, point, vector, vectorAt, WendError, type Cell, type Vector } from './values.js';

/** Of the 256 terrains, WALL is impassable and the others cost 1 until a mover says otherwise. */
export const FLOOR = 0;
export const WALL = 1;

const TILINGS = ['squares', 'odd-r', 'even-r', 'odd-q', 'even-q'] as const;

/** The rules are those of the grid's own mover. */
export interface GridOptions extends Rules {
  /** For hexes, which rows (r) or columns (q) are shifted by half a cell. */
  tiling?: (typeof TILINGS)[number];
  wrapX?: boolean;
  wrapY?: boolean;
  /** The width of a cell in world units. The default is 1. */
  cellSize?: number;
  /** The world position of the corner of cell 0, 0. */
  origin?: Vector;
}

export class Grid extends WendMap<Cell> {
  readonly width: number;
  readonly height: number;

  /** @internal */
  constructor(core: Core, width: number, height: number, options: GridOptions) {
    const { tiling, wrapX, wrapY, cellSize, origin = ORIGIN } = options;
    const packed = core.call('wend_js_grid_options',
      choice('tiling', TILINGS, tiling), wrapX, wrapY, cellSize, vector(origin), packRules(core, options));
    super(core, core.createWithOptions('wend_grid_create', integer('width', width), integer('height', height), packed));
    this.width = width;
    this.height = height;
  }

  /** Beyond the edge it is WALL. */
  terrain(cell: Cell): number {
    return this.run('wend_map_terrain', this.pack(cell));
  }

  setTerrain(cell: Cell, terrain: number): void {
    this.run('wend_map_set_terrain', this.pack(cell), byte('a terrain', terrain));
  }

  /** Sets the cells from `min` to `max`, both included. */
  fillTerrain(min: Cell, max: Cell, terrain: number): void {
    this.run('wend_map_fill_terrain', this.packAll([min, max])[0], byte('a terrain', terrain));
  }

  /** Sets every cell, row by row. */
  pasteTerrain(terrains: ArrayLike<number>): void {
    const { width, height } = this;
    if (terrains.length !== width * height)
      throw new WendError('argument', `a grid of ${width} by ${height} takes ${width * height} terrains, not ${terrains.length}`);
    const bytes = terrains instanceof Uint8Array ? terrains : Uint8Array.from(terrains, (t) => byte('a terrain', t));
    this.run('wend_map_paste_terrain', Int32Array.of(0, 0, 0, width - 1, height - 1, 0), bytes);
  }

  /** What a cell costs every mover on top of its terrain, from 0 to 10,000. */
  setExtraCost(cell: Cell, cost: number): void {
    this.run('wend_map_set_extra_cost', this.pack(cell), number('a cost', cost));
  }

  /** The world position of the middle of a cell. */
  toWorld(cell: Cell): Vector {
    const position = vector(ORIGIN);
    this.core.call('wend_map_to_world', position, this.address, this.pack(cell));
    return vectorAt(position);
  }

  /** The cell that holds a world position, if one does. */
  fromWorld(position: Vector): Cell | undefined {
    const cell = new Int32Array(3);
    return this.core.call('wend_map_from_world', this.address, vector(position), cell) ? undefined : this.unpack(cell);
  }

  /** @internal */
  pack(cell: Cell): Int32Array {
    const { x, y } = point('a cell', cell);
    return Int32Array.of(integer("a cell's x", x), integer("a cell's y", y), 0);
  }

  /** @internal */
  unpack(numbers: ArrayLike<number>, index = 0): Cell {
    return vectorAt(numbers, index);
  }
}
