// The mouse, the wheel and fingers on the board. One pointer acts on the scene; two fingers move the camera.
import type { Vector } from '../../lib/index.js';
import type { Workspace } from '../app/workspace.js';
import { clamp, distance } from '../scenes/math.js';
import { element, onClick } from './dom.js';
import { Gesture } from './gesture.js';
import type { Stage } from './stage.js';

export const ZOOM_STEP = 1.5;
/** In CSS pixels: how far a pointer may miss, and how far a finger moves before it is known not to be half of a pinch. */
const SLACK = { mouse: 2, finger: 10 };
const FINGER_TRAVEL = 8;

function middle(a: Vector, b: Vector): Vector {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

class Pointers {
  readonly #stage: Stage;
  readonly #points = new Map<number, Vector>();
  /** A finger that has landed but has not acted yet. */
  #landing: PointerEvent | undefined;
  /** With pointers down but neither this nor a landing, they move the camera. */
  #gesture: Gesture | undefined;

  constructor(readonly workspace: Workspace) {
    this.#stage = workspace.player.stage;
  }

  down(event: PointerEvent): void {
    if (event.button > 2) return;
    const point = this.#stage.pointOf(event);
    this.#points.set(event.pointerId, point);
    this.#stage.board.setPointerCapture(event.pointerId);
    this.#stage.moveCursor(undefined);
    this.workspace.player.probe(this.#stage.positionAt(point));
    if (this.#points.size > 1) this.#cancel();
    else if (event.button === 1 || element('pan', HTMLButtonElement).ariaPressed === 'true') return;
    else if (event.pointerType === 'touch') this.#landing = event;
    else this.#begin(event);
  }

  move(event: PointerEvent): void {
    const [before, point] = [this.#points.get(event.pointerId), this.#stage.pointOf(event)];
    if (before) this.#points.set(event.pointerId, point);
    if (this.#landing && distance(this.#stage.pointOf(this.#landing), point) >= FINGER_TRAVEL) this.#begin(this.#landing);
    if (this.#gesture) this.#gesture.move(this.#stage.positionAt(point));
    else if (!before) this.#hover(this.#stage.positionAt(point));
    else if (!this.#landing) this.#moveCamera(event.pointerId, before, point);
    this.workspace.player.probe(this.#stage.positionAt(point));
  }

  up(event: PointerEvent): void {
    if (!this.#points.delete(event.pointerId)) return;
    if (event.type === 'pointercancel') this.#cancel();
    if (this.#landing) this.#begin(this.#landing);
    this.#gesture?.end();
    this.#gesture = undefined;
  }

  #begin(event: PointerEvent): void {
    this.#landing = undefined;
    this.#gesture = new Gesture(this.workspace, {
      position: this.#stage.positionAt(this.#stage.pointOf(event)),
      slack: SLACK[event.pointerType === 'touch' ? 'finger' : 'mouse'] * this.#stage.pixel,
      secondary: event.button === 2,
      shift: event.shiftKey,
    });
  }

  #cancel(): void {
    this.#gesture?.cancel();
    this.#gesture = this.#landing = undefined;
  }

  #hover(position: Vector): void {
    this.#stage.board.classList.toggle('grabs', this.workspace.player.scene.grabs(position, SLACK.mouse * this.#stage.pixel));
  }

  #moveCamera(id: number, from: Vector, to: Vector): void {
    const other = [...this.#points].find(([each]) => each !== id)?.[1];
    if (other) this.#stage.transform(distance(to, other) / Math.max(distance(from, other), 1), middle(from, other), middle(to, other));
    else this.#stage.transform(1, from, to);
  }
}

function turnWheel(stage: Stage, event: WheelEvent): void {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  const [x, y] = [event.deltaX * unit, event.deltaY * unit];
  // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
  if (event.shiftKey) stage.pan({ x: x + y, y: 0 });
  else if (Math.abs(x) > Math.abs(y)) stage.pan({ x, y });
  else stage.transform(Math.exp(clamp(-y * (event.ctrlKey ? 0.01 : 0.002), -0.5, 0.5)), stage.pointOf(event));
}

export function listenToPointers(workspace: Workspace): void {
  const { player } = workspace;
  const { stage } = player;
  const { board } = stage;
  const pointers = new Pointers(workspace);
  board.addEventListener('pointerdown', (event) => { pointers.down(event); });
  board.addEventListener('pointermove', (event) => { pointers.move(event); });
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const)
    board.addEventListener(type, (event) => { pointers.up(event); });
  board.addEventListener('pointerleave', ({ pointerType }) => {
    if (pointerType !== 'touch') player.probe(undefined);
  });
  board.addEventListener('wheel', (event) => { turnWheel(stage, event); }, { passive: false });
  board.addEventListener('contextmenu', (event) => { event.preventDefault(); });

  const pan = element('pan', HTMLButtonElement);
  onClick('pan', () => { pan.ariaPressed = String(pan.ariaPressed !== 'true'); });
  element('brushes', HTMLElement).addEventListener('click', () => { pan.ariaPressed = 'false'; });
  onClick('zoom-in', () => { stage.zoom(ZOOM_STEP); });
  onClick('zoom-out', () => { stage.zoom(1 / ZOOM_STEP); });
  onClick('zoom-fit', () => { stage.zoom(0); });
}
