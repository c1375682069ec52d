// The scene of painted maps: squares, hexes or a graph, with a search, a field or a crowd on them.
import type { Cell, Vector, Wend } from '../../../lib/index.js';
import { clamp, clampTo, distance } from '../math.js';
import { markerRadius, type Context } from '../pens.js';
import { LAYERS, type Drag, type Layer, type Press, type Report, type Scene, type Values, type View } from '../scene.js';
import { readSettings } from '../values.js';
import { Army } from './army.js';
import { beginStroke, repaint } from './brush.js';
import { describeCell, ROOM_FOR_DECIMALS, ROOM_FOR_NUMBERS } from './costs.js';
import { Ground } from './ground.js';
import { sameCell } from './layout.js';
import { readLayout, writeLayout } from './link.js';
import { drawActors, drawAnswer } from './painter.js';
import { reportOn } from './readout.js';
import { SETTINGS, type Settings } from './settings.js';
import { Solver } from './solver.js';
import { createWorld, positionOf, type World } from './world.js';

type Marker = 'start' | 'goal';

/** The settings that change the question. Any other leaves a search that is being stepped alone. */
const QUESTION = ['show', 'method', 'heuristic', 'moves', 'corners', 'size', 'smooth', 'budget'] as const;

export class GridScene implements Scene {
  readonly #view: View;
  readonly #world: World;
  readonly #ground: Ground;
  readonly #solver: Solver;
  #army: Army | undefined;
  #playing = false;
  /** Whether the map or the question has changed since the last answer. */
  #unsolved = false;
  /** The fraction of a node that the last frame left over. */
  #owed = 0;

  constructor(wend: Wend, view: View, values: Values) {
    this.#view = view;
    this.#world = createWorld(wend, readLayout(values));
    this.#ground = new Ground(this.#world);
    this.#solver = new Solver(this.#world, readSettings(SETTINGS, values));
  }

  get extent(): Vector {
    return this.#world.extent;
  }

  get settings(): Settings {
    return this.#solver.settings;
  }

  get home(): Vector {
    return this.#middleOf(this.#world.layout.start);
  }

  configure(values: Values): void {
    const [before, settings] = [this.settings, readSettings(SETTINGS, values)];
    const changed = (...names: (keyof Settings)[]) => names.some((name) => settings[name] !== before[name]);
    const replaceArmy = this.#army && changed('size', 'moves', 'corners', 'crowd');
    if (replaceArmy) this.#toggleArmy();
    if (changed(...QUESTION)) this.#solver.configure(settings);
    else this.#solver.settings = settings;
    if (replaceArmy) this.#toggleArmy();
    if (changed('numbers') && settings.numbers === 'on' && 1 / this.#view.pixel < ROOM_FOR_NUMBERS)
      this.#view.magnify(1 / (ROOM_FOR_DECIMALS + 1), this.home);
    this.#view.invalidate(...LAYERS);
  }

  save(): Record<string, string> {
    return writeLayout(this.#world.layout);
  }

  restore(values: Values): void {
    repaint(this.#world, readLayout(values));
    this.#solver.bake();
    this.#army?.retarget();
    this.#unsolved = true;
    this.#view.invalidate(...LAYERS);
  }

  press(press: Press): Drag {
    const marker = press.secondary ? undefined : this.#markerAt(press.position, press.slack);
    if (marker) {
      const offset = (this.#world.map.mover.rules.size - 1) / 2;
      return { move: ({ x, y }) => { this.#place(marker, { x: x - offset, y: y - offset }); } };
    }
    // A search that is being watched goes on, and takes the change into account.
    const stroke = beginStroke(this.#world, press, this.#view.pixel, () => {
      this.#unsolved ||= !this.#solver.running;
      this.#view.invalidate('ground', 'answer');
    });
    const end = () => {
      if (this.settings.method !== 'baked') return;
      this.#solver.bake();
      this.#solveSoon();
    };
    return { ...stroke, end };
  }

  grabs(position: Vector, slack: number): boolean {
    return this.#markerAt(position, slack) !== undefined;
  }

  describe(position: Vector): string {
    const cell = this.#world.cellAt(position);
    return cell ? describeCell(this.#solver, cell) : '';
  }

  stepCursor(from: Vector, by: Vector, far: boolean): Vector {
    const { width, height, start } = this.#world.layout;
    const { x, y } = this.#world.cellAt(from) ?? start;
    const along = (at: number, step: number, size: number) => clamp(at + step * (far ? Math.max(5, size >> 4) : 1), 0, size - 1);
    return this.#middleOf({ x: along(x, by.x, width), y: along(y, by.y, height) });
  }

  command(name: string, cursor: Vector): void {
    if (name === 'start' || name === 'goal') this.#place(name, cursor);
    else if (name === 'release') this.#toggleArmy();
    else if (name === 'finish') this.#solveSoon();
    else if (name === 'play' && this.#playing) this.#playing = false;
    else if (this.settings.show === 'path') {
      this.#unsolved = false;
      this.#solver.advance(1);
      this.#playing = name === 'play';
    }
    this.#view.invalidate('answer', 'actors');
  }

  advance(seconds: number): boolean {
    if (this.#unsolved) this.#solver.solve();
    this.#unsolved = false;
    if (this.#playing && this.#solver.running) {
      this.#owed += seconds * 10 ** this.settings.speed;
      if (this.#owed >= 1) this.#solver.advance(Math.floor(this.#owed));
      this.#owed %= 1;
      this.#view.invalidate('answer');
    }
    this.#playing &&= this.#solver.running;
    if (!this.#army?.poses.length) return this.#playing;
    this.#army.update(seconds);
    this.#view.invalidate('actors');
    return true;
  }

  draw(layer: Layer, context: Context): void {
    // A range has greens and blues of its own, and units need a quiet background.
    if (layer === 'ground') {
      context.globalAlpha = this.settings.show === 'range' ? 0.6 : 1;
      this.#ground.draw(context, this.#view);
    } else if (layer === 'answer') {
      context.globalAlpha = this.#army && this.settings.numbers === 'off' ? 0.25 : 1;
      drawAnswer(context, this.#solver, this.#view);
    } else {
      drawActors(context, this.#world, this.#army, this.#view);
    }
  }

  report(): Report {
    return reportOn(this.#solver, this.#army, this.#playing, this.#view.pixel);
  }

  dispose(): void {
    this.#world.map.dispose();
  }

  #middleOf(cell: Cell): Vector {
    return this.#world.map.toWorld(this.#world.placeOf(cell));
  }

  #markerAt(position: Vector, slack: number): Marker | undefined {
    const gap = (marker: Marker) => distance(positionOf(this.#world, this.#world.layout[marker]), position);
    const nearest = gap('start') < gap('goal') ? 'start' : 'goal';
    return gap(nearest) <= markerRadius(this.#view.pixel) + slack ? nearest : undefined;
  }

  #place(marker: Marker, position: Vector): void {
    const { layout } = this.#world;
    const cell = this.#world.cellAt(clampTo(this.extent, position, 0.4));
    if (!cell || sameCell(layout[marker], cell)) return;
    layout[marker] = cell;
    if (marker === 'goal') this.#army?.retarget();
    this.#solveSoon();
  }

  #solveSoon(): void {
    this.#unsolved = true;
    this.#view.invalidate('answer', 'actors');
  }

  #toggleArmy(): void {
    this.#army?.dispose();
    this.#army = this.#army ? undefined : new Army(this.#world, this.settings.crowd);
  }
}
