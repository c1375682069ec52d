// One unit of a crowd.
import type { Crowd } from './crowd.js';
import { Field } from './field.js';
import {
  readPlan, readUnitOptions, SIZE, UNIT_OPTIONS_KEYS, writeUnitOptions, type PlanStruct, type UnitOptionsValues,
} from './generated/structs.js';
import { idForC } from './memory.js';
import { Mover } from './mover.js';
import { optionsCheck } from './options.js';
import { checkOrder, type Order, type OrderOptions } from './order.js';
import { poseAt, type Pose } from './pose.js';
import { allocationOn } from './resource.js';
import { merged } from './rules.js';
import { flag, number, refuseZero, WendError, type Position, type Vector } from './values.js';

export interface UnitOptions<Place> extends Omit<UnitOptionsValues, 'tag' | 'smooth'> {
  /** The default is the map's own. */
  mover?: Mover<Place>;
  /** A whole number of the game's own, which is saved with the crowd. */
  tag?: number;
  /** As for a search. A free crowd always smooths, and tiles never do. */
  smooth?: boolean;
}

/** What a unit is doing. A path shows as its next corner, with the others queued. */
export interface Plan<Place> extends Pick<PlanStruct, 'kind' | 'distance' | 'queued'> {
  /** Where its order leads: for a formation its middle, and at the end the unit's own slot. */
  place: Place;
  position: Position<Place>;
  /** The unit that it is after. */
  quarry: Unit<Place> | undefined;
  /** Where it belongs in a formation that is on the march; and otherwise `position`. */
  slot: Position<Place>;
}

const checkOptions = optionsCheck('mover', ...UNIT_OPTIONS_KEYS);

/** @internal */
export function unitOptionsForC<Place>(crowd: Crowd<Place>, given: UnitOptions<Place>): UnitOptionsValues {
  const options = checkOptions(given);
  const { acceleration, turnRate } = options;
  refuseZero(options, 'speed', 'acceleration', 'turnRate');
  if (crowd.mayBeFree) refuseZero(options, 'radius');
  return { ...options, acceleration: acceleration === Infinity ? 0 : acceleration, turnRate: turnRate === Infinity ? 0 : turnRate };
}

/** It lasts until it is removed, or its crowd is disposed of. */
export class Unit<Place> {
  /** The same after the crowd is saved and restored. */
  readonly id: string;
  /** @internal */
  readonly crowd: Crowd<Place>;
  readonly #id: bigint;

  /** @internal */
  constructor(crowd: Crowd<Place>, id: string) {
    this.id = id;
    this.crowd = crowd;
    this.#id = idForC(id);
  }

  /** From then on using it throws. The events of an update may name a unit again after the game has removed it. */
  get removed(): boolean {
    return this.crowd.unit(this.id) !== this;
  }

  get pose(): Pose<Place> {
    const { c, map } = this.crowd;
    return this.#get(SIZE.pose, c.wend_unit_pose, (at) => poseAt(map, at));
  }

  get plan(): Plan<Place> {
    const { c, map, memory } = this.crowd;
    const { unit, place, position, slot, ...rest } = this.#get(SIZE.plan, c.wend_unit_plan, (at) => readPlan(memory.view, at));
    const quarry = this.crowd.unit(unit);
    return { ...rest, quarry, place: map.placeFrom(place), position: map.positionFrom(position), slot: map.positionFrom(slot) };
  }

  /** The way that it has left for the order in hand, as world positions that begin with its own. */
  get route(): Position<Place>[] {
    const { crowd, crowd: { c, map, memory } } = this;
    return crowd.read((address) => memory.listed(SIZE.vec,
      (at, capacity) => crowd.check(c.wend_unit_route(address, this.liveId(), at, capacity)), (_, at) => map.positionAt(at)));
  }

  /** Its options, with the defaults filled in. There is no `mover` if that has been disposed of, and no `radius` if it has none. */
  get options(): Required<Omit<UnitOptions<Place>, 'offset' | 'mover' | 'radius'>> & Pick<UnitOptions<Place>, 'mover' | 'radius'> {
    const {
      mover, acceleration, turnRate, speed, radius, arrivalRadius, tag, smooth, nearest, immovable, team, layer, priority,
    } = this.#options();
    return {
      speed, arrivalRadius, tag, smooth, nearest, immovable, team, layer, priority,
      radius: radius || undefined,
      mover: this.crowd.map.movers.find(({ address }) => address >>> 0 === mover),
      acceleration: acceleration || Infinity,
      turnRate: turnRate || Infinity,
    };
  }

  /** Changes the options that are given, and keeps its orders. With a new mover, its radius is the default unless it is given. */
  setOptions(changes: Omit<UnitOptions<Place>, 'offset'>): void {
    const { crowd, crowd: { c, map, memory } } = this;
    const { mover: oldMover, ...old } = this.#options();
    const mover = changes.mover === undefined ? oldMover : allocationOn(map, changes.mover, Mover).address >>> 0;
    const options = merged<UnitOptionsValues>({ ...old, radius: mover === oldMover ? old.radius : 0 }, unitOptionsForC(crowd, changes));
    this.#change((address, id) => c.wend_unit_set_options(address, id, writeUnitOptions(memory, options, { mover })));
    changes.mover?.serve(crowd.allocation);
  }

  /** It finds a new path by itself when an edit invalidates the one that it has. */
  go(goal: Place, options?: OrderOptions<Place>): void {
    if (options) this.order({ ...checkOrder(options), to: goal });
    else this.#order((crowd, id) => this.crowd.c.wend_unit_go(crowd, id, this.crowd.map.pack(goal)));
  }

  chase(quarry: Unit<Place>, options?: OrderOptions<Place>): void {
    const quarryId = this.crowd.member(quarry, 'the quarry').liveId();
    if (options) this.order({ ...checkOrder(options), chase: quarry });
    else this.#order((crowd, id) => this.crowd.c.wend_unit_chase(crowd, id, quarryId));
  }

  /** Follows a flow or a flee field, which the game keeps up to date. */
  follow(field: Field<Place>): void {
    const allocation = allocationOn(this.crowd.map, field, Field);
    this.#order((crowd, id) => this.crowd.c.wend_unit_flow(crowd, id, allocation.address));
    this.crowd.allocation.keep(this.id, [allocation]);
  }

  order(order: Order<Place>): void {
    this.crowd.order([this], order);
  }

  stop(): void {
    this.#order(this.crowd.c.wend_unit_stop);
  }

  /** A held unit keeps its order, but stands still. */
  hold(held: boolean): void {
    this.#change((crowd, id) => this.crowd.c.wend_unit_hold(crowd, id, flag('held', held)));
  }

  setSpeed(speed: number): void {
    this.#change((crowd, id) => this.crowd.c.wend_unit_set_speed(crowd, id, number('a speed', speed)));
  }

  setImmovable(immovable: boolean): void {
    this.#change((crowd, id) => this.crowd.c.wend_unit_set_immovable(crowd, id, flag('immovable', immovable)));
  }

  /** Puts it at a world position. Like the next two, this keeps its orders, which it takes up again afterwards. */
  teleport(position: Position<Place>): void {
    this.#change((crowd, id) => this.crowd.c.wend_unit_teleport(crowd, id, this.crowd.map.packPosition(position)));
  }

  /** Moves it at a velocity, as a player's character, until it is given one of zero. It slides along walls and other units. */
  drive(velocity: Vector): void {
    this.#change((crowd, id) => this.crowd.c.wend_unit_drive(crowd, id, this.#packWay(velocity)));
  }

  /** Shoves it by a world vector over some seconds, even if it is held or immovable. Walls and ledges stop it. */
  knockBack(way: Vector, seconds: number): void {
    this.#change((crowd, id) => this.crowd.c.wend_unit_knock_back(crowd, id, this.#packWay(way), number('seconds', seconds)));
  }

  /** A second call does nothing. */
  remove(): void {
    if (this.removed) return;
    this.#order(this.crowd.c.wend_unit_remove);
    this.crowd.forget(this);
  }

  /** @internal A crowd that has been disposed of throws an error of its own. */
  liveId(): bigint {
    if (this.removed && !this.crowd.disposed) throw new WendError('state', 'this unit has been removed');
    return this.#id;
  }

  #packWay(way: Vector): number {
    const { x, y, z = 0 } = Object(way) as Vector;
    return this.crowd.map.packPosition({ x, y, z });
  }

  #options(): ReturnType<typeof readUnitOptions> {
    const { c, memory } = this.crowd;
    return this.#get(SIZE.unitOptions, c.wend_unit_get_options, (at) => readUnitOptions(memory.view, at));
  }

  #get<T>(size: number, fill: (crowd: number, id: bigint, at: number) => number, read: (at: number) => T): T {
    const { crowd } = this;
    return crowd.read((address) => {
      const at = crowd.memory.reserveDirty(size);
      crowd.check(fill(address, this.liveId(), at));
      return read(at);
    });
  }

  #change(change: (crowd: number, id: bigint) => number): void {
    this.crowd.apply((crowd) => change(crowd, this.liveId()));
  }

  /** Each order lets go of what those before it needed. */
  #order(give: (crowd: number, id: bigint) => number): void {
    this.#change(give);
    this.crowd.allocation.replace(this.id);
  }
}
