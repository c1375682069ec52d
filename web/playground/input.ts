// Painting and dragging on the board, by mouse, finger or keyboard.
import type { Cell, Vector } from '../lib/index.js';
import { element, setText } from './dom.js';
import { markerRadius } from './painter.js';
import type { Marker, Playground } from './playground.js';
import { TERRAIN, terrainAt, terrainCost } from './scene.js';
import { positionOf } from './world.js';

/** A terrain to paint, or a marker to move. */
type Tool = number | Marker;

const MARKER_KEYS: Partial<Record<string, Marker>> = { s: 'start', g: 'goal' };
const ARROWS: Partial<Record<string, Cell>> = {
  ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 },
};
/** In CSS pixels: the least width of a stroke, and how far a finger may miss a marker. */
const BRUSH_WIDTH = 8;
const FINGER_SLACK = 10;

function brushes(): HTMLInputElement[] {
  return [...element('brushes', HTMLElement).querySelectorAll('input')];
}

/** The chosen brush. Begun on its own terrain, it rubs that out. */
function brushAt(playground: Playground, cell: Cell | undefined): number {
  const terrain = TERRAIN[(brushes().find(({ checked }) => checked)?.value ?? 'wall') as keyof typeof TERRAIN];
  return cell && terrainAt(playground.world.scene, cell) === terrain ? TERRAIN.floor : terrain;
}

function markerAt({ world, stage }: Playground, position: Vector, slack: number): Marker | undefined {
  const gap = (marker: Marker) => {
    const { x, y } = positionOf(world, world.scene[marker]);
    return Math.hypot(x - position.x, y - position.y);
  };
  const nearest = gap('start') < gap('goal') ? 'start' : 'goal';
  return gap(nearest) <= markerRadius(stage.pixel) + slack * stage.pixel ? nearest : undefined;
}

/** The cells that the brush crosses, with no gap however fast it moves. */
function stroke({ world, stage }: Playground, from: Vector, to: Vector): Cell[] {
  const reach = world.scene.kind === 'square' ? Math.min(Math.round((BRUSH_WIDTH * stage.pixel - 1) / 2), 8) : 0;
  const steps = Math.max(Math.ceil((3 * Math.hypot(to.x - from.x, to.y - from.y)) / (reach + 1)), 1);
  const cells = new Map<number, Cell>();
  for (let i = 0; i <= steps; i++) {
    const [x, y] = [from.x + ((to.x - from.x) * i) / steps, from.y + ((to.y - from.y) * i) / steps];
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const cell = world.cellAt({ x: x + dx, y: y + dy });
        if (cell) cells.set(cell.y * world.scene.width + cell.x, cell);
      }
    }
  }
  return [...cells.values()];
}

export function listenToPointers(playground: Playground): void {
  const { stage } = playground;
  const { board } = stage;
  const drags = new Map<number, { tool: Tool; last: Vector }>();
  const drag = (event: PointerEvent) => {
    const position = stage.locate(event);
    const held = drags.get(event.pointerId);
    if (!held) {
      board.style.cursor = markerAt(playground, position, 2) ? 'grab' : '';
    } else if (typeof held.tool === 'number') {
      playground.paint(stroke(playground, held.last, position), held.tool);
      held.last = position;
    } else {
      const offset = (playground.world.map.mover.rules.size - 1) / 2;
      const cell = playground.world.cellAt({ x: position.x - offset, y: position.y - offset });
      if (cell) playground.move(held.tool, cell);
    }
  };

  board.addEventListener('pointerdown', (event) => {
    const last = stage.locate(event);
    const marker = markerAt(playground, last, event.pointerType === 'touch' ? FINGER_SLACK : 2);
    const tool = event.button === 2 ? TERRAIN.floor : (marker ?? brushAt(playground, playground.world.cellAt(last)));
    drags.set(event.pointerId, { tool, last });
    board.setPointerCapture(event.pointerId);
    playground.point(undefined);
    if (typeof tool === 'number') drag(event);
  });
  board.addEventListener('pointermove', drag);
  board.addEventListener('lostpointercapture', ({ pointerId }) => {
    drags.delete(pointerId);
    playground.settle();
  });
  board.addEventListener('contextmenu', (event) => { event.preventDefault(); });
}

export function listenToKeys(playground: Playground): void {
  const { board } = playground.stage;
  let cursor: Cell | undefined;
  /** The terrain that the arrows paint, while the space bar is down. */
  let held: number | undefined;

  const moveCursor = (by: Cell, far: boolean): Cell => {
    const { scene } = playground.world;
    const { x, y } = cursor ?? scene.start;
    const along = (at: number, step: number, size: number) =>
      Math.min(Math.max(at + step * (far ? Math.max(5, size >> 4) : 1), 0), size - 1);
    cursor = { x: along(x, by.x, scene.width), y: along(y, by.y, scene.height) };
    playground.point(cursor);
    const cost = terrainCost(terrainAt(scene, cursor));
    setText('cursor', `${cursor.x}, ${cursor.y}: ${cost === Infinity ? 'wall' : `costs ${cost}`}`);
    return cursor;
  };
  const here = () => moveCursor({ x: 0, y: 0 }, false);
  const lift = () => {
    if (held !== undefined) playground.settle();
    held = undefined;
  };

  board.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const arrow = ARROWS[event.key];
    const marker = MARKER_KEYS[key];
    const brush = brushes()[Number.parseInt(key) - 1];
    if (arrow) {
      const cell = moveCursor(arrow, event.shiftKey && held === undefined);
      if (held !== undefined) playground.paint([cell], held);
    } else if (key === ' ') {
      playground.paint([here()], (held ??= brushAt(playground, here())));
    } else if (marker) playground.move(marker, here());
    else if (brush) brush.checked = true;
    else if (key === 'w') playground.togglePlay();
    else if (key === 'n') playground.step();
    else if (key === 'u') playground.toggleArmy();
    else return;
    event.preventDefault();
  });
  board.addEventListener('keyup', ({ key }) => {
    if (key === ' ') lift();
  });
  board.addEventListener('focus', () => {
    if (board.matches(':focus-visible')) here();
  });
  board.addEventListener('blur', () => {
    lift();
    playground.point(undefined);
  });
}
