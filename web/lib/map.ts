// What every kind of map has, and how its places and positions cross into C and back.
import type { Core } from './core.js';
import { Crowd, type CrowdOptions } from './crowd.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import { Field } from './field.js';
import { Finder, type Question } from './finder.js';
import { MAP_TYPE_NAMES, METRIC_NAMES, type MapType, type Metric } from './generated/names.js';
import { readGridOptions, readVec, SIZE, writeLoadOptions, writeRules, writeSaveOptions } from './generated/structs.js';
import { GoalSet } from './goal-set.js';
import { addLink, Link, listLinks, type LinkInfo, type LinkOptions } from './link.js';
import { arrayFor, idAt, type ArrayType } from './memory.js';
import { Mover } from './mover.js';
import { Overlay } from './overlay.js';
import { packPath, type Path } from './path.js';
import { packQuery, type FindOptions, type QueryOptions } from './query.js';
import { Batch, Queue } from './requests.js';
import type { Resource } from './resource.js';
import { checkRules, rulesForC, type Rules } from './rules.js';
import { Search } from './search.js';
import {
  callable, choice, integer, itemAt, listOf, number, point, WendError, type Box, type Cell3, type Position, type Vector, type Vector3,
} from './values.js';

/** For reading a value of each cell, row by row and layer by layer. */
export interface CellsOptions<Place, Values> {
  /** An array to fill and return, with one item for each cell. */
  into?: Values;
  /** The default is the whole map. */
  box?: Box<Place>;
}

/** A world whose places are cells on a grid or in a volume, names on a graph, and positions on a navigation mesh. */
export abstract class WendMap<Place> extends Finder<Place> {
  readonly type: MapType;
  /** Whether its world positions have a z: in a volume, among floors, where y is up, and where it was asked for. */
  readonly dimensions: 2 | 3;
  /** The mover that a query uses unless it names another. */
  readonly mover: Mover<Place>;
  /** The game's own bytes that were saved with it, if it was loaded. */
  attachment: Uint8Array | undefined;
  /** @internal */
  readonly map: WendMap<Place> = this;
  /** @internal Tells its paths from those of other maps, without keeping it alive. */
  readonly identity = Symbol();
  /** @internal The last angle of each object, by its id, since C does not tell it. */
  readonly angles = new Map<string, number>();
  #movers: Mover<Place>[] = [];
  /** There is more than one only if a callback has made a query of its own. */
  readonly #idleSearches: Search<Place>[] = [];

  /** @internal */
  constructor(core: Core, address: number, hasZ = false) {
    super(core, address, core.c.wend_map_destroy);
    const { c, memory } = core;
    const layout = memory.reserve(SIZE.gridOptions);
    c.wend_map_layout(address, layout);
    this.type = itemAt(MAP_TYPE_NAMES, c.wend_map_type_of(address));
    this.dimensions = hasZ || readGridOptions(memory.view, layout).frame.axes === 'y_up' ? 3 : 2;
    this.messageAt = c.wend_map_error(address);
    this.#movers.push((this.mover = new Mover(this, c.wend_map_default_mover(address))));
    for (let mover; (mover = c.wend_map_mover(address, this.#movers.length));) this.#movers.push(new Mover(this, mover));
  }

  /** Its own mover, and the others in the order of their creation, which saving and loading keep. */
  get movers(): Mover<Place>[] {
    return this.#movers.filter((mover) => !mover.disposed);
  }

  /** Another kind of unit, which starts with the present costs of the map's own, but not with its rules. */
  createMover(rules: Rules = {}): Mover<Place> {
    return this.change((map) => {
      const address = this.c.wend_mover_create(map, writeRules(this.memory, this.rulesForC(rules)));
      // C gives a message, but no status.
      if (!address) this.check(-1);
      const mover = new Mover(this, address);
      this.#movers = [...this.movers, mover];
      return mover;
    });
  }

  /** A search of its own, to spread over frames, to draw or to trace. */
  createSearch(): Search<Place> {
    return new Search(this);
  }

  createField(): Field<Place> {
    return new Field(this);
  }

  createCrowd(options: CrowdOptions = {}): Crowd<Place> {
    return this.read(() => new Crowd(this, options));
  }

  createOverlay(): Overlay<Place> {
    return new Overlay(this);
  }

  createGoalSet(): GoalSet<Place> {
    return new GoalSet(this);
  }

  createQueue(): Queue<Place> {
    return new Queue(this);
  }

  createBatch(): Batch<Place> {
    return new Batch(this);
  }

  /** Runs many edits for the price of about two. Queries inside it throw. */
  edit(edits: () => void): void {
    callable('the edits', edits);
    this.change(this.c.wend_map_begin_edit);
    try {
      edits();
    } finally {
      if (!this.disposed) this.apply(this.c.wend_map_end_edit);
    }
  }

  /** Makes every cell FLOOR with nothing on it, and removes every object, link and node. Movers keep their rules. */
  clear(): void {
    this.change(this.c.wend_map_clear);
  }

  /** Joins any two places, as a door or a teleporter does. */
  addLink(from: Place, to: Place, options: LinkOptions = {}): Link {
    return addLink(this, this.c.wend_link_add, from, to, options);
  }

  /** Its links and edges, or those with an end at one place. */
  links(end?: Place): LinkInfo<Place>[] {
    return listLinks(this, end);
  }

  /** The link or edge that has an id, such as one from `links()` or from a path's step. */
  link(id: string): Link {
    return new Link(this, id);
  }

  /** It changes with every edit that could affect a path. */
  get revision(): number {
    return Number(this.read(this.c.wend_map_revision));
  }

  /** The memory that it and its movers hold. */
  get bytes(): number {
    return this.read(this.c.wend_map_bytes) >>> 0;
  }

  contains(place: Place): boolean {
    return this.read((map) => this.c.wend_map_contains(map, this.packCell(this.formerCellOf(place))) !== 0);
  }

  /** The world position of the middle of a cell, or of a node. It is NaN for a node that has none. */
  toWorld(place: Place): Position<Place> {
    return this.read((map) => {
      this.c.wend_map_to_world(this.memory.spare, map, this.pack(place));
      return this.positionAt(this.memory.spare);
    });
  }

  /** In cells, ignoring walls; or in world units on a graph or a navigation mesh. The default metric is Euclidean. */
  distance(a: Place, b: Place, metric?: Metric): number {
    return this.read((map) => this.c.wend_map_distance(map, this.pack(a), this.pack(b), choice('metric', METRIC_NAMES, metric)));
  }

  /** The places, walls included, that are at most `radius` from `center`. */
  within(center: Place, radius: number, metric?: Metric): Place[] {
    return this.read((map) => this.listPlaces((at, capacity) => this.check(this.c.wend_map_within(
      map, this.pack(center), number('a radius', radius), choice('metric', METRIC_NAMES, metric), at, capacity))));
  }

  /** A cell's or a node's 32 bits of user data, which `findMatch()` can look for. */
  data(place: Place): number {
    return this.read((map) => this.c.wend_map_data(map, this.pack(place)) >>> 0);
  }

  setData(place: Place, data: number): void {
    this.apply((map) => this.c.wend_map_set_data(map, this.pack(place), userData(data)));
  }

  /**
   * Whether a path can still be followed at no higher cost, from its point number `first`. If not, `step` is
   * the index of the first step that cannot. It does not look for a better path.
   */
  checkPath(path: Path<Place>, options: QueryOptions<Place> & { first?: number } = {}): { valid: true } | { valid: false; step: number } {
    return this.read((map) => {
      const [at, first] = [this.memory.reserve(4), integer('first', options.first ?? 0)];
      const packed = packPath(this, path);
      if (path.points.length === 0) throw new WendError('argument', 'this path has no points to check');
      const stale = this.check(this.c.wend_path_check(map, packed, first, packQuery(this, options), at));
      return stale ? { valid: false, step: this.memory.view.getInt32(at, true) } : { valid: true };
    });
  }

  /** Highlights places, in a colour of 0xRRGGBBAA. */
  drawPlaces(places: Iterable<Place>, color: number, pen: Pen<Place>, options?: DrawOptions<Place>): void {
    draw(this, this, pen, options, (map, canvas) =>
      this.c.wend_draw_places(map, ...this.packAll(listOf('places', places)), integer('color', color, 0, 0xffffffff), canvas));
  }

  /** The map, its movers and their indexes as bytes for `loadMap()`, with any bytes of the game's own. */
  save(attachment?: ArrayBuffer | ArrayBufferView): Uint8Array<ArrayBuffer> {
    const { c, core, memory } = this;
    return this.read((map) => {
      const [bytes, size] = attachment === undefined ? [0, 0] : memory.file(attachment);
      const save = (source: number) => memory.saved((...out) =>
        core.explainedStatus((error) => c.wend_map_save(source, writeSaveOptions(memory, { attachment: { bytes, size }, error }), ...out)));
      const kept = new Set(this.movers.map(({ address }) => address));
      if (!c.wend_map_mover(map, kept.size)) return save(map);
      // A mover that has been disposed of stays in C while others need it. A copy can do without.
      const copy = core.explained((error) => c.wend_map_load(...memory.file(save(map)), writeLoadOptions(memory, { error })));
      memory.defer(() => { c.wend_map_destroy(copy); });
      for (let index = 0, place = 0, mover; (mover = c.wend_map_mover(map, index)); index++) {
        if (kept.has(mover)) place++;
        else c.wend_mover_destroy(c.wend_map_mover(copy, place));
      }
      return save(copy);
    });
  }

  /** @internal Its own searches are never drawn, so they need not keep their movers. */
  ask<T>(options: FindOptions<Place> | undefined, question: Question<T>): T {
    const search = this.#idleSearches.pop() ?? this.createSearch();
    try {
      return (this.disposed ? this : search).occupy((address) => question(address, packQuery(this, options), search));
    } finally {
      this.#idleSearches.push(search);
    }
  }

  /** @internal */
  rulesForC(rules: Rules): Rules {
    return rulesForC(checkRules(rules), this.type, this.c.wend_navmesh_has_floors(this.address) !== 0);
  }

  /** @internal Runs an edit that writes an id. */
  addWithId(add: (map: number, id: number) => number): string {
    return this.change((map) => {
      const at = this.memory.reserve(8);
      this.check(add(map, at));
      return idAt(this.memory.view, at);
    });
  }

  // Those below that give an address put it in the scratch memory of the call in progress.

  /** @internal C's form of a place. */
  abstract cellOf(place: Place): Cell3;

  /** @internal The game's form of a place. */
  abstract placeOf(x: number, y: number, z: number): Place;

  /** @internal For a place that may have left the map. */
  formerCellOf(place: Place): Cell3 {
    return this.cellOf(place);
  }

  /** @internal */
  placeFrom({ x, y, z }: Cell3): Place {
    return this.placeOf(x, y, z);
  }

  /** @internal */
  placeAt(address: number): Place {
    const [{ view }, at] = [this.memory, address >>> 0];
    return this.placeOf(view.getInt32(at, true), view.getInt32(at + 4, true), view.getInt32(at + 8, true));
  }

  /** @internal */
  listPlaces(fill: (at: number, capacity: number) => number): Place[] {
    return this.memory.listed(SIZE.place, fill, (_, at) => this.placeAt(at));
  }

  /** @internal */
  pricedPlacesAt(places: number, costs: number, count: number): { place: Place; cost: number }[] {
    return Array.from({ length: count }, (_, i) =>
      ({ place: this.placeAt(places + i * SIZE.place), cost: this.memory.view.getFloat64(costs + 8 * i, true) }));
  }

  /** @internal */
  pack(place: Place): number {
    return this.packCell(this.cellOf(place));
  }

  /** @internal */
  packCell(cell: Cell3, at = this.memory.reserveDirty(SIZE.place)): number {
    this.memory.putCell(at, 'a place', cell);
    return at;
  }

  /** @internal One place or several, and their count. */
  packAll(places: Place | readonly Place[]): [number, number] {
    const list = (Array.isArray(places) ? places : [places]) as Place[];
    return [this.memory.structs(list, SIZE.place, (place, at) => this.packCell(this.cellOf(place), at)), list.length];
  }

  /** @internal A flat map ignores a z, such as that of a sprite. */
  vectorOf(position: Vector): Vector3 {
    const { x, y, z } = point('a position', position);
    return { x, y, z: this.dimensions === 3 ? number("a position's z", z) : 0 };
  }

  /** @internal */
  packPosition(position: Vector, at = this.memory.reserveDirty(SIZE.vec)): number {
    this.memory.putVector(at, 'a position', this.vectorOf(position));
    return at;
  }

  /** @internal */
  positionOf(x: number, y: number, z: number): Position<Place> {
    return (this.dimensions === 3 ? { x, y, z } : { x, y }) as Position<Place>;
  }

  /** @internal */
  positionFrom({ x, y, z }: Vector3): Position<Place> {
    return this.positionOf(x, y, z);
  }

  /** @internal */
  positionAt(at: number): Position<Place> {
    return this.positionFrom(readVec(this.memory.view, at));
  }

  /** @internal A box of cells on the map, which by default is all of them. */
  packBox(box?: Box<Place>): { at: number; cells: number } {
    throw new WendError('unsupported', `a map of the type '${this.type}' has no ${box ? 'boxes' : 'rows'} of cells`);
  }

  /** @internal The same, for an array that must have an item for each cell. */
  packBoxFor(values: ArrayLike<number>, what: string, box: Box<Place> | undefined): number {
    const { at, cells } = this.packBox(box);
    if (values.length !== cells)
      throw new WendError('argument', `${box ? 'the box' : 'the map'} takes ${cells} ${what}, not ${values.length}`);
    return at;
  }

  /** @internal Has `copy` write a value for each cell of `source`. */
  copyCells<Values extends Uint8Array | Uint32Array | Float64Array>(
    source: Resource, type: ArrayType<Values>, options: CellsOptions<Place, Values> | undefined,
    copy: (source: number, box: number, values: number, count: number) => number,
  ): Values {
    return source.read((address) => {
      const box = this.packBox(options?.box);
      const values = arrayFor(type, box.cells, options?.into);
      const at = this.memory.reserveDirty(values.byteLength);
      source.check(copy(address, box.at, at, box.cells));
      values.set(this.memory.array(type, at, box.cells));
      return values;
    });
  }
}

/** @internal */
export function userData(data: unknown): number {
  return integer('user data', data, -(2 ** 31), 0xffffffff);
}
