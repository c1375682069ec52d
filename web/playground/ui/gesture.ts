// One press of a button, a finger or the space bar on the scene, which becomes one step of undo.
import type { Vector } from '../../lib/index.js';
import type { Workspace } from '../app/workspace.js';
import type { Drag, Press, Scene } from '../scenes/scene.js';
import { chosenBrush } from './form.js';

export class Gesture {
  readonly #workspace: Workspace;
  readonly #scene: Scene;
  readonly #drag: Drag;

  constructor(workspace: Workspace, press: Omit<Press, 'brush'>) {
    this.#workspace = workspace;
    this.#scene = workspace.player.scene;
    this.#drag = this.#scene.press({ ...press, brush: chosenBrush() });
    workspace.player.wake();
  }

  /** Back and Forward can replace the scene in the middle of a drag. */
  get #live(): boolean {
    return this.#scene === this.#workspace.player.scene;
  }

  move(position: Vector): void {
    if (this.#live) this.#drag.move(position);
    this.#workspace.player.wake();
  }

  end(): void {
    if (!this.#live) return;
    this.#drag.end?.();
    this.#workspace.commit();
  }

  cancel(): void {
    if (!this.#live) return;
    this.#drag.cancel?.();
    this.#workspace.revert();
  }
}
