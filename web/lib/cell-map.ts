// What grids and volumes share: cells with a terrain, an extra cost and user data.
import type { Frame } from './frame.js';
import { readBox, readGridOptions, SIZE, writeBox, type GridOptionsStruct } from './generated/structs.js';
import { userData, WendMap } from './map.js';
import { byte, listOf, number, WendError, type Box, type Position } from './values.js';

/** `set` changes one cell, and `fill` those from `min` to `max`. `paste` takes all cells or a box, row by row and layer by layer. */
export abstract class CellMap<Place> extends WendMap<Place> {
  get bounds(): Box<Place> {
    const { min, max } = this.read(() => this.#bounds());
    return { min: this.placeFrom(min), max: this.placeFrom(max) };
  }

  /** Where it lies in the world, as options that would put another there. It is never `centered`: its origin has been moved. */
  get frame(): Frame & Record<'origin' | 'cellSize', Position<Place>> {
    const { origin, cellSize, hexSide, projection, ...rest } = this.layout().frame;
    return {
      ...rest,
      origin: this.positionFrom(origin),
      cellSize: this.positionFrom(cellSize),
      hexSide: hexSide === 0 ? undefined : Math.max(hexSide, 0),
      projection: projection.some(Boolean) ? projection : undefined,
    };
  }

  /** The cell that holds a world position, if one does. */
  fromWorld(position: Position<Place>): Place | undefined {
    return placeUnder(this, position);
  }

  /** Beyond the edge it is WALL. */
  terrain(cell: Place): number {
    return this.read((map) => this.c.wend_map_terrain(map, this.pack(cell)));
  }

  setTerrain(cell: Place, terrain: number): void {
    this.apply((map) => this.c.wend_map_set_terrain(map, this.pack(cell), byte('a terrain', terrain)));
  }

  fillTerrain(min: Place, max: Place, terrain: number): void {
    this.apply((map) => this.c.wend_map_fill_terrain(map, this.packCorners(min, max), byte('a terrain', terrain)));
  }

  pasteTerrain(terrains: ArrayLike<number>, box?: Box<Place>): void {
    this.apply((map) => this.c.wend_map_paste_terrain(map, this.packBoxFor(terrains, 'terrains', box), this.memory.terrains(terrains)));
  }

  /** Makes these cells FLOOR, and all others WALL. */
  setOpenCells(cells: Iterable<Place>): void {
    const list = listOf('cells', cells);
    this.apply((map) => this.c.wend_map_set_open_cells(map, ...this.packAll(list)));
  }

  /** What a cell costs every mover on top of its terrain, from 0 to 10,000. */
  extraCost(cell: Place): number {
    return this.read((map) => this.c.wend_map_extra_cost(map, this.pack(cell)));
  }

  setExtraCost(cell: Place, cost: number): void {
    this.apply((map) => this.c.wend_map_set_extra_cost(map, this.pack(cell), number('a cost', cost)));
  }

  fillExtraCost(min: Place, max: Place, cost: number): void {
    this.apply((map) => this.c.wend_map_fill_extra_cost(map, this.packCorners(min, max), number('a cost', cost)));
  }

  pasteExtraCost(costs: ArrayLike<number>, box?: Box<Place>): void {
    this.apply((map) => this.c.wend_map_paste_extra_cost(
      map, this.packBoxFor(costs, 'costs', box), this.memory.numbers(Float64Array, costs, (cost) => number('a cost', cost))));
  }

  fillData(min: Place, max: Place, data: number): void {
    this.apply((map) => this.c.wend_map_fill_data(map, this.packCorners(min, max), userData(data)));
  }

  pasteData(data: ArrayLike<number>, box?: Box<Place>): void {
    this.apply((map) => this.c.wend_map_paste_data(
      map, this.packBoxFor(data, 'values', box), this.memory.numbers(Uint32Array, data, userData)));
  }

  /** @internal */
  layout(): GridOptionsStruct {
    return this.read((map) => {
      const at = this.memory.reserve(SIZE.gridOptions);
      this.c.wend_map_layout(map, at);
      return readGridOptions(this.memory.view, at);
    });
  }

  /** @internal */
  packCorners(min: Place, max: Place): number {
    return writeBox(this.memory, { min: this.cellOf(min), max: this.cellOf(max) });
  }

  /** @internal */
  override packBox(box?: Box<Place>): { at: number; cells: number } {
    const bounds = this.#bounds();
    const { min, max } = box ? { min: this.cellOf(box.min), max: this.cellOf(box.max) } : bounds;
    let cells = 1;
    for (const axis of ['x', 'y', 'z'] as const) {
      if (min[axis] > max[axis]) throw new WendError('argument', `the min of a box exceeds its max along ${axis}`);
      if (min[axis] < bounds.min[axis] || max[axis] > bounds.max[axis])
        throw new WendError('off_map', `a box leaves the map along ${axis}`);
      cells *= max[axis] - min[axis] + 1;
    }
    return { at: writeBox(this.memory, { min, max }), cells };
  }

  #bounds(): ReturnType<typeof readBox> {
    this.c.wend_map_bounds(this.memory.spare, this.address);
    return readBox(this.memory.view, this.memory.spare);
  }
}

/** @internal */
export function placeUnder<Place>(map: WendMap<Place>, position: Position<Place>): Place | undefined {
  const { c, memory } = map;
  return map.read((address) =>
    (c.wend_map_from_world(address, map.packPosition(position), memory.spare) ? undefined : map.placeAt(memory.spare)));
}
