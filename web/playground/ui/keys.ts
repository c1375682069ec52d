// The keyboard. On the board, the arrows move a cursor and the space bar is its button, which suits every scene.
import type { Vector } from '../../lib/index.js';
import type { Workspace } from '../app/workspace.js';
import { clampTo } from '../scenes/math.js';
import { all, setText } from './dom.js';
import { brushes } from './form.js';
import { Gesture } from './gesture.js';
import { ZOOM_STEP } from './pointers.js';

const ARROWS: Partial<Record<string, Vector>> = {
  ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 },
};
const ZOOMS: Partial<Record<string, number>> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, 0: 0 };
/** In CSS pixels. */
const PAN_STEP = 60;

class BoardKeys {
  #gesture: Gesture | undefined;

  constructor(readonly workspace: Workspace) {}

  get #cursor(): Vector {
    const { stage, scene } = this.workspace.player;
    return stage.cursor ?? scene.home;
  }

  /** Returns whether the key has a meaning. */
  down({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const { stage, scene } = this.workspace.player;
    const arrow = ARROWS[key];
    const brush = brushes()[Number.parseInt(key) - 1];
    // The help for each scene names its keys and their commands.
    const command = all('#keys [data-scenes]:not([hidden]) [data-does]').find(({ textContent }) => textContent === key.toUpperCase());
    if (arrow && ctrlKey) stage.pan({ x: arrow.x * PAN_STEP, y: arrow.y * PAN_STEP });
    else if (ctrlKey || metaKey || altKey) return false;
    else if (arrow) this.#step(arrow, shiftKey);
    else if (key === ' ' || key === 'Enter') this.#press(shiftKey);
    else if (brush) brush.checked = true;
    else if (command) {
      scene.command?.(command.dataset.does ?? '', this.#cursor);
      this.workspace.commit();
    } else return false;
    return true;
  }

  lift(): void {
    this.#gesture?.end();
    this.#gesture = undefined;
  }

  point(position = this.#cursor): void {
    const { player } = this.workspace;
    player.stage.moveCursor(position);
    player.probe(position);
    setText('spoken', player.scene.describe(position));
  }

  #press(shift: boolean): void {
    this.point();
    this.#gesture ??= new Gesture(this.workspace, { position: this.#cursor, slack: 0, secondary: false, shift });
  }

  #step(by: Vector, far: boolean): void {
    const { scene } = this.workspace.player;
    const [from, length] = [this.#cursor, far ? 5 : 1];
    this.point(scene.stepCursor?.(from, by, far) ?? clampTo(scene.extent, { x: from.x + by.x * length, y: from.y + by.y * length }));
    this.#gesture?.move(this.#cursor);
  }
}

/** Undo, redo and zoom work wherever the focus is. */
function pageKey(workspace: Workspace, { key, shiftKey, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  const [letter, zoom] = [key.toLowerCase(), ZOOMS[key]];
  if (altKey) return false;
  if (ctrlKey || metaKey) {
    if (letter !== 'z' && letter !== 'y') return false;
    workspace.commit();
    workspace.step(letter === 'y' || shiftKey ? 'redo' : 'undo');
    return true;
  }
  if (zoom === undefined || target instanceof HTMLSelectElement) return false;
  workspace.player.stage.zoom(zoom);
  return true;
}

export function listenToKeys(workspace: Workspace): void {
  const { player } = workspace;
  const { board } = player.stage;
  const keys = new BoardKeys(workspace);
  addEventListener('keydown', (event) => {
    if (pageKey(workspace, event) || (event.target === board && keys.down(event))) event.preventDefault();
  });
  board.addEventListener('keyup', ({ key }) => {
    if (key === ' ' || key === 'Enter') keys.lift();
  });
  board.addEventListener('focus', () => {
    if (board.matches(':focus-visible')) keys.point();
  });
  board.addEventListener('blur', () => {
    keys.lift();
    player.stage.moveCursor(undefined);
  });
}
