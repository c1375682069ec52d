// What each layer of the picture shows. Contexts are in world units, and `pixel` is the size of a
// CSS pixel in those.
import type { Cell, Field, Ink, Pen, Search, Vector } from '../lib/index.js';
import type { Army } from './army.js';
import { canvasPen, css, disc, drawPixels, groundColor, label, trace, type Context, type Palette } from './pens.js';
import { cellsOf, TERRAIN, terrainAt } from './scene.js';
import type { Solver } from './solver.js';
import { positionOf, type Place, type World } from './world.js';

const PATH = '#e8542f';
const START = '#12875a';
const GOAL = '#c8284f';
/** The CSS pixels that a cell needs for shapes of its own, and for numbers. */
const ROOM_FOR_SHAPES = 9;
const ROOM_FOR_NUMBERS = 17;
const ROOM_FOR_THREE_NUMBERS = 36;
const NUMBERED_NODE = 0.7;
/** So few would be lost among small cells, and get dots that are larger than those. */
const FEW_JUMP_POINTS = 2000;
const CELLS_IN_A_BAND = 2 ** 19;

function drawSquares(context: Context, { scene }: World, pixel: number): void {
  drawPixels(context, scene, (set) => {
    for (const cell of cellsOf(scene)) set(cell, groundColor(terrainAt(scene, cell)));
  });
  if (1 / pixel < ROOM_FOR_SHAPES) return;
  context.fillStyle = '#323c4d12';
  for (let x = 1; x < scene.width; x++) context.fillRect(x - pixel / 2, 0, pixel, scene.height);
  for (let y = 1; y < scene.height; y++) context.fillRect(0, y - pixel / 2, scene.width, pixel);
}

export function drawGround(context: Context, world: World, pixel: number): void {
  if (world.scene.kind === 'square') {
    drawSquares(context, world, pixel);
    return;
  }
  const isWall = (position: Vector) => terrainAt(world.scene, world.cellAt(position) ?? world.scene.start) === TERRAIN.wall;
  world.map.mover.draw({
    line(from, to) {
      context.strokeStyle = isWall(from) || isWall(to) ? '#323c4d12' : '#b3bac4';
      context.lineWidth = 0.045;
      trace(context, [from, to]);
      context.stroke();
    },
    polygon(points, { place }) {
      context.fillStyle = css(groundColor(terrainAt(world.scene, world.cellOf(place))));
      context.strokeStyle = '#323c4d1c';
      context.lineWidth = pixel;
      trace(context, points);
      context.closePath();
      context.fill();
      context.stroke();
    },
    circle(center, { place }) {
      const terrain = terrainAt(world.scene, world.cellOf(place));
      if (terrain !== TERRAIN.floor) disc(context, center, terrain === TERRAIN.wall ? 0.2 : 0.3, css(groundColor(terrain)));
      if (terrain !== TERRAIN.wall) disc(context, center, 0.08, '#8791a0');
    },
  });
}

const answerColor: Palette = ({ role, color }) => {
  if (role === 'open') return 0xf5b021c0;
  return role === 'closed' ? 0x7a63e048 : color;
};

/** A dot for each node of a search, which leaves the terrain under it in sight. */
function dotPen(context: Context, world: World, scale: number): Pen<Place> {
  const dot = (_: unknown, { place, role }: Ink<Place>) => {
    const center = world.map.mover.toWorld(place);
    if (role === 'open') disc(context, center, 0.27 * scale, '#fff');
    disc(context, center, (role === 'open' ? 0.21 : 0.14) * scale, role === 'open' ? '#f29d0c' : '#6f58d8b0');
  };
  return { polygon: dot, circle: dot };
}

/** Of a node's g, h and f, it writes the one that the search goes by, at a size that can be read. */
function totalPen(context: Context, world: World): Pen<Place> {
  return {
    ...canvasPen(context, answerColor),
    text(_, text, { place, color, size }) {
      if (!text.startsWith('f ')) return;
      const f = Number(text.slice(2)).toFixed(0);
      label(context, world.map.mover.toWorld(place), f, size * (f.length < 3 ? 2.1 : 1.75), css(color));
    },
  };
}

function drawPath(context: Context, points: Vector[], pixel: number): void {
  const width = Math.min(Math.max(0.2, 3 * pixel), 6 * pixel);
  for (const [color, scale] of [['#fff', 1.8], [PATH, 1]] as const) {
    context.strokeStyle = color;
    context.lineWidth = width * scale;
    trace(context, points);
    context.stroke();
  }
  if (1 / pixel < ROOM_FOR_SHAPES) return;
  for (const point of points) {
    disc(context, point, width * 1.05, PATH);
    disc(context, point, width * 0.5, '#fff');
  }
}

/** A pixel a cell, in bands, since the shapes of a whole large map would take hundreds of megabytes. */
function drawFinely(context: Context, world: World, subject: Search<Place> | Field<Place>): void {
  const { width, height } = world.scene;
  const rows = Math.ceil(CELLS_IN_A_BAND / width);
  drawPixels(context, world.scene, (set) => {
    const pen: Pen<Place> = { polygon: (_, ink) => { set(world.cellOf(ink.place), answerColor(ink)); } };
    // Numbers take the place of a flow's arrows, and this pen writes none.
    for (let y = 0; y < height; y += rows)
      subject.draw(pen, { numbers: true, view: { min: { x: 0, y }, max: { x: width, y: y + rows } } });
  });
}

/** Which numbers are written: of those that are asked for, as many as there is room for. */
export function numbersFor({ answer, settings, world }: Solver, pixel: number): 'off' | 'cramped' | 'total' | 'all' {
  const room = (world.scene.kind === 'graph' ? NUMBERED_NODE : 1) / pixel;
  if (settings.numbers !== 'on') return 'off';
  if (room < ROOM_FOR_NUMBERS) return 'cramped';
  return answer.kind === 'path' && room < ROOM_FOR_THREE_NUMBERS ? 'total' : 'all';
}

export function drawAnswer(context: Context, solver: Solver, pixel: number): void {
  const { world, answer } = solver;
  const subject = answer.kind === 'path' ? solver.search : solver.field;
  const numbers = numbersFor(solver, pixel);
  const fine = world.scene.kind === 'square' && 1 / pixel < ROOM_FOR_SHAPES;
  if (fine && answer.kind === 'path' && answer.path.method === 'jump' && answer.path.expanded < FEW_JUMP_POINTS) {
    subject.draw(dotPen(context, world, 14 * pixel));
  } else if (fine) {
    drawFinely(context, world, subject);
  } else if (numbers === 'total' || numbers === 'all') {
    const pen = numbers === 'all' ? canvasPen(context, answerColor) : totalPen(context, world);
    subject.draw(pen, { numbers: true, nodeSize: NUMBERED_NODE });
  } else {
    subject.draw(answer.kind === 'path' ? dotPen(context, world, 1) : canvasPen(context, answerColor), { nodeSize: 0.45 });
  }
  if (answer.kind === 'path') drawPath(context, answer.path.points.map((place) => world.map.mover.toWorld(place)), pixel);
}

export function markerRadius(pixel: number): number {
  return Math.min(Math.max(0.55, 10 * pixel), 16 * pixel);
}

function drawMarker(context: Context, world: World, cell: Cell, letter: string, color: string, pixel: number): void {
  const center = positionOf(world, cell);
  const { size } = world.map.mover.rules;
  const radius = markerRadius(pixel);
  context.fillStyle = `${color}50`;
  if (size > 1) context.fillRect(cell.x, cell.y, size, size);
  disc(context, { x: center.x, y: center.y + pixel }, radius + 3 * pixel, '#1c243330');
  disc(context, center, radius + 2 * pixel, '#fff');
  disc(context, center, radius, color);
  label(context, center, letter, radius * 1.2, '#fff', 700);
}

function drawArmy(context: Context, { poses, radius }: Army, pixel: number): void {
  for (const { position, activity } of poses)
    disc(context, position, Math.max(radius, pixel), activity === 'no_path' || activity === 'stuck' ? GOAL : '#2c55c9');
}

export function drawActors(context: Context, world: World, army: Army | undefined, cursor: Cell | undefined, pixel: number): void {
  if (army) drawArmy(context, army, pixel);
  drawMarker(context, world, world.scene.start, 'S', START, pixel);
  drawMarker(context, world, world.scene.goal, 'G', GOAL, pixel);
  if (!cursor) return;
  const { x, y } = world.scene.kind === 'square' ? { x: cursor.x + 0.5, y: cursor.y + 0.5 } : positionOf(world, cursor);
  const half = Math.max(0.5, 4 * pixel);
  for (const [color, width] of [['#fff', 5], ['#2c55c9', 2.5]] as const) {
    context.strokeStyle = color;
    context.lineWidth = width * pixel;
    context.strokeRect(x - half, y - half, 2 * half, 2 * half);
  }
}
