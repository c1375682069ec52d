// What every kind of map has: movers, searches, fields, crowds and links.
import type { Core } from './core.js';
import { Crowd, type CrowdOptions } from './crowd.js';
import { Field } from './field.js';
import { Link, type LinkOptions } from './link.js';
import { Mover, packRules, type Rules } from './mover.js';
import { Resource } from './resource.js';
import { Search, type FindOptions, type Path } from './search.js';
import { WendError } from './values.js';

/** A world whose places are cells on a grid, and the names of nodes on a graph. */
export abstract class WendMap<Place> extends Resource {
  /** The mover that a query uses unless it names another. */
  readonly mover: Mover<Place>;
  #search: Search<Place> | undefined;

  /** @internal */
  constructor(core: Core, address: number) {
    super(core, address);
    this.mover = new Mover(this, core.call('wend_map_default_mover', address));
  }

  /** The cheapest path to a goal, or to the cheapest of several. */
  find(start: Place, goal: Place | readonly Place[], options?: FindOptions<Place>): Path<Place> {
    this.#search ??= this.createSearch();
    return this.#search.find(start, goal, options);
  }

  /** Another kind of unit, which starts with the present costs of the map's own, but not with its rules. */
  createMover(rules: Rules = {}): Mover<Place> {
    const address = this.core.call('wend_mover_create', this.address, packRules(this.core, rules));
    if (!address) throw new WendError('argument', this.lastError());
    return new Mover(this, address);
  }

  /** A search of its own, to spread over frames or to draw. */
  createSearch(): Search<Place> {
    return new Search(this);
  }

  createField(): Field<Place> {
    return new Field(this);
  }

  createCrowd(options: CrowdOptions = {}): Crowd<Place> {
    return new Crowd(this, options);
  }

  /** Runs many edits for the price of about two. Queries inside it throw. */
  edit(edits: () => void): void {
    this.run('wend_map_begin_edit');
    try {
      edits();
    } finally {
      if (!this.disposed) this.run('wend_map_end_edit');
    }
  }

  /** Joins any two places, as a door or a teleporter does. */
  addLink(from: Place, to: Place, options: LinkOptions = {}): Link {
    return Link.add(this, 'wend_link_add', from, to, options);
  }

  /** @internal */
  abstract pack(place: Place): Int32Array;

  /** @internal */
  abstract unpack(numbers: ArrayLike<number>, index?: number): Place;

  /** @internal One place or several, and their count. */
  packAll(places: Place | readonly Place[]): [Int32Array, number] {
    const list = (Array.isArray(places) ? places : [places]) as Place[];
    const packed = new Int32Array(3 * list.length);
    list.forEach((place, i) => { packed.set(this.pack(place), 3 * i); });
    return [packed, list.length];
  }

  /** @internal */
  lastError(): string {
    return this.core.text('wend_map_error', this.address);
  }

  /** @internal */
  protected free(address: number): void {
    this.core.call('wend_map_destroy', address);
  }
}
