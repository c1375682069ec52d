// Costs and next steps for many places at once: ranges, flows and flee fields.
import type { Allocation } from './allocation.js';
import { created } from './core.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import { STATUS_NAMES } from './generated/names.js';
import { readStep, SIZE, writeFieldQuery, type FieldQueryValues } from './generated/structs.js';
import type { CellsOptions, WendMap } from './map.js';
import { Mover } from './mover.js';
import { optionsCheck } from './options.js';
import type { Path, Step } from './path.js';
import { packOverlay, type Limits, type PathOptions, type QueryOptions } from './query.js';
import { addressOn, Resource } from './resource.js';
import {
  costFromC, itemAt, maxNodesForC, mistake, number, refuseZero, type Position,
} from './values.js';

export interface FieldOptions<Place> extends QueryOptions<Place>, Pick<Limits, 'maxNodes'> {}

export interface FlowOptions<Place> extends FieldOptions<Place> {
  /** Leave out the places that cost more. */
  maxCost?: number;
  /** One for each goal, which is added to the cost of reaching it. */
  goalCosts?: ArrayLike<number>;
}

export interface FleeOptions<Place> extends FieldOptions<Place>, Pick<FieldQueryValues, 'daring'> {}

/** It is `gave_up`, with an empty field, only under a limit of nodes. */
export type FieldStatus = 'ok' | 'blocked_start' | 'blocked_goal' | 'gave_up';

const checkOptions = optionsCheck('mover', 'maxCost', 'maxNodes', 'goalCosts', 'daring', 'overlay', 'blocked', 'noStop', 'endsMove');

/** Each call that fills a field replaces what it held. */
export class Field<Place> extends Resource {
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, created(map.c.wend_field_create(map.address, 0)), map.c.wend_field_destroy, map);
    this.#map = map;
    this.messageAt = this.c.wend_field_error(this.address);
  }

  /** Every place that can be reached from `start` for at most `budget`. */
  range(start: Place, budget: number, options: FieldOptions<Place> = {}): FieldStatus {
    return this.#fill(options, (field, query) => this.c.wend_field_range(field, this.#map.pack(start), number('a budget', budget), query));
  }

  /** Every place's way to the cheapest goal. */
  flow(goal: Place | readonly Place[], options: FlowOptions<Place> = {}): FieldStatus {
    const { goalCosts } = options;
    return this.#fill(options, (field, query) => {
      const [goals, count] = this.#map.packAll(goal);
      if (goalCosts && goalCosts.length !== count) throw mistake('goalCosts', `a list of ${count}`, goalCosts);
      const costs = goalCosts ? this.memory.numbers(Float64Array, goalCosts, (cost) => number('a cost', cost)) : 0;
      return this.c.wend_field_flow(field, goals, costs, count, query);
    });
  }

  /** Every place's way to safety. */
  flee(threat: Place | readonly Place[], options: FleeOptions<Place> = {}): FieldStatus {
    refuseZero(options, 'daring');
    return this.#fill(options, (field, query) => this.c.wend_field_flee(field, ...this.#map.packAll(threat), query));
  }

  /** Whether the map has been edited since it was filled. */
  get stale(): boolean {
    return this.read(this.c.wend_field_is_stale) !== 0;
  }

  /** Takes in the map's edits, and for a flow repairs only what has changed. After a change to its overlay, fill it again. */
  update(): FieldStatus {
    return itemAt(STATUS_NAMES, this.apply(this.c.wend_field_update)) as FieldStatus;
  }

  /** How many nodes the last fill or update worked on. */
  get expanded(): number {
    return Number(this.read(this.c.wend_field_expanded));
  }

  /** The memory that it holds. */
  get bytes(): number {
    return this.read(this.c.wend_field_bytes) >>> 0;
  }

  /** Infinity for a place that it does not hold. */
  costAt(place: Place): number {
    return costFromC(this.read((field) => this.c.wend_field_cost(field, this.#map.pack(place))));
  }

  /** How many places it holds. */
  get size(): number {
    return this.read((field) => this.c.wend_field_places(field, 0, 0, 0));
  }

  places(): { place: Place; cost: number }[] {
    const { memory, size } = this;
    return this.read((field) => {
      const [places, costs] = [memory.reserveDirty(SIZE.place * size), memory.reserveDirty(8 * size)];
      this.c.wend_field_places(field, places, costs, size);
      return this.#map.pricedPlacesAt(places, costs, size);
    });
  }

  /** The cost of each cell, row by row. It is Infinity for those that it does not hold. */
  costs(options?: CellsOptions<Place, Float64Array>): Float64Array {
    return this.#map.copyCells(this, Float64Array, options, (field, box, costs, count) => {
      this.check(this.c.wend_field_copy_costs(field, box, costs));
      this.c.wend_js_mark_infinite(costs, count);
      return 0;
    });
  }

  /** The step that a flow takes from each cell, row by row, as an index into DIRECTIONS. */
  directions(options?: CellsOptions<Place, Uint8Array>): Uint8Array {
    return this.#map.copyCells(this, Uint8Array, options, this.c.wend_field_copy_directions);
  }

  /** The place that a flow leads to from `place`. There is none at its end, off it, or where it is stale. */
  next(place: Place): Place | undefined {
    return this.step(place)?.place;
  }

  /** The same, with the step that leads there. */
  step(place: Place): (Step & { place: Place }) | undefined {
    const { memory } = this;
    return this.read((field) => {
      const [next, step] = [memory.reserve(SIZE.place), memory.reserve(SIZE.step)];
      if (this.check(this.c.wend_field_next(field, this.#map.pack(place), next, step))) return undefined;
      return Object.assign(readStep(memory.view, step), { place: this.#map.placeAt(next) });
    });
  }

  /** The way that a flow leads from a world position: of length 1, or 0 where there is no step. */
  direction(position: Position<Place>): Position<Place> {
    return this.read((field) => {
      const direction = this.memory.reserve(SIZE.vec);
      this.check(this.c.wend_field_direction(field, this.#map.packPosition(position), direction));
      return this.#map.positionAt(direction);
    });
  }

  /** The path from a range's start to `place`, or from `place` to the end of a flow. */
  path(place: Place, options?: PathOptions): Path<Place> {
    const map = this.#map;
    return this.read((field) =>
      map.askForPath(options, (search, query, path) => this.c.wend_field_path(field, search, map.pack(place), query, path)));
  }

  draw(pen: Pen<Place>, options?: DrawOptions<Place>): void {
    draw(this.#map, this, pen, options, this.c.wend_draw_field);
  }

  #fill(options: FlowOptions<Place> & FleeOptions<Place>, fill: (field: number, query: number) => number): FieldStatus {
    const { maxCost = Infinity, daring } = checkOptions(options);
    return this.change((field) => {
      const movers: Allocation[] = [];
      const query = writeFieldQuery(this.memory, { daring, maxNodes: maxNodesForC(options.maxNodes) }, {
        mover: addressOn(this.#map, options.mover, Mover, movers),
        overlay: packOverlay(this.#map, options),
        hasCostLimit: true,
        costLimit: number('maxCost', maxCost),
      });
      return itemAt(STATUS_NAMES, this.allocation.switchTo(movers, () => this.check(fill(field, query)))) as FieldStatus;
    });
  }
}
