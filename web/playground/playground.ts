// The state of the page: it takes the user's changes, and redraws what they touch in the next frame.
import type { Cell, Wend } from '../lib/index.js';
import { Army } from './army.js';
import { element, setText } from './dom.js';
import { drawActors, drawAnswer, drawGround, numbersFor } from './painter.js';
import { showAnswer, showArmy } from './readout.js';
import { sameCell, terrainAt, type Scene, type Settings } from './scene.js';
import { Solver } from './solver.js';
import { LAYERS, Stage, type Layer } from './stage.js';
import { createWorld, type World } from './world.js';

export type Marker = 'start' | 'goal';

/** After a slow frame the units fall behind the clock, since catching up would slow the next one too. */
const LONGEST_FRAME = 1 / 55;

export class Playground {
  readonly stage = new Stage(() => { this.#redraw(...LAYERS); });
  readonly #wend: Wend;
  readonly #dirty = new Set<Layer>();
  #solver: Solver;
  #army: Army | undefined;
  #cursor: Cell | undefined;
  #playing = false;
  /** Whether the map or the question has changed since the last answer. */
  #unsolved = false;
  /** The fraction of a node that the last frame left over. */
  #owed = 0;
  /** When the next frame was asked for, if it has been. */
  #askedAt: number | undefined;

  constructor(wend: Wend, scene: Scene, settings: Settings) {
    this.#wend = wend;
    this.#solver = new Solver(createWorld(wend, scene), settings);
    this.stage.fit(this.world.extent);
  }

  get world(): World {
    return this.#solver.world;
  }

  get settings(): Settings {
    return this.#solver.settings;
  }

  open(scene: Scene, settings: Settings): void {
    const solver = new Solver(createWorld(this.#wend, scene), settings);
    this.world.map.dispose();
    this.#solver = solver;
    this.#army = this.#cursor = undefined;
    this.stage.fit(this.world.extent);
    this.#redraw(...LAYERS);
  }

  configure(settings: Settings): void {
    const muster = this.#army && (['size', 'corners', 'crowd'] as const).some((name) => settings[name] !== this.settings[name]);
    if (muster) this.#recall();
    this.#solver.configure(settings);
    if (muster) this.toggleArmy();
    this.#redraw('answer', 'actors');
  }

  /** A search that is being watched goes on, and takes the change into account. */
  paint(cells: Cell[], terrain: number): void {
    const { scene, map } = this.world;
    const changed = cells.filter((cell) =>
      terrainAt(scene, cell) !== terrain && !sameCell(cell, scene.start) && !sameCell(cell, scene.goal));
    if (changed.length === 0) return;
    map.edit(() => {
      for (const cell of changed) this.world.paint(cell, terrain);
    });
    this.#unsolved ||= !this.#solver.running;
    this.#redraw('ground', 'answer');
  }

  /** Ends a stroke of the brush. */
  settle(): void {
    if (this.settings.method !== 'baked') return;
    this.#solver.bake();
    this.finish();
  }

  move(marker: Marker, cell: Cell): void {
    if (sameCell(this.world.scene[marker], cell)) return;
    this.world.scene[marker] = cell;
    if (marker === 'goal') this.#army?.retarget();
    this.finish();
    this.#redraw('actors');
  }

  /** Shows or hides the keyboard's cursor. */
  point(cell: Cell | undefined): void {
    this.#cursor = cell;
    this.#redraw('actors');
  }

  togglePlay(): void {
    const play = !this.#playing;
    if (play) this.step();
    this.#playing = play;
    this.#redraw('answer');
  }

  step(): void {
    if (this.settings.show !== 'path') return;
    this.#playing = this.#unsolved = false;
    this.#solver.advance(1);
    this.#redraw('answer');
  }

  finish(): void {
    this.#unsolved = true;
    this.#redraw('answer');
  }

  toggleArmy(): void {
    if (this.#army) this.#recall();
    else this.#army = new Army(this.world, this.settings.crowd);
    this.#redraw('answer', 'actors');
  }

  #recall(): void {
    this.#army?.dispose();
    this.#army = undefined;
  }

  #redraw(...layers: Layer[]): void {
    for (const layer of layers) this.#dirty.add(layer);
    this.#askForFrame(performance.now());
  }

  #askForFrame(now: number): void {
    if (this.#askedAt !== undefined) return;
    this.#askedAt = now;
    requestAnimationFrame((then) => {
      this.#askedAt = undefined;
      this.#advance(Math.min(Math.max(then - now, 0) / 1000, LONGEST_FRAME));
      this.#draw();
      if (this.#playing || this.#army?.poses.length) this.#askForFrame(then);
    });
  }

  #advance(seconds: number): void {
    if (this.#unsolved) this.#solver.solve();
    this.#unsolved = false;
    if (this.#playing && this.#solver.running) {
      // The slider is the logarithm of the nodes a second.
      this.#owed += seconds * 10 ** element('speed', HTMLInputElement).valueAsNumber;
      if (this.#owed >= 1) this.#solver.advance(Math.floor(this.#owed));
      this.#owed %= 1;
      this.#dirty.add('answer');
    }
    this.#playing &&= this.#solver.running;
    if (this.#army) {
      this.#army.update(seconds);
      this.#dirty.add('actors');
    }
  }

  #draw(): void {
    const { stage, world } = this;
    if (this.#dirty.has('ground')) drawGround(stage.begin('ground'), world, stage.pixel);
    if (this.#dirty.has('answer')) {
      drawAnswer(stage.begin('answer'), this.#solver, stage.pixel);
      showAnswer(this.#solver, numbersFor(this.#solver, stage.pixel));
    }
    if (this.#dirty.has('actors')) drawActors(stage.begin('actors'), world, this.#army, this.#cursor, stage.pixel);
    this.#dirty.clear();
    showArmy(this.#army);
    stage.board.classList.toggle('marching', this.#army !== undefined);
    setText('play', this.#playing ? 'Pause' : this.#solver.running ? 'Go on' : 'Watch');
    element('finish', HTMLButtonElement).disabled = !this.#solver.running;
  }
}
