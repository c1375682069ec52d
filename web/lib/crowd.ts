// Units that find their own paths and walk them.
import type { Allocation } from './allocation.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import { Field } from './field.js';
import { EVENTS_NAMES, type Events } from './generated/names.js';
import {
  CROWD_OPTIONS_KEYS, readCrowdStats, readEvent, SIZE, writeCrowdOptions, writeCrowdParts, writeUnitOptions,
  type CrowdOptionsValues, type CrowdStatsStruct,
} from './generated/structs.js';
import type { WendMap } from './map.js';
import { idAt } from './memory.js';
import { Mover } from './mover.js';
import { optionsCheck } from './options.js';
import { checkFilter, packFilter, packOrder, type Order, type UnitFilter } from './order.js';
import { Overlay } from './overlay.js';
import { posesAt, type Poses } from './pose.js';
import { addressOn, allocationOn, Resource } from './resource.js';
import { Unit, unitOptionsForC, type UnitOptions } from './unit.js';
import { bitsOf, integer, itemAt, listOf, mistake, number, refuseZero, WendError } from './values.js';

export interface CrowdOptions extends CrowdOptionsValues {
  /** The events that the game has no use for. The default is `facing`, since poses show that. */
  muted?: Iterable<Events>;
}

export interface CrowdEvent<Place> {
  unit: Unit<Place>;
  type: Events;
  /** For `arrived`: it got only as near to its goal as it could. Otherwise it is false. */
  partial: boolean;
  place: Place;
  /** For `link`: the id and the kind of the link that it is about to take. */
  link: string;
  kind: number;
}

/** How an update used its search budget. */
export type CrowdStats = CrowdStatsStruct;

/** What the units refer to. Restoring takes the same things in the same order as saving did. */
export interface CrowdParts<Place> {
  /** The default is all the map's movers but its own. */
  movers?: readonly Mover<Place>[];
  fields?: readonly Field<Place>[];
  overlays?: readonly Overlay<Place>[];
}

const checkOptions = optionsCheck(...CROWD_OPTIONS_KEYS, 'muted');

export class Crowd<Place> extends Resource {
  /** @internal */
  readonly map: WendMap<Place>;
  /** @internal A free crowd has a default radius, where others have 0. C does not tell the mode of one that is restored. */
  mayBeFree: boolean;
  /** By id. */
  #members = new Map<string, Unit<Place>>();
  /** The same units in C's order, until one comes or goes. */
  #listed: readonly Unit<Place>[] | undefined;

  /** @internal */
  constructor(map: WendMap<Place>, options: CrowdOptions) {
    const { c, core, memory } = map;
    const muted = bitsOf('an event', EVENTS_NAMES, checkOptions(options).muted ?? ['facing']);
    refuseZero(options, 'searchBudget', 'patience');
    const address = core.explained((error) => c.wend_crowd_create(map.address, writeCrowdOptions(memory, options, { muted, error })));
    super(core, address, c.wend_crowd_destroy, map);
    this.map = map;
    this.mayBeFree = options.mode === 'free';
    this.messageAt = c.wend_crowd_error(address);
  }

  /** Adds an idle unit. */
  add(place: Place, options: UnitOptions<Place> = {}): Unit<Place> {
    const { map, memory } = this;
    const values = unitOptionsForC(this, options);
    const { mover = map.mover } = options;
    return this.change((crowd) => {
      const packed = writeUnitOptions(memory, values, { mover: allocationOn(map, mover, Mover).address });
      const at = memory.reserve(8);
      this.check(this.c.wend_unit_add(crowd, map.pack(place), packed, at));
      mover.serve(this.allocation);
      const unit = new Unit(this, idAt(memory.view, at));
      this.#members.set(unit.id, unit);
      this.#listed = undefined;
      return unit;
    });
  }

  /** In the order in which they were added. Once the crowd is disposed of there are none. */
  get units(): Unit<Place>[] {
    return this.disposed ? [] : [...this.#members.values()];
  }

  /** The unit that has an id, if it is still there. */
  unit(id: string): Unit<Place> | undefined {
    return this.disposed ? undefined : this.#members.get(id);
  }

  /** The units that pass a filter, nearest first. */
  findUnits(filter: UnitFilter<Place> = {}): Unit<Place>[] {
    const { limit = Infinity } = checkFilter(filter);
    return this.change((crowd) => {
      const capacity = Math.min(limit === Infinity ? limit : integer('limit', limit, 0), this.#members.size);
      const [packed, ids] = [packFilter(this, filter), this.memory.reserveDirty(8 * capacity)];
      return packed && capacity ? this.#unitsAt(ids, this.check(this.c.wend_crowd_find_units(crowd, packed, ids, capacity))) : [];
    });
  }

  /** Gives one order to many units, such as `{ to: goal, formation: 'box' }`. */
  order(units: Iterable<Unit<Place>>, order: Order<Place>): void {
    const [{ allocation, memory }, list] = [this, listOf('units', units)];
    this.change((crowd) => {
      const needs: Allocation[] = [];
      const ids = memory.structs(list, 8, (unit, at) => { memory.putInt64(at, 'a unit', this.member(unit, 'a unit').liveId()); });
      const packed = packOrder(this, order, list.length, needs);
      if (list.length > 0) this.check(this.c.wend_crowd_order(crowd, ids, list.length, packed));
      for (const { id } of list) allocation[order.queue ? 'keep' : 'replace'](id, needs);
    });
  }

  /** Takes in the map's edits, moves every unit on, and tells what happened. */
  update(seconds: number): CrowdEvent<Place>[] {
    const { c, memory } = this;
    return this.change((crowd) => {
      this.check(c.wend_crowd_update(crowd, number('seconds', seconds)));
      const first = c.wend_crowd_events(crowd, memory.spare);
      const events: CrowdEvent<Place>[] = [];
      for (const event of memory.list(first, memory.view.getInt32(memory.spare, true), SIZE.event, readEvent)) {
        const { partial, link, kind } = event;
        const [unit, type] = [this.#members.get(event.unit), itemAt(EVENTS_NAMES, 31 - Math.clz32(event.type))];
        if (unit) events.push({ unit, type, partial, place: this.map.placeFrom(event.place), link, kind });
      }
      return events;
    });
  }

  /** The poses of all units at once. Pass the last result back in each frame, and it and its arrays are reused. */
  poses(into: Partial<Poses<Place>> = {}): Poses<Place> {
    const { memory } = this;
    return this.read((crowd) => {
      const units = (this.#listed ??= Object.freeze(this.#unitsAt(...this.#listIds(crowd))));
      const at = memory.reserveDirty(SIZE.pose * units.length);
      this.c.wend_crowd_units(crowd, 0, at, units.length);
      return posesAt(memory, at, units, this.map.dimensions, into);
    });
  }

  /** Those of the last update. */
  get stats(): CrowdStats {
    return this.read((crowd) => {
      const at = this.memory.reserve(SIZE.crowdStats);
      this.c.wend_crowd_get_stats(crowd, at);
      return readCrowdStats(this.memory.view, at);
    });
  }

  /** Its options and units, with their orders, as bytes for `restore()`. */
  save(parts: CrowdParts<Place> = {}): Uint8Array<ArrayBuffer> {
    return this.read((crowd) => {
      const packed = this.#packParts(parts, []);
      return this.memory.saved((...out) => {
        const status = this.c.wend_crowd_save(crowd, packed, ...out);
        if (status === -1) throw new WendError('argument', 'a unit has a mover, a field or an overlay that the parts lack');
        this.check(status);
      });
    });
  }

  /**
   * Replaces its options and units by saved ones. If the map and the parts hold what they did then, it goes on
   * exactly as the saved crowd did. A Unit whose id is among them stays in use, and the others count as removed.
   */
  restore(bytes: ArrayBuffer | ArrayBufferView, parts: CrowdParts<Place> = {}): void {
    const { allocation, memory } = this;
    this.change((crowd) => {
      const needs: Allocation[] = [];
      this.check(this.c.wend_crowd_restore(crowd, this.#packParts(parts, needs), ...memory.file(bytes)));
      this.mayBeFree = true;
      allocation.replace('restored', needs);
      for (const id of this.#members.keys()) allocation.replace(id);
      const ids = memory.list(...this.#listIds(crowd), 8, idAt);
      this.#members = new Map(ids.map((id) => [id, this.#members.get(id) ?? new Unit(this, id)]));
      this.#listed = undefined;
    });
  }

  draw(pen: Pen<Place>, options?: DrawOptions<Place>): void {
    draw(this.map, this, pen, options, this.c.wend_draw_crowd);
  }

  /** @internal Checks that a caller's argument is one of its units. */
  member(unit: Unit<Place>, what: string): Unit<Place> {
    if (!(unit instanceof Unit)) throw mistake(what, 'a unit', unit);
    if (unit.crowd !== this) throw new WendError('argument', `${what} belongs to another crowd`);
    return unit;
  }

  /** @internal */
  forget(unit: Unit<Place>): void {
    this.#members.delete(unit.id);
    this.#listed = undefined;
  }

  #listIds(crowd: number): [at: number, count: number] {
    const count = this.c.wend_crowd_units(crowd, 0, 0, 0);
    const at = this.memory.reserveDirty(8 * count);
    return [at, this.c.wend_crowd_units(crowd, at, 0, count)];
  }

  #unitsAt(ids: number, count: number): Unit<Place>[] {
    return this.memory.list(ids, count, 8, idAt).flatMap((id) => this.#members.get(id) ?? []);
  }

  #packParts(parts: CrowdParts<Place>, needs: Allocation[]): number {
    const { map, memory } = this;
    const { movers = map.movers.slice(1), fields = [], overlays = [] } = parts;
    const pack = (list: readonly Resource[], type: Parameters<typeof allocationOn>[2]) =>
      memory.structs(list, 4, (part, at) => { memory.putUint32(at, 'a part', addressOn(map, part, type, needs)); });
    return writeCrowdParts(memory, {
      movers: pack(movers, Mover), fields: pack(fields, Field), overlays: pack(overlays, Overlay),
      moverCount: movers.length, fieldCount: fields.length, overlayCount: overlays.length,
    });
  }
}
