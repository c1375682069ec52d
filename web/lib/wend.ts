// One instance of the library, and the ways to make a map with it.
import { CallbackMap, type CallbackMapOptions } from './callback-map.js';
import type { Core } from './core.js';
import { createGraph, type Graph, type GraphOptions } from './graph.js';
import { createGrid, gridFromCosts, gridFromRows, type Grid, type GridOptions, type RowsOptions } from './grid.js';
import { Level } from './level.js';
import { loadMap, type SavedMap, type SavedMaps } from './load-map.js';
import type { WendMap } from './map.js';
import { createNavmesh, type Navmesh, type NavmeshOptions } from './navmesh.js';
import type { Triangles } from './triangles.js';
import type { Cell, Cell3, Vector, Vector3 } from './values.js';
import { createVolume, volumeFromTriangles, type Volume, type VolumeOptions } from './volume.js';

type Bytes = ArrayBuffer | ArrayBufferView;

interface SavedPlaces {
  grid: Cell;
  volume: Cell3;
  graph: string;
  navmesh: Vector;
}

/** One instance of the library, with memory of its own. */
export interface Wend {
  readonly version: string;
  /** A grid of FLOOR. */
  createGrid(width: number, height: number, options?: GridOptions): Grid;
  /** A grid from rows of equal length: of terrains, or of anything that `terrainOf` turns into one. */
  createGridFromRows<Item>(rows: ArrayLike<ArrayLike<Item>>, options?: RowsOptions<Item>): Grid;
  /** A grid from what each cell costs: from 0.001 to 10,000, or Infinity for a wall. It takes rows, or one array and its `width`. */
  createGridFromCosts(costs: ArrayLike<ArrayLike<number>>, options?: GridOptions): Grid;
  createGridFromCosts(costs: ArrayLike<number>, options: GridOptions & { width: number }): Grid;
  createGraph(options?: GraphOptions): Graph;
  createVolume(sizeX: number, sizeY: number, sizeZ: number, options?: VolumeOptions): Volume;
  /** A volume just large enough for the triangles, which are WALL. For walkers, a navigation mesh is smaller and faster. */
  createVolumeFromTriangles(triangles: Triangles, options?: VolumeOptions): Volume;
  /** A navigation mesh with no ground yet. */
  createNavmesh(options: NavmeshOptions & ({ floors: true } | { axes: 'y_up' })): Navmesh<Vector3>;
  createNavmesh(options?: NavmeshOptions): Navmesh;
  /** A navigation mesh with floors above floors, wherever the body that the rules describe can stand. */
  createNavmeshFromTriangles(triangles: Triangles, options?: NavmeshOptions): Navmesh<Vector3>;
  /** A map that asks the game about each place that a search reaches. */
  createCallbackMap(options: CallbackMapOptions<Cell3> & { dimensions: 3 }): CallbackMap<Cell3>;
  createCallbackMap(options: CallbackMapOptions<Cell>): CallbackMap;
  /** What `map.save()` gave, or the map of a .wend file. With a `type`, any other is an error. */
  loadMap<Type extends keyof SavedMaps>(bytes: Bytes, type: Type): SavedMaps[Type];
  loadMap(bytes: Bytes): SavedMap;
  /** A .wend file from the wend command, with its names of places and terrains. */
  loadLevel<Type extends keyof SavedMaps>(bytes: Bytes, type: Type): Level<SavedPlaces[Type], SavedMaps[Type] & WendMap<SavedPlaces[Type]>>;
  loadLevel(bytes: Bytes): Level<unknown>;
}

function loadLevel(core: Core, bytes: Bytes, type?: keyof SavedMaps): Level<unknown> {
  const map: WendMap<unknown> = loadMap(core, bytes, type);
  try {
    return core.call(() => new Level(map));
  } catch (error) {
    map.dispose();
    throw error;
  }
}

/** @internal */
export function createWend(core: Core): Wend {
  return {
    version: core.memory.stringAt(core.c.wend_version()),
    createGrid: (width, height, options = {}) => createGrid(core, width, height, options),
    createGridFromRows: (rows, options = {}) => gridFromRows(core, rows, options),
    createGridFromCosts: (costs: Parameters<typeof gridFromCosts>[1], options = {}) => gridFromCosts(core, costs, options),
    createGraph: (options = {}) => createGraph(core, options),
    createVolume: (x, y, z, options = {}) => createVolume(core, x, y, z, options),
    createVolumeFromTriangles: (triangles, options = {}) => volumeFromTriangles(core, triangles, options),
    createNavmesh: (options = {}) => createNavmesh(core, options),
    createNavmeshFromTriangles: (triangles, options = {}) => createNavmesh(core, options, triangles),
    createCallbackMap: <Place extends Cell>(options: CallbackMapOptions<Place>) => core.call(() => new CallbackMap(core, options)),
    loadMap: (bytes: Bytes, type?: keyof SavedMaps) => loadMap(core, bytes, type),
    loadLevel: (bytes: Bytes, type?: keyof SavedMaps) => loadLevel(core, bytes, type),
  } as Wend;
}
