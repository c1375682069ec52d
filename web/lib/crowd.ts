// Units that find their own paths and walk them.
import type { Argument, Name } from './core.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import { Field } from './field.js';
import type { WendMap } from './map.js';
import { Mover } from './mover.js';
import { addressOn, Resource } from './resource.js';
import {
  choice, DIRECTIONS, flag, integer, itemAt, mistake, number, vectorAt, WendError, type Direction, type Vector,
} from './values.js';

const MODES = ['paths', 'tiles', 'free', 'swarm'] as const;
const ACTIVITIES = ['idle', 'waiting', 'walking', 'arrived', 'stuck', 'no_path'] as const;
/** By bit. Changes of facing are muted, since poses show them. */
const EVENTS = ['waypoint', 'facing', 'link', 'arrived', 'replanned', 'stuck', 'no_path', 'escaped'] as const;

export interface CrowdOptions {
  /**
   * Units pass through each other (`paths`, the default), never share a place (`tiles`), steer round
   * each other as discs (`free`), or walk without searching (`swarm`). The last two need squares.
   */
  mode?: (typeof MODES)[number];
  /** The nodes that one update may spend on searches. The default is 20,000, and 8 more for each unit. */
  searchBudget?: number;
}

export interface UnitOptions<Place> {
  mover?: Mover<Place>;
  /** In world units a second. The default is a cell's width. */
  speed?: number;
  /** In a free crowd: at most half the mover's width, which is the default. */
  radius?: number;
  /** These two are as for a search. */
  smooth?: boolean;
  nearest?: boolean;
  /** Other units never push it aside. */
  immovable?: boolean;
}

export interface Pose<Place> {
  position: Vector;
  velocity: Vector;
  /** The way that it looks, of length 1. */
  heading: Vector;
  place: Place;
  /** A unit that has arrived is `walking` again while it makes way for others. */
  activity: (typeof ACTIVITIES)[number];
  /** It has arrived, but only as near to its goal as it could get. */
  partial: boolean;
  /** For picking a sprite. It does not flicker. */
  facing: Direction;
  moving: boolean;
}

export interface CrowdEvent<Place> {
  unit: Unit<Place>;
  type: Exclude<(typeof EVENTS)[number], 'facing'>;
  /** For `arrived`: it got only as near to its goal as it could. Otherwise it is false. */
  partial: boolean;
}

/** How an update used its search budget. */
export interface CrowdStats {
  /** These two are in nodes. */
  budget: number;
  spent: number;
  /** The units that still lack the route that they need. If this stays above 0, the budget is what holds them back. */
  waiting: number;
  /** The searches that it began. */
  searches: number;
  /** The units that got another's route, with no search of their own. */
  shared: number;
}

export class Crowd<Place> extends Resource {
  /** @internal */
  readonly map: WendMap<Place>;
  /** @internal By tag. */
  readonly members = new Map<number, Unit<Place>>();
  readonly #movers = new Set<Mover<Place>>();
  #nextTag = 0;

  /** @internal */
  constructor(map: WendMap<Place>, { mode, searchBudget = 0 }: CrowdOptions) {
    const { core } = map;
    const options = core.call('wend_js_crowd_options', choice('mode', MODES, mode), integer('searchBudget', searchBudget));
    super(core, core.createWithOptions('wend_crowd_create', map.address, options), map);
    this.map = map;
  }

  /** Adds an idle unit. */
  add(place: Place, options: UnitOptions<Place> = {}): Unit<Place> {
    const { mover = this.map.mover, speed, radius, smooth, nearest, immovable } = options;
    const tag = this.#nextTag++;
    const id = new BigUint64Array(1);
    const packed = this.core.call(
      'wend_js_unit_options', addressOn(this.map, mover, Mover), speed, radius, smooth, nearest, immovable, BigInt(tag));
    this.run('wend_unit_add', this.map.pack(place), packed, id);
    this.use(mover, mover);
    this.#movers.add(mover);
    mover.crowds.add(this);
    const unit = new Unit(this, itemAt(id, 0), tag);
    this.members.set(tag, unit);
    return unit;
  }

  /** In the order in which they were added. Once the crowd is disposed of there are none. */
  get units(): Unit<Place>[] {
    return [...this.members.values()];
  }

  /** Takes in the map's edits, moves every unit on, and tells what happened. */
  update(seconds: number): CrowdEvent<Place>[] {
    this.run('wend_crowd_update', number('seconds', seconds));
    const list = this.core.list('wend_js_list_events', this.address);
    const events: CrowdEvent<Place>[] = [];
    for (let i = 0; i < list.length; i += 3) {
      const unit = this.members.get(itemAt(list, i));
      const type = EVENTS[31 - Math.clz32(itemAt(list, i + 1))];
      if (unit && type && type !== 'facing') events.push({ unit, type, partial: list[i + 2] === 1 });
    }
    return events;
  }

  /** Those of the last update. */
  get stats(): CrowdStats {
    const list = this.core.list('wend_js_list_crowd_stats', this.address);
    return {
      budget: itemAt(list, 0),
      spent: itemAt(list, 1),
      waiting: itemAt(list, 2),
      searches: itemAt(list, 3),
      shared: itemAt(list, 4),
    };
  }

  draw(pen: Pen<Place>, options?: DrawOptions): void {
    draw(this.map, pen, options, 'wend_draw_crowd', this.address);
  }

  /** @internal */
  protected lastError(): string {
    return this.core.text('wend_crowd_error', this.address);
  }

  /** @internal */
  protected free(address: number): void {
    for (const mover of this.#movers) mover.crowds.delete(this);
    this.members.clear();
    this.core.call('wend_crowd_destroy', address);
  }
}

/** It lasts until it is removed, or its crowd is disposed of. */
export class Unit<Place> {
  readonly #crowd: Crowd<Place>;
  readonly #id: bigint;
  readonly #tag: number;

  /** @internal */
  constructor(crowd: Crowd<Place>, id: bigint, tag: number) {
    this.#crowd = crowd;
    this.#id = id;
    this.#tag = tag;
  }

  /** From then on using it throws. The events of an update may name a unit again after the game has removed it. */
  get removed(): boolean {
    return !this.#crowd.members.has(this.#tag);
  }

  get pose(): Pose<Place> {
    const { core, map, address } = this.#crowd;
    const list = core.list('wend_js_list_pose', address, this.#liveId());
    return {
      position: vectorAt(list, 0),
      velocity: vectorAt(list, 2),
      heading: vectorAt(list, 4),
      place: map.unpack(list, 6),
      activity: itemAt(ACTIVITIES, itemAt(list, 8)),
      partial: list[11] === 1,
      facing: itemAt(DIRECTIONS, itemAt(list, 9)),
      moving: list[10] === 1,
    };
  }

  /** It finds a new path by itself when an edit spoils the one that it has. */
  go(goal: Place): void {
    this.#order('wend_unit_go', this.#crowd.map.pack(goal));
  }

  chase(quarry: Unit<Place>): void {
    if (!(quarry instanceof Unit)) throw mistake('the quarry', 'a unit', quarry);
    if (quarry.#crowd !== this.#crowd) throw new WendError('argument', 'the quarry belongs to another crowd');
    this.#order('wend_unit_chase', quarry.#liveId());
  }

  /** Follows a flow or a flight, which the game keeps up to date. */
  follow(field: Field<Place>): void {
    this.#order('wend_unit_flow', addressOn(this.#crowd.map, field, Field), field);
  }

  stop(): void {
    this.#order('wend_unit_stop');
  }

  /** A held unit keeps its order, but stands still. */
  hold(held: boolean): void {
    this.#crowd.run('wend_unit_hold', this.#liveId(), flag('held', held));
  }

  setSpeed(speed: number): void {
    this.#crowd.run('wend_unit_set_speed', this.#liveId(), number('a speed', speed));
  }

  /** A second call does nothing. */
  remove(): void {
    if (this.removed) return;
    this.#order('wend_unit_remove');
    this.#crowd.members.delete(this.#tag);
  }

  /** Each order lets go of the field of the one before. */
  #order(name: Name, value?: Argument, field?: Field<Place>): void {
    this.#crowd.run(name, this.#liveId(), value);
    this.#crowd.use(this, field);
  }

  /** A crowd that has been disposed of throws an error of its own. */
  #liveId(): bigint {
    if (this.removed && !this.#crowd.disposed) throw new WendError('state', 'this unit has been removed');
    return this.#id;
  }
}
