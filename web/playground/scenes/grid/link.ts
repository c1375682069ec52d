// A painted map as the values of a link. The cells are runs: a letter for the terrain, then the length of
// the run unless that is 1. Links that people have shared must always open, so this format only grows.
import type { Cell } from '../../../lib/index.js';
import type { Values } from '../scene.js';
import { damaged } from '../values.js';
import { checkSize, KINDS, TERRAIN_COUNT, type Layout } from './layout.js';

const FIRST_LETTER = 'a'.charCodeAt(0);

export function writeLayout(layout: Layout): Record<string, string> {
  const { kind, width, height, terrain, start, goal } = layout;
  let cells = '';
  for (let at = 0, end = 0; at < terrain.length; at = end) {
    while (terrain[end] === terrain[at]) end++;
    cells += String.fromCharCode(FIRST_LETTER + (terrain[at] ?? 0)) + (end - at > 1 ? String(end - at) : '');
  }
  return { kind, map: `${width}x${height}`, start: `${start.x}x${start.y}`, goal: `${goal.x}x${goal.y}`, cells };
}

function readPair(values: Values, name: string): Cell {
  const match = /^(\d{1,6})x(\d{1,6})$/.exec(values.get(name) ?? '');
  if (!match) damaged(name);
  return { x: Number(match[1]), y: Number(match[2]) };
}

function readCells(runs: string, count: number): Uint8Array {
  const terrain = new Uint8Array(count);
  let at = 0;
  for (const [, letter = '', length = ''] of runs.matchAll(/(.)(\d*)/g)) {
    const kind = letter.charCodeAt(0) - FIRST_LETTER;
    if (kind < 0 || kind >= TERRAIN_COUNT) throw new Error(`'${letter}' is not a terrain`);
    const end = at + Number(length || 1);
    terrain.fill(kind, at, end);
    at = end;
  }
  if (at !== count) throw new Error(`it holds ${at} cells rather than ${count}, so it may have been cut short`);
  return terrain;
}

/** Throws an error that says what is wrong with a damaged one. */
export function readLayout(values: Values): Layout {
  const kind = KINDS.find((each) => each === values.get('kind')) ?? damaged('kind');
  const { x: width, y: height } = readPair(values, 'map');
  checkSize(kind, width, height);
  const [start, goal] = [readPair(values, 'start'), readPair(values, 'goal')];
  if ([start, goal].some(({ x, y }) => x >= width || y >= height)) throw new Error('its start or goal is off the map');
  const terrain = readCells(values.get('cells') ?? '', width * height);
  return { kind, width, height, terrain, start, goal };
}
