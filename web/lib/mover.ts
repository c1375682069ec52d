// One kind of unit on a map: its rules, its costs and its baked index.
import type { Core } from './core.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import type { WendMap } from './map.js';
import { Resource } from './resource.js';
import {
  byte, checked, choice, costFromC, integer, itemAt, number, ORIGIN, vector, vectorAt, WendError, type Vector,
} from './values.js';

const CORNERS = ['avoid', 'cut', 'squeeze'] as const;
const INDEX_TYPES = ['none', 'labels', 'landmarks'] as const;
const INDEX_STATES = ['fresh', 'worn', 'stale'] as const;

export interface Rules {
  /** On squares 4 or 8 (the default). Hexes have 6. */
  moves?: number;
  /** Beside a diagonal step no cell may be blocked (`avoid`, the default), or one, or both. */
  corners?: (typeof CORNERS)[number];
  /** The length of a diagonal step, from 1 to 2. The default is √2. */
  diagonal?: number;
  /** It covers this many cells each way, from 1 to 32. Its place is the one of lowest x and y. */
  size?: number;
}

export interface BakedIndex {
  type: (typeof INDEX_TYPES)[number];
  /** A worn index is still used and a stale one is not. Paths are the cheapest either way. */
  state: (typeof INDEX_STATES)[number];
  bytes: number;
}

/** @internal */
export function packRules(core: Core, { moves = 0, corners, diagonal, size = 0 }: Rules): number {
  return core.call(
    'wend_js_rules', integer('moves', moves), choice('corners', CORNERS, corners), diagonal, integer('size', size));
}

export class Mover<Place> extends Resource {
  /** @internal The crowds whose units count on its size and corner rule. */
  readonly crowds = new Set<Resource>();
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>, address: number) {
    super(map.core, address, map);
    this.#map = map;
  }

  /** A map's own mover lasts as long as the map. */
  override dispose(): void {
    if (this !== this.#map.mover || this.#map.disposed) super.dispose();
  }

  get rules(): Required<Rules> {
    const [moves = 0, corners = 0, diagonal = 0, size = 0] = this.core.list('wend_js_list_rules', this.address);
    return { moves, corners: itemAt(CORNERS, corners), diagonal, size };
  }

  /** Changes the rules that are given, and keeps the others. */
  setRules(changes: Rules): void {
    const old = this.rules;
    const { moves = old.moves, corners = old.corners, diagonal = old.diagonal, size = old.size } = changes;
    if (this.crowds.size > 0 && (size !== old.size || corners !== old.corners))
      throw new WendError('state', 'a mover keeps its size and corner rule until its crowds are disposed of');
    this.run('wend_mover_set_rules', packRules(this.core, { moves, corners, diagonal, size }));
  }

  terrainCost(terrain: number): number {
    return costFromC(this.core.call('wend_mover_terrain_cost', this.address, byte('a terrain', terrain)));
  }

  /** From 0.001 to 10,000, or Infinity for a wall. */
  setTerrainCost(terrain: number, cost: number): void {
    this.run('wend_mover_set_terrain_cost', byte('a terrain', terrain), number('a cost', cost));
  }

  /** Multiplies the costs of the links and edges of one kind. Infinity forbids them. */
  setKindCost(kind: number, factor: number): void {
    this.run('wend_mover_set_kind_cost', byte('a kind', kind), number('a factor', factor));
  }

  /** What entering a place costs it, or Infinity if it cannot be there. */
  costAt(place: Place): number {
    return costFromC(this.core.call('wend_mover_cell_cost', this.address, this.#map.pack(place)));
  }

  /** The world position of the middle of a unit at `place`. */
  toWorld(place: Place): Vector {
    const position = vector(ORIGIN);
    this.core.call('wend_mover_to_world', position, this.address, this.#map.pack(place));
    return vectorAt(position);
  }

  /** The nearest place where it can be, within `reach` of a world position. */
  snap(position: Vector, reach = Infinity): Place | undefined {
    const place = new Int32Array(3);
    const status = checked(this.core.call('wend_mover_snap', this.address, vector(position), reach, place));
    return status ? undefined : this.#map.unpack(place);
  }

  /** Takes no search. False proves that there is no path; true promises one unless moves are one-way. */
  mayReach(start: Place, goal: Place): boolean {
    return this.run('wend_mover_may_reach', this.#map.pack(start), this.#map.pack(goal)) !== 0;
  }

  /** Whether no wall lies on the straight line between two cells. */
  sees(from: Place, to: Place): boolean {
    const visible = new Uint8Array(1);
    checked(this.core.call('wend_line_of_sight', this.address, this.#map.pack(from), this.#map.pack(to), 0, visible));
    return visible[0] === 1;
  }

  /** Builds an index, after which the same queries are many times faster. */
  bake(): BakedIndex {
    this.run('wend_mover_bake', 0);
    return this.index;
  }

  unbake(): void {
    this.run('wend_mover_unbake');
  }

  get index(): BakedIndex {
    const [type = 0, state = 0, bytes = 0] = this.core.list('wend_js_list_index', this.address);
    return { type: itemAt(INDEX_TYPES, type), state: itemAt(INDEX_STATES, state), bytes };
  }

  /** Draws the map as this mover sees it. */
  draw(pen: Pen<Place>, options?: DrawOptions): void {
    draw(this.#map, pen, options, 'wend_draw_map', this.address);
  }

  /** @internal */
  protected lastError(): string {
    return this.#map.lastError();
  }

  /** @internal */
  protected free(address: number): void {
    this.core.call('wend_mover_destroy', address);
  }
}
