// Field of view: what a viewer sees of a dungeon, and what the guards who patrol it see.
import type { Cell, Crowd, Fov, Grid, Vector, Wend } from '../../../lib/index.js';
import { count, duration, timed } from '../figures.js';
import { beginStroke, repaint } from '../grid/brush.js';
import { cellsOf, sameCell, TERRAIN, terrainAt, type Layout } from '../grid/layout.js';
import { readLayout, writeLayout } from '../grid/link.js';
import { createWorld, type World } from '../grid/world.js';
import { distance } from '../math.js';
import { COLORS, disc, drawMarker, drawUnit, markerRadius, type Context } from '../pens.js';
import type { Drag, Layer, Press, Report, Scene, Values, View } from '../scene.js';
import { damaged, readSettings, type SettingsOf } from '../values.js';
import { dungeon, PATROLS } from './dungeon.js';

const SETTINGS = {
  reach: { min: 2, max: 40, initial: 16 },
  cone: { min: 20, max: 360, initial: 360 },
  facing: { min: 0, max: 360, initial: 0 },
} as const;
const GUARD_SIGHT = { radius: 7, cone: 80 };
const GUARD = '#a463f2';

function layoutFrom(values: Values): Layout {
  const standard = dungeon();
  const layout = values.get('kind') ? readLayout(values) : standard;
  return layout.kind === 'square' && layout.width === standard.width && layout.height === standard.height ? layout : damaged('map');
}

export class SightScene implements Scene {
  settings: SettingsOf<typeof SETTINGS>;
  readonly #view: View;
  readonly #world: World;
  readonly #grid: Grid;
  readonly #fov: Fov;
  readonly #guardFov: Fov;
  readonly #guards: Crowd<Cell>;
  /** How many guards see each cell. */
  readonly #watched: Uint8Array;
  #seen: Cell[] = [];
  #milliseconds = 0;
  #stale = true;

  constructor(wend: Wend, view: View, values: Values) {
    this.#view = view;
    this.settings = readSettings(SETTINGS, values);
    const layout = layoutFrom(values);
    // The guards take their posts on the standard map, since the user may have built on them.
    this.#world = createWorld(wend, dungeon());
    const { grid } = this.#world;
    if (!grid) throw new Error('a field of view needs a grid');
    this.#grid = grid;
    this.#fov = this.#grid.createFov();
    this.#guardFov = this.#grid.createFov();
    this.#watched = new Uint8Array(layout.terrain.length);
    this.#guards = this.#grid.createCrowd({ mode: 'free' });
    for (const [from, to] of PATROLS)
      this.#guards.add(from, { speed: 2.2, radius: 0.4, turnRate: 5 }).go(to, { patrol: true, nearest: true });
    repaint(this.#world, layout);
  }

  get extent(): Vector {
    return this.#world.extent;
  }

  get home(): Vector {
    return this.#grid.toWorld(this.#world.layout.start);
  }

  configure(values: Values): void {
    this.settings = readSettings(SETTINGS, values);
    this.#stale = true;
  }

  save(): Record<string, string> {
    return writeLayout(this.#world.layout);
  }

  restore(values: Values): void {
    repaint(this.#world, layoutFrom(values));
    this.#stale = true;
  }

  press(press: Press): Drag {
    if (!press.secondary && this.grabs(press.position, press.slack)) return { move: (position) => { this.#place(position); } };
    return beginStroke(this.#world, press, this.#view.pixel, () => { this.#stale = true; });
  }

  grabs(position: Vector, slack: number): boolean {
    return distance(position, this.home) <= markerRadius(this.#view.pixel) + slack;
  }

  describe(position: Vector): string {
    const cell = this.#grid.fromWorld(position);
    if (!cell) return '';
    return `${cell.x}, ${cell.y}: ${this.#fov.sees(cell) ? 'in view' : 'hidden'}${this.#isWatched(cell) ? ', and a guard sees it' : ''}`;
  }

  command(_: string, cursor: Vector): void {
    this.#place(cursor);
  }

  advance(seconds: number): boolean {
    if (this.#stale) this.#look();
    this.#guards.update(seconds);
    const viewers = this.#guards.units.map(({ pose }) => ({ ...GUARD_SIGHT, place: pose.place, facing: pose.heading }));
    this.#guardFov.count(viewers, this.#watched);
    this.#view.invalidate('actors');
    return true;
  }

  draw(layer: Layer, context: Context): void {
    if (layer === 'ground') this.#drawDungeon(context);
    if (layer !== 'actors') return;
    const { layout } = this.#world;
    context.fillStyle = `${GUARD}58`;
    context.beginPath();
    for (const cell of cellsOf(layout))
      if (this.#isWatched(cell) && terrainAt(layout, cell) !== TERRAIN.wall) context.rect(cell.x, cell.y, 1, 1);
    context.fill();
    for (const { pose } of this.#guards.units) {
      if (this.#fov.sees(pose.place)) disc(context, pose.position, 0.62, '#fff');
      drawUnit(context, pose.position, pose.heading, 0.5, GUARD);
    }
    drawMarker(context, this.home, 'V', COLORS.start, this.#view.pixel);
  }

  report(): Report {
    const spotted = this.#isWatched(this.#world.layout.start);
    const guards = this.#guards.units.filter(({ pose }) => this.#fov.sees(pose.place)).length;
    return {
      outcome: spotted ? 'A guard sees you' : 'No guard sees you',
      tone: spotted ? 'bad' : 'good',
      figures: [['In view', count(this.#seen.length)], ['Guards seen', count(guards)], ['Time', duration(this.#milliseconds)]],
      method: 'Field of view',
      remark: 'The same walls block sight and movement, so the guards find a way round those that you build.',
      hidden: { facing: this.settings.cone === 360 },
    };
  }

  dispose(): void {
    this.#grid.dispose();
  }

  #isWatched({ x, y }: Cell): boolean {
    return Boolean(this.#watched[y * this.#grid.width + x]);
  }

  #place(position: Vector): void {
    const { layout } = this.#world;
    const cell = this.#grid.mover.snap(position);
    if (!cell || sameCell(cell, layout.start)) return;
    layout.start = layout.goal = cell;
    this.#stale = true;
  }

  #look(): void {
    const { reach: radius, cone, facing: degrees } = this.settings;
    const facing = { x: Math.cos((degrees * Math.PI) / 180), y: Math.sin((degrees * Math.PI) / 180) };
    [, this.#milliseconds] = timed(() => this.#fov.look(this.#world.layout.start, { radius, cone, facing }));
    this.#seen = this.#fov.places();
    this.#stale = false;
    this.#view.invalidate('ground');
  }

  #drawDungeon(context: Context): void {
    const { layout } = this.#world;
    const gap = Math.min(this.#view.pixel, 0.05);
    const tile = (cell: Cell, wall: string, floor: string) => {
      context.fillStyle = terrainAt(layout, cell) === TERRAIN.wall ? wall : floor;
      context.fillRect(cell.x + gap / 2, cell.y + gap / 2, 1 - gap, 1 - gap);
    };
    context.fillStyle = '#141925';
    context.fillRect(0, 0, layout.width, layout.height);
    for (const cell of cellsOf(layout)) tile(cell, '#4a556b', '#1d2433');
    for (const cell of this.#seen) {
      const far = distance(cell, layout.start) / this.settings.reach;
      tile(cell, `hsl(24 38% ${42 - 8 * far}%)`, `hsl(${48 - 10 * far} ${100 - 35 * far}% ${86 - 28 * far}%)`);
    }
  }
}
