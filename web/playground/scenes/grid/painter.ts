// Draws a search or a field, and the markers and units over it.
import type { Ink, Pen } from '../../../lib/index.js';
import { COLORS, createSheet, css, disc, drawMarker, drawPath, drawSheet, polygon, stroke, type Context } from '../pens.js';
import type { View } from '../scene.js';
import type { Army } from './army.js';
import { drawCosts, ROOM_FOR_NUMBERS } from './costs.js';
import { ROOM_FOR_SHAPES } from './ground.js';
import type { Answer, Solver } from './solver.js';
import { positionOf, type Place, type World } from './world.js';

const NUMBERED_NODE = 0.7;
/** So few would be lost among small cells, and get dots that are larger than those. */
const FEW_JUMP_POINTS = 2000;
const CELLS_IN_A_BAND = 2 ** 19;

/** Kept for as long as its answer is, so that a large map zooms and pans quickly. */
const sheets = new WeakMap<Answer, OffscreenCanvas>();

function colorOf({ role, color }: Ink<Place>): number {
  if (role === 'open') return 0xf5b021c0;
  return role === 'closed' ? 0x7a63e048 : color;
}

function shapePen(context: Context): Pen<Place> {
  return {
    polygon(points, ink) { polygon(context, points, css(colorOf(ink))); },
    line(from, to, ink) { stroke(context, [from, to], ink.size, css(colorOf(ink))); },
    circle(center, ink) { disc(context, center, ink.size, css(colorOf(ink))); },
  };
}

/** A dot for each node of a search, which leaves the terrain under it in sight. */
function dotPen(context: Context, world: World, scale: number): Pen<Place> {
  const dot = (_: unknown, { place, role }: Ink<Place>) => {
    const center = world.map.mover.toWorld(place);
    if (role === 'open') disc(context, center, 0.27 * scale, '#fff');
    disc(context, center, (role === 'open' ? 0.21 : 0.14) * scale, role === 'open' ? '#f29d0c' : '#6f58d8b0');
  };
  return { polygon: dot, circle: dot };
}

/** A pixel a cell, in bands, since the shapes of a whole large map would take hundreds of megabytes. */
function sheetOf({ world, answer, search, field }: Solver): OffscreenCanvas {
  const { width, height } = world.layout;
  const rows = Math.ceil(CELLS_IN_A_BAND / width);
  const sheet = sheets.get(answer) ?? createSheet(world.layout, (set) => {
    const pen: Pen<Place> = { polygon: (_, ink) => { set(world.cellOf(ink.place), colorOf(ink)); } };
    // Numbers take the place of a flow's arrows, and this pen writes none.
    for (let y = 0; y < height; y += rows)
      (answer.kind === 'path' ? search : field).draw(pen, { numbers: true, view: { min: { x: 0, y }, max: { x: width, y: y + rows } } });
  });
  sheets.set(answer, sheet);
  return sheet;
}

export function drawAnswer(context: Context, solver: Solver, view: View): void {
  const { world, answer, settings } = solver;
  const { pixel, visible } = view;
  const subject = answer.kind === 'path' ? solver.search : solver.field;
  const numbers = settings.numbers === 'on' && 1 / pixel >= ROOM_FOR_NUMBERS;
  const fine = world.layout.kind === 'square' && 1 / pixel < ROOM_FOR_SHAPES;
  if (fine && answer.kind === 'path' && answer.path.method === 'jump' && answer.path.expanded < FEW_JUMP_POINTS) {
    subject.draw(dotPen(context, world, 14 * pixel));
  } else if (fine) {
    drawSheet(context, sheetOf(solver));
  } else {
    const pen = answer.kind === 'path' && !numbers ? dotPen(context, world, 1) : shapePen(context);
    subject.draw(pen, { numbers, nodeSize: numbers ? NUMBERED_NODE : 0.45, view: visible });
  }
  if (answer.kind === 'path') drawPath(context, answer.path.points.map((place) => world.map.mover.toWorld(place)), pixel, !fine);
  if (numbers) drawCosts(context, solver, view);
}

export function drawActors(context: Context, world: World, army: Army | undefined, { pixel }: View): void {
  const radius = Math.max(army?.radius ?? 0, pixel);
  for (const { position, activity } of army?.poses ?? [])
    disc(context, position, radius, activity === 'no_path' || activity === 'stuck' ? COLORS.stuck : COLORS.unit);
  const { size } = world.map.mover.rules;
  for (const [end, letter] of [['start', 'S'], ['goal', 'G']] as const) {
    const cell = world.layout[end];
    context.fillStyle = `${COLORS[end]}50`;
    if (size > 1) context.fillRect(cell.x, cell.y, size, size);
    drawMarker(context, positionOf(world, cell), letter, COLORS[end], pixel);
  }
}
