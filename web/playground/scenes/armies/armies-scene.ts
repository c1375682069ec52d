// Two armies that are selected with a box and ordered about in formation.
import type { Box, Crowd, Pose, Unit, Vector, Wend } from '../../../lib/index.js';
import { count, duration, FrameTimer } from '../figures.js';
import { Ground } from '../grid/ground.js';
import { createWorld, type Place, type World } from '../grid/world.js';
import { clampTo, distance } from '../math.js';
import { COLORS, disc, drawUnit, polygon, stroke, type Context } from '../pens.js';
import type { Drag, Layer, Press, Report, Scene, Values, View } from '../scene.js';
import { readSettings, type SettingsOf } from '../values.js';
import { battlefield, campOf, FIELD, FORMATIONS, groupsOf, readOrders, teamOf, UNIT_COUNT, writeOrders, type Order } from './orders.js';

const SETTINGS = { formation: FORMATIONS } as const;
const TEAMS = [{ name: 'Blue', color: COLORS.unit }, { name: 'Gold', color: '#c47f00' }];
const RADIUS = 0.45;
const SPEED = 6;
/** A press that moves fewer CSS pixels than this is a click. */
const CLICK = 6;

function isStuck({ activity }: Pose<Place>): boolean {
  return activity === 'stuck' || activity === 'no_path';
}

function isMarching({ activity }: Pose<Place>): boolean {
  return activity === 'walking' || activity === 'waiting';
}

export class ArmiesScene implements Scene {
  readonly extent = FIELD;
  readonly home = { x: 24, y: 11 };
  settings: SettingsOf<typeof SETTINGS>;
  readonly #view: View;
  readonly #world: World;
  readonly #ground: Ground;
  readonly #crowd: Crowd<Place>;
  /** A unit's tag is its index here, and in the poses and the orders. */
  readonly #units: Unit<Place>[];
  readonly #timer = new FrameTimer();
  #poses: Pose<Place>[] = [];
  readonly #orders: Order[] = [];
  #selected = new Set<number>();
  #box: Box<Vector> | undefined;

  constructor(wend: Wend, view: View, values: Values) {
    this.#view = view;
    this.settings = readSettings(SETTINGS, values);
    this.#world = createWorld(wend, battlefield());
    this.#ground = new Ground(this.#world);
    this.#crowd = this.#world.map.createCrowd({ mode: 'free' });
    this.#units = Array.from({ length: UNIT_COUNT }, (_, tag) =>
      this.#crowd.add(campOf(tag), { tag, team: teamOf(tag), speed: SPEED, radius: RADIUS }));
    this.restore(values);
    this.command('blue');
    this.advance(0);
  }

  get mixed(): string[] {
    return [...this.#selected].some((unit) => this.#orders[unit]?.formation !== this.settings.formation) ? ['formation'] : [];
  }

  /** The selected units take up a new formation where they are bound. */
  configure(values: Values): void {
    this.settings = readSettings(SETTINGS, values);
    for (const [{ position }, units] of groupsOf(this.#orders))
      this.#give({ position, formation: this.settings.formation }, units.filter((unit) => this.#selected.has(unit)));
  }

  save(): Record<string, string> {
    return { orders: writeOrders(this.#orders) };
  }

  restore(values: Values): void {
    const same = (a: Order, b?: Order) => a.formation === b?.formation && distance(a.position, b.position) < 0.01;
    for (const [order, units] of groupsOf(readOrders(values.get('orders')))) {
      const present = this.#orders[units[0] ?? 0];
      if (!same(order, present) || units.some((unit) => this.#orders[unit] !== present)) this.#give(order, units);
    }
    this.#showFormation();
  }

  press({ position: from, slack, secondary, shift }: Press): Drag {
    const kept = shift ? [...this.#selected] : [];
    const before = [...this.#selected];
    const close = () => {
      this.#box = undefined;
      this.#view.invalidate('actors');
    };
    return {
      move: (to) => {
        if (secondary || (!this.#box && distance(from, to) < CLICK * this.#view.pixel)) return;
        this.#box = { min: from, max: to };
        this.#select([...kept, ...this.#crowd.findUnits({ box: this.#box }).map(({ options }) => options.tag)]);
      },
      end: () => {
        const unit = secondary ? undefined : this.#unitAt(from, slack);
        if (this.#box) close();
        else if (unit === undefined) this.#march(from);
        else this.#select([...kept, ...this.#indices((each) => this.#orders[each] === this.#orders[unit])]);
      },
      cancel: () => {
        close();
        this.#select(before);
      },
    };
  }

  grabs(): boolean {
    return false;
  }

  describe(position: Vector): string {
    const unit = this.#unitAt(position, 0);
    if (unit === undefined) return this.#selected.size > 0 ? `Send ${this.#selected.size} units here` : 'Select some units first';
    return `${TEAMS[teamOf(unit)]?.name ?? ''} unit: ${this.#poses[unit]?.activity.replace('_', ' ') ?? ''}`;
  }

  command(name: string): void {
    this.#select(this.#indices((unit) => teamOf(unit) === (name === 'blue' ? 0 : 1)));
  }

  advance(seconds: number): boolean {
    this.#timer.run(() => this.#crowd.update(seconds));
    this.#poses = this.#units.map(({ pose }) => pose);
    this.#view.invalidate('actors');
    return this.#poses.some(({ activity, moving }) => moving || activity !== 'arrived');
  }

  draw(layer: Layer, context: Context): void {
    if (layer === 'ground') this.#ground.draw(context, this.#view);
    if (layer !== 'actors') return;
    const { pixel } = this.#view;
    const colorOf = (unit: number) => TEAMS[teamOf(unit)]?.color ?? '';
    for (const [{ position: { x, y } }, units] of groupsOf(this.#orders)) {
      const marching = units.filter((unit) => this.#poses[unit]?.activity !== 'arrived');
      if (marching.length === 0) continue;
      for (const unit of marching) disc(context, this.#units[unit]?.plan.slot ?? FIELD, 0.16, `${colorOf(unit)}50`);
      disc(context, { x, y }, 0.9, `${colorOf(units[0] ?? 0)}28`);
      stroke(context, [{ x, y }, { x, y: y - 2.2 }], 2 * pixel, COLORS.wall);
      polygon(context, [{ x, y: y - 2.2 }, { x: x + 1.5, y: y - 1.7 }, { x, y: y - 1.2 }], colorOf(units[0] ?? 0));
    }
    for (const unit of this.#selected) disc(context, this.#poses[unit]?.position ?? FIELD, RADIUS + Math.max(0.17, 1.5 * pixel), '#5fe0a0');
    this.#poses.forEach((pose, unit) => {
      drawUnit(context, pose.position, pose.heading, RADIUS, isStuck(pose) ? COLORS.stuck : colorOf(unit));
    });
    if (!this.#box) return;
    const { min, max } = this.#box;
    polygon(context, [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }], '#12875a20', { width: 1.5 * pixel, color: COLORS.start });
  }

  report(): Report {
    const [marching, stuck] = [this.#poses.filter(isMarching).length, this.#poses.filter(isStuck).length];
    const short = this.#poses.filter(({ partial }) => partial).length;
    const atRest = stuck > 0 ? `${stuck} stuck` : short > 0 ? `${short} found no room in formation` : 'In formation';
    return {
      outcome: marching > 0 ? `On the march${stuck > 0 ? `, ${stuck} stuck` : ''}` : atRest,
      tone: marching > 0 ? 'plain' : stuck > 0 ? 'bad' : 'good',
      figures: [['Selected', count(this.#selected.size)], ['Marching', count(marching)], ['Update', duration(this.#timer.milliseconds)]],
      method: 'Group orders',
      remark: 'Each unit gets a slot, keeps pace with the others, and steers round whoever is in its way.',
      notes: { select: this.#selected.size > 0 ? '' : 'No units are selected. Drag a box round some, or pick an army.' },
    };
  }

  dispose(): void {
    this.#world.map.dispose();
  }

  #indices(test: (unit: number) => boolean): number[] {
    return [...this.#units.keys()].filter(test);
  }

  #unitAt(center: Vector, radius: number): number | undefined {
    return this.#crowd.findUnits({ center, radius, limit: 1 })[0]?.options.tag;
  }

  #select(units: number[]): void {
    this.#selected = new Set(units);
    this.#showFormation();
    this.#view.invalidate('actors');
  }

  #showFormation(): void {
    const [first = -1] = this.#selected;
    this.settings = { formation: this.#orders[first]?.formation ?? this.settings.formation };
  }

  #march(to: Vector): void {
    this.#give({ position: clampTo(FIELD, to, 0.5), formation: this.settings.formation }, [...this.#selected]);
  }

  #give(order: Order, units: number[]): void {
    if (units.length === 0) return;
    for (const unit of units) this.#orders[unit] = order;
    const { position, formation } = order;
    this.#crowd.order(this.#units.filter((_, unit) => units.includes(unit)),
      { position: clampTo(FIELD, position, 0.5), formation, keepPace: true, nearest: true });
    this.#view.invalidate('actors');
  }
}
