// One kind of unit on a map: its rules, its costs, its regions and its baked index.
import type { Allocation } from './allocation.js';
import { Baker, packBakeOptions, type BakedIndex, type BakeOptions } from './bake.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import { Follower } from './follower.js';
import { FOOTING_NAMES, type Footing } from './generated/names.js';
import {
  readIndexInfo, readRegionInfo, readRules, SIZE, writeMove, writeRules, type MoveValues, type RulesStruct,
} from './generated/structs.js';
import type { CellsOptions, WendMap } from './map.js';
import { packPath, type Path } from './path.js';
import { packOverlay, type QueryOptions } from './query.js';
import { Resource } from './resource.js';
import { merged, rulesFromC, type FilledRules, type Rules } from './rules.js';
import {
  byte, costFromC, failure, listOf, number, refuseZero, stated, WendError, type Box, type Position,
} from './values.js';

/** One move of a pattern. Its cells are offsets from where it starts, and the one that it ends on must be open. */
export interface Move<Place> extends MoveValues {
  offset: Place;
  /** Cells that must be open too, such as a jump's arc. */
  open?: readonly Place[];
  /** Cells that must be solid, such as the ground under each end. */
  solid?: readonly Place[];
}

/** All the places that a mover's steps and links connect, in either direction. */
export interface Region<Place> {
  id: number;
  size: number;
  bounds: Box<Place>;
}

type LineOptions<Place> = Pick<QueryOptions<Place>, 'blocked' | 'overlay'>;

/** It lasts as long as its map, unless it is disposed of. */
export class Mover<Place> extends Resource {
  readonly #map: WendMap<Place>;
  /** The crowds whose units count on its size and corner rule. */
  #crowds: Allocation[] = [];

  /** @internal */
  constructor(map: WendMap<Place>, address: number) {
    super(map.core, address, map.c.wend_mover_destroy, map);
    this.#map = map;
    this.messageAt = map.messageAt;
  }

  /** A map's own mover lasts as long as the map. */
  override dispose(): void {
    if (this !== this.#map.mover) super.dispose();
  }

  get rules(): FilledRules {
    return rulesFromC(this.#rules());
  }

  /** Changes the rules that are given, and keeps the others. */
  setRules(changes: Rules): void {
    const old = this.#rules();
    // A flyer's moves and height are not a walker's.
    const kept = (changes.walks ?? old.walks) === old.walks ? old : { corners: old.corners, size: old.size };
    const rules = merged<Rules>(kept, this.#map.rulesForC(changes));
    const hasUnits = this.#crowds.some((crowd) => !crowd.disposed);
    if (hasUnits && (rules.size !== old.size || rules.corners !== old.corners))
      throw new WendError('state', 'a mover keeps its size and corner rule until its crowds are disposed of');
    if (hasUnits && (rules.radius ?? 0) < old.radius)
      throw new WendError('state', "a mover's radius cannot shrink until its crowds are disposed of: give the units another mover");
    this.apply((mover) => this.c.wend_mover_set_rules(mover, writeRules(this.memory, rules)));
  }

  /** Replaces its moves on a square grid or in a volume, as with a knight's leaps. With none, it has its normal moves again. */
  setPattern(moves: Iterable<Move<Place>>): void {
    const [map, list] = [this.#map, listOf('moves', moves)];
    this.apply((mover) => this.c.wend_mover_set_pattern(mover, this.memory.structs(list, SIZE.move, (move, at) => {
      const [[open, openCount], [solid, solidCount]] = [map.packAll(move.open ?? []), map.packAll(move.solid ?? [])];
      refuseZero(move, 'cost');
      writeMove(this.memory, move, { offset: map.cellOf(move.offset), open, openCount, solid, solidCount }, at);
    }), list.length));
  }

  terrainCost(terrain: number): number {
    return costFromC(this.read((mover) => this.c.wend_mover_terrain_cost(mover, byte('a terrain', terrain))));
  }

  /** From 0.001 to 10,000, or Infinity for a wall. */
  setTerrainCost(terrain: number, cost: number): void {
    this.apply((mover) => this.c.wend_mover_set_terrain_cost(mover, byte('a terrain', terrain), number('a cost', cost)));
  }

  /** What multiplies a unit's speed on a terrain. Until it is set, it is the inverse of the terrain's cost. */
  terrainSpeed(terrain: number): number {
    return this.read((mover) => this.c.wend_mover_terrain_speed(mover, byte('a terrain', terrain)));
  }

  /** From 0.0001 to 1000. With no factor it follows the cost again. It does not affect paths. */
  setTerrainSpeed(terrain: number, factor?: number): void {
    refuseZero({ factor }, 'factor');
    this.apply((mover) => this.c.wend_mover_set_terrain_speed(mover, byte('a terrain', terrain), number('a factor', factor ?? 0)));
  }

  transitionCost(from: number, to: number): number {
    return costFromC(this.read((mover) => this.c.wend_mover_transition_cost(mover, byte('a terrain', from), byte('a terrain', to))));
  }

  /** What a step from one terrain onto another costs on top, as for boarding a boat. Infinity forbids it. */
  setTransitionCost(from: number, to: number, cost: number): void {
    this.apply((mover) =>
      this.c.wend_mover_set_transition_cost(mover, byte('a terrain', from), byte('a terrain', to), number('a cost', cost)));
  }

  kindCost(kind: number): number {
    return costFromC(this.read((mover) => this.c.wend_mover_kind_cost(mover, byte('a kind', kind))));
  }

  /** Multiplies the costs of the links, edges and moves of one kind. Infinity forbids them. */
  setKindCost(kind: number, factor: number): void {
    this.apply((mover) => this.c.wend_mover_set_kind_cost(mover, byte('a kind', kind), number('a factor', factor)));
  }

  /** How a terrain supports a walker in a volume. */
  setFooting(terrain: number, footing: Footing): void {
    this.apply((mover) => this.c.wend_mover_set_footing(mover, byte('a terrain', terrain), stated('footing', FOOTING_NAMES, footing)));
  }

  /** What entering a place costs it, or Infinity if it cannot be there. */
  costAt(place: Place): number {
    return costFromC(this.read((mover) => this.c.wend_mover_cell_cost(mover, this.#map.pack(place))));
  }

  /** How many places it can be in. */
  get openCount(): number {
    return this.read((mover) => this.check(Number(this.c.wend_mover_open_count(mover))));
  }

  /** The places that it can step to, with links last, and what each step costs. */
  neighbors(place: Place): { place: Place; cost: number }[] {
    const { c, memory } = this;
    return this.read((mover) => {
      const from = this.#map.pack(place);
      const capacity = this.check(c.wend_mover_neighbors(mover, from, 0, 0, 0));
      const [places, costs] = [memory.reserve(SIZE.place * capacity), memory.reserve(8 * capacity)];
      const count = this.check(c.wend_mover_neighbors(mover, from, places, costs, capacity));
      return this.#map.pricedPlacesAt(places, costs, Math.min(count, capacity));
    });
  }

  /** The world position of the middle of a unit at `place`. */
  toWorld(place: Place): Position<Place> {
    this.read((mover) => { this.c.wend_mover_to_world(this.memory.spare, mover, this.#map.pack(place)); });
    return this.#map.positionAt(this.memory.spare);
  }

  /** The nearest place where it can be, within `reach` of a world position. */
  snap(position: Position<Place>, reach = Infinity): Place | undefined {
    return this.read((mover) => {
      const place = this.memory.reserve(SIZE.place);
      const status = this.check(this.c.wend_mover_snap(mover, this.#map.packPosition(position), number('a reach', reach), place));
      return status ? undefined : this.#map.placeAt(place);
    });
  }

  /** Whether no wall lies on the straight line between two places. */
  sees(from: Place, to: Place, options: LineOptions<Place> = {}): boolean {
    return this.#line(this.c.wend_line_of_sight, from, to, options, (at) => this.memory.bytes[at] === 1);
  }

  /** What it costs to go straight, or Infinity if it cannot. */
  lineCost(from: Place, to: Place, options: LineOptions<Place> = {}): number {
    return this.#line(this.c.wend_line_cost, from, to, options, (at) => costFromC(this.memory.view.getFloat64(at, true)));
  }

  /** Takes no search. False proves that there is no path; true promises one unless moves are one-way. */
  mayReach(start: Place, goal: Place): boolean {
    return this.read((mover) => this.c.wend_mover_may_reach(mover, this.#map.pack(start), this.#map.pack(goal)) !== 0);
  }

  get regionCount(): number {
    return this.read((mover) => this.check(this.c.wend_mover_region_count(mover)));
  }

  /** The number of a place's region, or 0 if it cannot be there. It stays the same while the region's places do. */
  regionId(place: Place): number {
    return this.read((mover) => this.check(Number(this.c.wend_mover_region_id(mover, this.#map.pack(place)))));
  }

  /** That number for each cell, row by row. */
  regionIds(options?: CellsOptions<Place, Uint32Array>): Uint32Array {
    return this.#map.copyCells(this, Uint32Array, options, this.c.wend_mover_copy_region_ids);
  }

  /** A place's region, if it can be there. It takes time that grows with the region. */
  region(place: Place): Region<Place> | undefined {
    const map = this.#map;
    return this.read((mover) => {
      const at = this.memory.reserve(SIZE.regionInfo);
      if (this.check(this.c.wend_mover_region_info(mover, map.pack(place), at))) return undefined;
      const { id, size, bounds } = readRegionInfo(this.memory.view, at);
      return { id, size, bounds: { min: map.placeFrom(bounds.min), max: map.placeFrom(bounds.max) } };
    });
  }

  regionPlaces(place: Place): Place[] {
    return this.read((mover) => this.#map.listPlaces((at, capacity) =>
      this.check(Number(this.c.wend_mover_region_places(mover, this.#map.pack(place), at, BigInt(capacity))))));
  }

  /** Builds an index, after which the same queries are many times faster. */
  bake(options: BakeOptions = {}): BakedIndex {
    this.apply((mover) => this.c.wend_mover_bake(mover, packBakeOptions(this, options)));
    return this.index;
  }

  /** Begins a bake that is spread over frames. */
  createBaker({ maxBytes }: Pick<BakeOptions, 'maxBytes'> = {}): Baker<Place> {
    return this.change((mover) => {
      const address = this.c.wend_baker_create(mover, packBakeOptions(this, { maxBytes }));
      // C gives a message, but no status.
      if (!address) throw new WendError(this.#map.type === 'callback' ? 'unsupported' : 'state', this.#message());
      return new Baker(this.#map, this, address);
    });
  }

  unbake(): void {
    this.change(this.c.wend_mover_unbake);
  }

  get index(): BakedIndex {
    return this.read((mover) => {
      const at = this.memory.reserve(SIZE.indexInfo);
      this.c.wend_mover_index(mover, at);
      return readIndexInfo(this.memory.view, at);
    });
  }

  /** One unit that stands at `place`, and walks the paths that it is given. */
  createFollower(place: Place): Follower<Place> {
    return this.read(() => new Follower(this.#map, this, place));
  }

  /** Draws the map as this mover sees it. */
  draw(pen: Pen<Place>, options?: DrawOptions<Place>): void {
    draw(this.#map, this, pen, options, this.c.wend_draw_map);
  }

  /** Draws a path with an arrow for each step, its waypoints and its ends. */
  drawPath(path: Path<Place>, pen: Pen<Place>, options?: DrawOptions<Place>): void {
    draw(this.#map, this, pen, options, (mover, canvas) => this.c.wend_draw_path(mover, packPath(this.#map, path), canvas));
  }

  /** @internal Changing a mover is an edit of its map. */
  override change<T>(body: (address: number) => T): T {
    const { address } = this;
    return this.#map.change(() => body(address));
  }

  /** @internal */
  serve(crowd: Allocation): void {
    if (!this.#crowds.includes(crowd)) this.#crowds = [...this.#crowds.filter(({ disposed }) => !disposed), crowd];
    crowd.keep('movers', [this.allocation]);
  }

  #message(): string {
    return failure(-1, this.memory.stringAt(this.messageAt)).message;
  }

  #rules(): RulesStruct {
    return this.read((mover) => {
      const at = this.memory.reserve(SIZE.rules);
      this.c.wend_mover_rules(mover, at);
      return readRules(this.memory.view, at);
    });
  }

  #line<T>(trace: (...values: number[]) => number, from: Place, to: Place, options: LineOptions<Place>, read: (at: number) => T): T {
    const map = this.#map;
    return this.read((mover) => {
      const at = this.memory.reserve(8);
      this.check(trace(mover, map.pack(from), map.pack(to), packOverlay(map, options), at));
      return read(at);
    });
  }
}
