// Grids of squares or hexes.
import { CellMap } from './cell-map.js';
import type { Core } from './core.js';
import { Fov } from './fov.js';
import { frameForC, type Frame } from './frame.js';
import { DIRECTION_NAMES, SIDE_NAMES, TILING_NAMES, type Direction, type Side, type Tiling } from './generated/names.js';
import { FRAME_KEYS, GRID_OPTIONS_KEYS, RULES_KEYS, writeGridOptions, type GridOptionsValues } from './generated/structs.js';
import { addObject, MapObject, type ObjectOptions } from './object.js';
import { optionsCheck } from './options.js';
import { rulesForC, type Rules } from './rules.js';
import {
  byte, callable, integer, itemAt, mistake, number, stated, WendError, wholeCell, type Box, type Cell, type Cell3,
} from './values.js';

/** The rules are those of the grid's own mover. */
export interface GridOptions extends GridOptionsValues, Frame,
  Pick<Rules, 'moves' | 'corners' | 'diagonal' | 'size' | 'climbCost' | 'descentCost' | 'maxClimb' | 'maxDescent'> {
  /** The cell with the lowest x and y. The default is 0, 0. */
  first?: Cell;
}

export interface RowsOptions<Item> extends GridOptions {
  /** The terrain of an item, from 0 to 255. By default each item is one. */
  terrainOf?: (item: Item, x: number, y: number) => number;
}

export class Grid extends CellMap<Cell> {
  declare readonly type: 'grid' | 'hex';
  readonly width: number;
  readonly height: number;
  readonly tiling: Tiling;
  readonly wrapX: boolean;
  readonly wrapY: boolean;

  /** @internal */
  constructor(core: Core, address: number) {
    super(core, address);
    const { min, max } = this.bounds;
    this.width = max.x - min.x + 1;
    this.height = max.y - min.y + 1;
    ({ tiling: this.tiling, wrapX: this.wrapX, wrapY: this.wrapY } = this.layout());
  }

  createFov(): Fov {
    return new Fov(this);
  }

  /** A shape in world units that blocks, or adds to the cost of, every cell that it overlaps. */
  addObject(object: ObjectOptions): MapObject {
    return addObject(this, object);
  }

  /** The object that has an id, such as after loading. */
  object(id: string): MapObject {
    return new MapObject(this, id);
  }

  side(cell: Cell, direction: Direction): Side {
    const facing = stated('a direction', DIRECTION_NAMES, direction);
    return itemAt(SIDE_NAMES, this.read((map) => this.c.wend_grid_side(map, this.pack(cell), facing)));
  }

  /** Makes the side of a cell that faces `direction` a thin wall or a ledge, or opens it. */
  setSide(cell: Cell, direction: Direction, side: Side): void {
    const facing = stated('a direction', DIRECTION_NAMES, direction);
    this.apply((map) => this.c.wend_grid_set_side(map, this.pack(cell), facing, stated('a side', SIDE_NAMES, side)));
  }

  /** A cell's height, which is 0 at first. A mover's rules say what climbing costs it, and how far a step may go. */
  heightAt(cell: Cell): number {
    return this.read((map) => this.c.wend_grid_height(map, this.pack(cell)));
  }

  setHeight(cell: Cell, height: number): void {
    this.apply((map) => this.c.wend_grid_set_height(map, this.pack(cell), number('a height', height)));
  }

  fillHeight(min: Cell, max: Cell, height: number): void {
    this.apply((map) => this.c.wend_grid_fill_height(map, this.packCorners(min, max), number('a height', height)));
  }

  pasteHeights(heights: ArrayLike<number>, box?: Box<Cell>): void {
    this.apply((map) => this.c.wend_grid_paste_heights(
      map, this.packBoxFor(heights, 'heights', box), this.memory.numbers(Float64Array, heights, (height) => number('a height', height))));
  }

  /** A hex's axial coordinates, with q as x and r as y. Squares stay as they are. */
  toAxial(cell: Cell): Cell {
    return this.#convert(this.c.wend_hex_to_axial, cell);
  }

  fromAxial(axial: Cell): Cell {
    return this.#convert(this.c.wend_hex_from_axial, axial);
  }

  /** @internal */
  cellOf(cell: Cell): Cell3 {
    return wholeCell(cell, 0);
  }

  /** @internal */
  placeOf(x: number, y: number): Cell {
    return { x, y };
  }

  #convert(convert: (result: number, tiling: number, cell: number) => void, cell: Cell): Cell {
    return this.read(() => {
      convert(this.memory.spare, TILING_NAMES.indexOf(this.tiling), this.pack(cell));
      return this.placeAt(this.memory.spare);
    });
  }
}

const checkOptions = optionsCheck(...RULES_KEYS, ...GRID_OPTIONS_KEYS, ...FRAME_KEYS, 'first', 'terrainOf', 'width');

function packOptions({ memory }: Core, given: GridOptions, error: number, terrains = 0): number {
  const options = checkOptions(given);
  const { first, moves, corners, diagonal, size, climbCost, descentCost, maxClimb, maxDescent } = options;
  const type = (options.tiling ?? 'squares') === 'squares' ? 'grid' : 'hex';
  const rules = rulesForC({ moves, corners, diagonal, size, climbCost, descentCost, maxClimb, maxDescent }, type);
  return writeGridOptions(memory, options, { first: first && wholeCell(first, 0), frame: frameForC(options), rules, terrains, error });
}

/** @internal */
export function createGrid(core: Core, width: number, height: number, options: GridOptions, terrains?: Uint8Array): Grid {
  return core.call(() => new Grid(core, core.explained((error) => core.c.wend_grid_create(
    integer('width', width), integer('height', height), packOptions(core, options, error, terrains && core.memory.terrains(terrains))))));
}

/** Copies rows, which must be equally long, into one array. */
function flatten<Item, Cells extends Uint8Array | Float64Array>(
  rows: ArrayLike<ArrayLike<Item>>, type: new (length: number) => Cells, valueOf: (item: Item, x: number, y: number) => number,
): [cells: Cells, width: number] {
  const lengthOf = (row: unknown): unknown => (Object(row) as ArrayLike<Item>).length;
  const width = typeof rows !== 'string' && lengthOf(rows) ? lengthOf(rows[0]) : undefined;
  if (typeof width !== 'number') throw mistake('rows', 'a list of at least one row', rows);
  const cells = new type(width * rows.length);
  Array.from(rows).forEach((row, y) => {
    if (lengthOf(row) !== width)
      throw new WendError('argument', `row ${y} has ${Number(lengthOf(row) ?? 0)} cells, but row 0 has ${width}`);
    for (let x = 0; x < width; x++) cells[y * width + x] = valueOf(row[x] as Item, x, y);
  });
  return [cells, width];
}

/** @internal */
export function gridFromRows<Item>(core: Core, rows: ArrayLike<ArrayLike<Item>>, options: RowsOptions<Item>): Grid {
  const terrainOf = callable('terrainOf', checkOptions(options).terrainOf ?? ((item: Item) => item as number));
  const [terrains, width] = flatten(rows, Uint8Array, (item, x, y) => {
    const terrain = terrainOf(item, x, y);
    const hint = options.terrainOf ? '' : ', with no terrainOf,';
    return typeof terrain === 'number' && terrain === (terrain & 255) ? terrain : byte(`the terrain of cell ${x},${y}${hint}`, terrain);
  });
  return createGrid(core, width, rows.length, options, terrains);
}

/** @internal */
export function gridFromCosts(
  core: Core, costs: ArrayLike<number> | ArrayLike<ArrayLike<number>>, options: GridOptions & { width?: number },
): Grid {
  const [cells, width] = checkOptions(options).width === undefined
    ? flatten(costs as ArrayLike<ArrayLike<unknown>>, Float64Array,
      (cost, x, y) => (typeof cost === 'number' ? cost : number(`the cost of cell ${x},${y}`, cost)))
    : [costs as ArrayLike<number>, integer('width', options.width, 1)];
  if (width > 0 && cells.length % width !== 0) throw new WendError('argument', `${cells.length} costs do not make rows of ${width}`);
  return core.call(() => new Grid(core, core.explained((error) => core.c.wend_grid_from_costs(
    width, cells.length / width, core.memory.numbers(Float64Array, cells, (cost) => number('a cost', cost)),
    packOptions(core, options, error)))));
}
