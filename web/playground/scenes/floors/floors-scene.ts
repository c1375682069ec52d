// Bots on the floors of a 3D level, whose navigation mesh Wend builds from its triangles.
import type { Crowd, Navmesh, Unit, Vector, Vector3, Wend } from '../../../lib/index.js';
import { count, duration, FrameTimer } from '../figures.js';
import { distance, scatter } from '../math.js';
import type { Context } from '../pens.js';
import type { Drag, Layer, Press, Report, Scene, Values, View } from '../scene.js';
import { damaged, readSettings, type SettingsOf } from '../values.js';
import { STOREY_NAMES, storeyAt, triangles } from './level.js';
import { Painter, type Bot } from './painter.js';
import { PICTURE, Projection } from './projection.js';

const SETTINGS = { turn: { min: -180, max: 180, initial: 24 }, routes: ['on', 'off'] } as const;
const BOT_COUNT = 18;
/** A place that every floor connects to. */
const ENTRANCE = { x: 6, y: 6, z: 0 };
/** By the name of the command that calls the bots there. */
const MEETING_PLACES: Partial<Record<string, Vector3>> = {
  ground: { x: 22, y: 13, z: 0 }, first: { x: 22, y: 13, z: 5 }, roof: { x: 5, y: 10, z: 10 },
};
/** A press that moves fewer CSS pixels than this is a click. */
const CLICK = 6;
const DEGREES_A_PIXEL = 0.4;

export class FloorsScene implements Scene {
  readonly extent = PICTURE;
  readonly home = { x: PICTURE.x / 2, y: 18 };
  settings: SettingsOf<typeof SETTINGS>;
  readonly #view: View;
  readonly #mesh: Navmesh<Vector3>;
  readonly #crowd: Crowd<Vector3>;
  readonly #timer = new FrameTimer();
  #bots: Bot[] = [];
  /** With none, the bots roam. */
  #flag: Vector3 | undefined;
  #seed = 0;

  constructor(wend: Wend, view: View, values: Values) {
    this.#view = view;
    this.settings = readSettings(SETTINGS, values);
    this.#mesh = wend.createNavmeshFromTriangles(triangles(), { radius: 0.4 });
    this.#crowd = this.#mesh.createCrowd({ mode: 'free' });
    for (let i = 0; i < BOT_COUNT; i++) this.#crowd.add(this.#somewhere(), { speed: 3.5 + 1.5 * scatter(i, 0, 0) });
    this.restore(values);
  }

  get #projection(): Projection {
    return new Projection(this.settings.turn);
  }

  configure(values: Values): void {
    this.settings = readSettings(SETTINGS, values);
  }

  save(): Record<string, string> {
    return { flag: this.#flag ? [this.#flag.x, this.#flag.y, this.#flag.z].map((each) => each.toFixed(2)).join('x') : '' };
  }

  restore(values: Values): void {
    const text = values.get('flag');
    const [x = NaN, y = NaN, z = NaN] = text?.split('x').map(Number) ?? [];
    if (text && !(Math.hypot(x, y, z) < 100 && this.#mesh.mover.snap({ x, y, z }, 1))) damaged('flag');
    this.#plant(text ? { x, y, z } : undefined);
  }

  press({ position: from }: Press): Drag {
    const before = this.settings.turn;
    let turning = false;
    return {
      move: (to) => {
        turning ||= distance(from, to) >= CLICK * this.#view.pixel;
        const turn = Math.round(before + ((to.x - from.x) / this.#view.pixel) * DEGREES_A_PIXEL);
        if (turning) this.settings.turn = turn - 360 * Math.round(turn / 360);
      },
      end: () => {
        const place = turning ? undefined : this.#placeAt(from);
        if (place) this.#plant(place);
      },
      cancel: () => { this.settings.turn = before; },
    };
  }

  grabs(): boolean {
    return false;
  }

  describe(position: Vector): string {
    const hit = this.#projection.pick(position);
    return hit ? `${hit.surface.kind === 'ramp' ? 'Ramp' : STOREY_NAMES[hit.surface.storey] ?? ''}, ${hit.point.z.toFixed(1)} m up` : '';
  }

  command(name: string): void {
    this.#plant(MEETING_PLACES[name]);
  }

  advance(seconds: number): boolean {
    for (const { type, unit } of this.#timer.run(() => this.#crowd.update(seconds)))
      if (!this.#flag && (type === 'arrived' || type === 'stuck')) this.#roam(unit);
    this.#bots = this.#crowd.units.map((unit) => ({ pose: unit.pose, route: this.settings.routes === 'on' ? unit.route : [] }));
    this.#view.invalidate('actors');
    return !this.#flag || this.#bots.some(({ pose }) => pose.moving || pose.activity !== 'arrived');
  }

  draw(layer: Layer, context: Context): void {
    if (layer === 'actors') new Painter(context, this.#projection, this.#view.pixel).draw(this.#bots, this.#flag);
  }

  report(): Report {
    const arrived = this.#bots.filter(({ pose }) => pose.activity === 'arrived').length;
    const gathered = this.#flag && arrived === BOT_COUNT;
    const byStorey = STOREY_NAMES.map((_, storey) => this.#bots.filter(({ pose }) => storeyAt(pose.position) === storey).length);
    return {
      outcome: gathered ? 'All at the flag' : this.#flag ? 'Going to the flag' : 'Roaming',
      tone: gathered ? 'good' : 'plain',
      figures: [
        ['By floor', byStorey.join(' · ')], ['Arrived', this.#flag ? count(arrived) : '–'], ['Update', duration(this.#timer.milliseconds)],
      ],
      method: 'Floors above floors',
      remark: "Wend is given only the level's triangles, and finds where a bot can walk.",
      commands: { roam: { disabled: !this.#flag } },
    };
  }

  dispose(): void {
    this.#mesh.dispose();
  }

  /** The nearest place that bots can get to, which is never the inside or the top of a crate. */
  #placeAt(position: Vector): Vector3 | undefined {
    const hit = this.#projection.pick(position);
    const place = hit && this.#mesh.mover.snap(hit.point);
    return place && this.#mesh.find(ENTRANCE, place, { nearest: true }).points.at(-1);
  }

  #somewhere(): Vector3 {
    return this.#mesh.findRandom(ENTRANCE, { seed: ++this.#seed }) ?? ENTRANCE;
  }

  #roam(unit: Unit<Vector3>): void {
    unit.go(this.#somewhere());
  }

  #plant(flag: Vector3 | undefined): void {
    this.#flag = flag;
    if (flag) this.#crowd.order(this.#crowd.units, { position: flag, nearest: true });
    else for (const unit of this.#crowd.units) this.#roam(unit);
  }
}
