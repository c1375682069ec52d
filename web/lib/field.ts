// Costs and next steps for many places at once: ranges, flows and flights.
import type { Argument, Name } from './core.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import type { WendMap } from './map.js';
import { withQuery, type QueryOptions } from './query.js';
import { Resource } from './resource.js';
import type { Path, PathOptions, Search } from './search.js';
import { checked, costFromC, itemAt, number, ORIGIN, STATUSES, vector, vectorAt, type Vector } from './values.js';

export interface FlowOptions<Place> extends QueryOptions<Place> {
  /** Leave out the places that cost more. */
  maxCost?: number;
}

export type FieldStatus = 'ok' | 'blocked_start' | 'blocked_goal';

/** Each call that fills a field replaces what it held. */
export class Field<Place> extends Resource {
  readonly #map: WendMap<Place>;
  #search: Search<Place> | undefined;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, map.core.create('wend_field_create', map.address, 0), map);
    this.#map = map;
  }

  /** Every place that can be reached from `start` for at most `budget`. */
  range(start: Place, budget: number, options: QueryOptions<Place> = {}): FieldStatus {
    return this.#fill('wend_field_range', options, this.#map.pack(start), number('a budget', budget));
  }

  /** Every place's way to the cheapest goal. */
  flow(goal: Place | readonly Place[], options: FlowOptions<Place> = {}): FieldStatus {
    const [goals, count] = this.#map.packAll(goal);
    return this.#fill('wend_field_flow', options, goals, 0, count);
  }

  /** Every place's way to safety. */
  flee(threat: Place | readonly Place[], options: QueryOptions<Place> = {}): FieldStatus {
    return this.#fill('wend_field_flee', options, ...this.#map.packAll(threat));
  }

  /** Whether the map has been edited since it was filled. */
  get stale(): boolean {
    return this.run('wend_field_is_stale') !== 0;
  }

  /** Brings it up to date. A flow repairs only what has changed. */
  update(): FieldStatus {
    return itemAt(STATUSES, this.run('wend_field_update')) as FieldStatus;
  }

  /** How many nodes the last fill or update worked on. */
  get expanded(): number {
    return this.run('wend_field_expanded');
  }

  /** Infinity for a place that it does not hold. */
  costAt(place: Place): number {
    return costFromC(this.core.call('wend_field_cost', this.address, this.#map.pack(place)));
  }

  /** How many places it holds. */
  get size(): number {
    return this.run('wend_field_places', 0, 0, 0);
  }

  places(): { place: Place; cost: number }[] {
    const costs = new Float64Array(this.size);
    const places = new Int32Array(3 * costs.length);
    this.run('wend_field_places', places, costs, costs.length);
    return Array.from(costs, (cost, i) => ({ place: this.#map.unpack(places, 3 * i), cost }));
  }

  /** The step that a flow takes from `place`. There is none at its end, off it, or where it is stale. */
  next(place: Place): Place | undefined {
    const next = new Int32Array(3);
    const status = checked(this.core.call('wend_field_next', this.address, this.#map.pack(place), next, 0));
    return status ? undefined : this.#map.unpack(next);
  }

  /** The way that a flow leads from a world position: of length 1, or 0 where there is no step. */
  direction(position: Vector): Vector {
    const direction = vector(ORIGIN);
    checked(this.core.call('wend_field_direction', this.address, vector(position), direction));
    return vectorAt(direction);
  }

  /** The path from a range's start to `place`, or from `place` to the end of a flow. */
  path(place: Place, options: PathOptions = {}): Path<Place> {
    const { address } = this;
    const search = (this.#search ??= this.#map.createSearch());
    return search.receive((result) =>
      checked(this.core.call('wend_field_path', address, search.address, this.#map.pack(place), search.pack(options), result)));
  }

  draw(pen: Pen<Place>, options?: DrawOptions): void {
    draw(this.#map, pen, options, 'wend_draw_field', this.address);
  }

  /** @internal */
  protected lastError(): string {
    return this.core.text('wend_field_error', this.address);
  }

  /** @internal */
  protected free(address: number): void {
    this.#search?.dispose();
    this.core.call('wend_field_destroy', address);
  }

  #fill(name: Name, options: FlowOptions<Place>, ...values: Argument[]): FieldStatus {
    const { maxCost = Infinity } = options;
    const status = withQuery(this, this.#map, options, (mover, overlay) =>
      this.run(name, ...values, this.core.call('wend_js_field_query', mover, overlay, maxCost)));
    return itemAt(STATUSES, status) as FieldStatus;
  }
}
