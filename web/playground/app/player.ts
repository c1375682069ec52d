// Runs the scene that is on screen: advances it, draws it and reports on it, for as long as anything changes.
import type { Vector, Wend } from '../../lib/index.js';
import type { Scene } from '../scenes/scene.js';
import { setText } from '../ui/dom.js';
import { writeForm } from '../ui/form.js';
import { showReport, showScene } from '../ui/panel.js';
import { Stage } from '../ui/stage.js';
import { SCENES, sceneOf } from './catalog.js';

/** After a slow frame the units fall behind the clock, since catching up would slow the next one too. */
const LONGEST_FRAME = 1 / 30;

export class Player {
  readonly stage = new Stage(() => { this.wake(); });
  readonly #wend: Wend;
  #scene: Scene | undefined;
  /** The position whose value is shown. */
  #probe: Vector | undefined;
  #awake = false;

  constructor(wend: Wend) {
    this.#wend = wend;
  }

  get scene(): Scene {
    if (!this.#scene) throw new Error('no scene is open');
    return this.#scene;
  }

  /** A damaged text throws, and leaves the present scene as it is. */
  open(text: string): void {
    const name = sceneOf(text);
    const scene = new SCENES[name].create(this.#wend, this.stage, new URLSearchParams(text));
    this.#scene?.dispose();
    this.#scene = scene;
    this.#probe = undefined;
    showScene(name);
    writeForm(scene);
    this.stage.show(scene.extent);
  }

  probe(position: Vector | undefined): void {
    this.#probe = position;
    this.wake();
  }

  wake(since = performance.now()): void {
    if (this.#awake) return;
    this.#awake = true;
    requestAnimationFrame((now) => {
      let moving: boolean;
      try {
        moving = this.#frame(Math.min(Math.max(now - since, 0) / 1000, LONGEST_FRAME));
      } finally {
        this.#awake = false;
      }
      if (moving) this.wake(now);
    });
  }

  #frame(seconds: number): boolean {
    const scene = this.#scene;
    if (!scene) return false;
    const moving = scene.advance(seconds);
    this.stage.draw((layer, context) => { scene.draw(layer, context); });
    showReport(scene.report());
    setText('probe', this.#probe && this.stage.holds(this.#probe) ? scene.describe(this.#probe) : '');
    return moving;
  }
}
