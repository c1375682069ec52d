// Navigation meshes, flat or with floors. A place on one is a world position.
import type { Progress } from './bake.js';
import type { Core } from './core.js';
import {
  NAVMESH_OPTIONS_KEYS, readBox, readNavmeshHit, readNavmeshPolygon, readPlace, readTileKey, RULES_KEYS, SIZE,
  writeNavmeshOptions, writePolygons, writeTileKey, type NavmeshOptionsValues,
} from './generated/structs.js';
import { Grid } from './grid.js';
import { WendMap } from './map.js';
import { Mover } from './mover.js';
import { addObject, MapObject, packObject, type ObjectOptions, type ShapeOptions } from './object.js';
import { optionsCheck } from './options.js';
import { allocationOn } from './resource.js';
import { rulesForC, type Rules } from './rules.js';
import { packTriangles, type Triangles } from './triangles.js';
import {
  byte, callable, integer, listOf, mistake, number, refuseZero, WendError, wholeCell,
  type Box, type Cell, type Cell3, type Vector, type Vector3,
} from './values.js';

/** The rules are those of the mesh's own mover. Without floors, only `radius` has a meaning. */
export interface NavmeshOptions extends NavmeshOptionsValues,
  Pick<Rules, 'radius' | 'bodyHeight' | 'maxClimb' | 'maxDescent' | 'slope' | 'jumpLength' | 'jumpHeight' | 'overhangs'> {
  /** Called while tiles of floors are built, now and after each edit. It must not use the map. */
  progress?: Progress;
}

export interface Hit<Place> {
  /** If not, there was none in reach. */
  isWall: boolean;
  /** On the wall, or else where the call ended. */
  position: Place;
  /** Of length 1, away from the wall; or zero. */
  normal: Place;
  /** From the first position. */
  distance: number;
}

/** One convex polygon of a mover's mesh. */
export interface Polygon<Place> {
  points: Place[];
  /** `neighbors[i]` is the index of the polygon beyond the side from point i to the next, or -1 at a wall. */
  neighbors: number[];
  /** For each unit of length. */
  cost: number;
  terrain: number;
}

/**
 * Ground of any shape. Each mover derives its own polygons, for its radius. Positions are rounded to the mesh's
 * precision, and among floors are those of a unit's feet. To add many shapes, do so inside `edit()`.
 */
export class Navmesh<Place extends Vector = Vector> extends WendMap<Place> {
  declare readonly type: 'navmesh';
  readonly hasFloors: boolean;

  /** @internal */
  constructor(core: Core, address: number) {
    const hasFloors = core.c.wend_navmesh_has_floors(address) !== 0;
    super(core, address, hasFloors);
    this.hasFloors = hasFloors;
  }

  /** The box round its ground as that is now. */
  get bounds(): Box<Place> {
    this.read((map) => { this.c.wend_map_bounds(this.memory.spare, map); });
    const { min, max } = readBox(this.memory.view, this.memory.spare);
    return { min: this.placeFrom(min), max: this.placeFrom(max) };
  }

  /** Adds ground within 3 or more positions. */
  addOutline(points: Iterable<Place>): MapObject {
    return this.#add((map, id) => this.c.wend_navmesh_add_outline(map, ...this.#packPoints(points), id));
  }

  /** Adds an obstacle within 3 or more positions, or a thin wall between 2. */
  addObstacle(points: Iterable<Place>): MapObject {
    return this.#add((map, id) => this.c.wend_navmesh_add_obstacle(map, ...this.#packPoints(points), id));
  }

  /** Adds a shape round a position, which blocks or has a cost. It suits what is moved about. */
  addObject(object: ObjectOptions): MapObject {
    return addObject(this, object);
  }

  /** Gives a terrain to the ground under a shape. Where areas overlap, the highest priority wins, and then the highest terrain. */
  addArea(shape: ShapeOptions, terrain: number, priority = 0): MapObject {
    return this.#add((map, id) => this.c.wend_navmesh_add_area(
      map, packObject(this, shape, false), byte('a terrain', terrain), integer('a priority', priority), id), shape.angle);
  }

  /** Adds the game's own polygons as ground, with a terrain for each. Where they overlap, the highest terrain wins. */
  addPolygons(polygons: Iterable<readonly Place[]>, terrains?: ArrayLike<number>): MapObject {
    const [{ memory }, list] = [this, listOf('polygons', polygons).map((polygon) => listOf('a polygon', polygon))];
    if (terrains && terrains.length !== list.length) throw mistake('terrains', `a list of ${list.length}`, terrains);
    return this.#add((map, id) => {
      const [vertices, vertexCount] = this.#packPoints(list.flat());
      const sizes = memory.numbers(Int32Array, list.map(({ length }) => length), Number);
      const packed = { vertices, vertexCount, sizes, polygonCount: list.length, terrains: terrains && memory.terrains(terrains) };
      return this.c.wend_navmesh_add_polygons(map, writePolygons(memory, packed), id);
    });
  }

  /** Adds the cells of a square grid as ground, where they lie in the world, with their costs and objects but not their links. */
  addGrid(grid: Grid): MapObject {
    if (!(grid instanceof Grid)) throw mistake('the grid', 'a Grid', grid);
    if (grid.core !== this.core) throw new WendError('argument', 'this Grid belongs to another instance of the library');
    return grid.read((source) => this.#add((map, id) => this.c.wend_navmesh_add_grid(map, source, id)));
  }

  /** Adds a level's triangles to a mesh with floors, and builds the tiles near them. */
  addTriangles(triangles: Triangles): MapObject {
    return this.#add((map, id) => this.c.wend_navmesh_add_mesh(map, packTriangles(this.memory, triangles), id));
  }

  /** The shape that has an id, such as after loading. */
  object(id: string): MapObject {
    return new MapObject(this, id);
  }

  /** Follows a unit's middle in a straight line up to the first wall. There is no answer if `from` is off the mover's mesh. */
  raycast(from: Place, to: Place, mover = this.mover): Hit<Place> | undefined {
    return this.#hit(mover, (address, hit) => this.c.wend_navmesh_raycast(address, this.packPosition(from), this.packPosition(to), hit));
  }

  /** The nearest wall within `reach` of a unit's middle. There is no answer off the mover's mesh. */
  nearestWall(position: Place, reach: number, mover = this.mover): Hit<Place> | undefined {
    return this.#hit(mover, (address, hit) =>
      this.c.wend_navmesh_nearest_wall(address, this.packPosition(position), number('a reach', reach), hit));
  }

  /** Where a unit ends that moves toward `to` and slides along walls. There is no answer if `from` is off the mover's mesh. */
  slide(from: Place, to: Place, mover = this.mover): Place | undefined {
    const { address } = allocationOn(this, mover, Mover);
    return this.read(() => {
      const end = this.memory.reserve(SIZE.vec);
      const status = this.check(this.c.wend_navmesh_slide(address, this.packPosition(from), this.packPosition(to), end));
      return status ? undefined : this.positionAt(end) as Place;
    });
  }

  /** Where the middle of a mover may be. */
  polygons(mover = this.mover): Polygon<Place>[] {
    const [{ memory }, { address }] = [this, allocationOn(this, mover, Mover)];
    const polygons: Polygon<Place>[] = [];
    this.read(() => this.check(this.c.wend_navmesh_each_polygon(address, this.core.listen('polygonVisitor', (_, polygon) => {
      const { points, neighbors, count, cost, terrain } = readNavmeshPolygon(memory.view, polygon >>> 0);
      polygons.push({
        points: memory.list(points, count, SIZE.vec, (__, at) => this.positionAt(at) as Place),
        neighbors: [...memory.array(Int32Array, neighbors, count)],
        cost, terrain,
      });
    }), 0)));
    return polygons;
  }

  /** The side of a tile in world units, or 0 without floors. */
  get tileSize(): number {
    return this.read(this.c.wend_navmesh_tile_size);
  }

  /** The tiles that have triangles or have been loaded. */
  get tiles(): Cell[] {
    return this.read((map) =>
      this.memory.listed(SIZE.tileKey, (at, capacity) => this.check(this.c.wend_navmesh_tiles(map, at, capacity)), readTileKey));
  }

  /** The tile that holds a position, whether or not anything is there. */
  tileAt(position: Place): Cell {
    this.read((map) => { this.c.wend_navmesh_tile_at(this.memory.spare, map, this.packPosition(position)); });
    return readTileKey(this.memory.view, this.memory.spare);
  }

  /** The floors that have been built in one tile, with no obstacles, areas or links of the game's own. */
  saveTile(tile: Cell): Uint8Array<ArrayBuffer> {
    return this.read((map) => this.memory.saved((...out) => this.check(this.c.wend_navmesh_save_tile(map, this.#packTile(tile), ...out))));
  }

  /** Adds a tile that a mesh with the same options and movers saved, and tells which it is. */
  addTile(bytes: ArrayBuffer | ArrayBufferView): Cell {
    const { memory } = this;
    return this.change((map) => {
      const tile = memory.reserve(SIZE.tileKey);
      this.check(this.c.wend_navmesh_add_tile(map, ...memory.file(bytes), tile));
      return readTileKey(memory.view, tile);
    });
  }

  /** Removes a tile that `addTile()` added. */
  removeTile(tile: Cell): void {
    this.apply((map) => this.c.wend_navmesh_remove_tile(map, this.#packTile(tile)));
  }

  /** @internal */
  cellOf(position: Place): Cell3 {
    const { memory } = this;
    this.c.wend_navmesh_place(memory.spare, this.address, this.packPosition(position, memory.spare + SIZE.vec));
    return readPlace(memory.view, memory.spare);
  }

  /** @internal */
  placeOf(x: number, y: number, z: number): Place {
    const { spare } = this.memory;
    this.c.wend_map_to_world(spare, this.address, this.packCell({ x, y, z }, spare + SIZE.vec));
    return this.positionAt(spare) as Place;
  }

  #add(add: (map: number, id: number) => number, angle = 0): MapObject {
    return new MapObject(this, this.addWithId(add), angle);
  }

  #packPoints(points: Iterable<Place>): [number, number] {
    const list = listOf('points', points);
    return [this.memory.structs(list, SIZE.vec, (point, at) => this.packPosition(point, at)), list.length];
  }

  #packTile(tile: Cell): number {
    return writeTileKey(this.memory, wholeCell(tile, 0));
  }

  #hit(mover: Mover<Place>, cast: (mover: number, hit: number) => number): Hit<Place> | undefined {
    const { address } = allocationOn(this, mover, Mover);
    return this.read(() => {
      const at = this.memory.reserve(SIZE.navmeshHit);
      if (this.check(cast(address, at))) return undefined;
      const hit = readNavmeshHit(this.memory.view, at);
      return { ...hit, position: this.positionFrom(hit.position) as Place, normal: this.positionFrom(hit.normal) as Place };
    });
  }
}

const checkOptions = optionsCheck(...NAVMESH_OPTIONS_KEYS, ...RULES_KEYS, 'progress');

/** @internal With triangles it has floors. */
export function createNavmesh(core: Core, given: NavmeshOptions, triangles?: Triangles): Navmesh<Vector3> {
  const [{ c, memory }, options] = [core, checkOptions(given)];
  const progress = options.progress === undefined ? undefined : callable('progress', options.progress);
  const callbacks = { navmeshProgress: (_: number, done: number) => progress?.(done) !== false };
  refuseZero(options, 'precision', 'tileSize', 'detail');
  const rules = rulesForC(options, 'navmesh', Boolean(triangles ?? options.floors));
  return core.call(() => {
    const address = core.explained((error) => {
      const packed = writeNavmeshOptions(memory, options, { rules, error, progress: progress && core.pointers.navmeshProgress });
      return triangles ? c.wend_navmesh_from_mesh(packTriangles(memory, triangles), packed) : c.wend_navmesh_create(packed);
    });
    return Object.assign(new Navmesh<Vector3>(core, address), { callbacks });
  }, callbacks);
}
