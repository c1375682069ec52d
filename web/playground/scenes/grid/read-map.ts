// Reads text grids and Moving AI maps, by the letters that the wend command gives them.
import type { Cell } from '../../../lib/index.js';
import { checkSize, TERRAIN, type Layout } from './layout.js';

interface Line {
  number: number;
  text: string;
}

interface Alphabet {
  terrains: Map<string, number>;
  help: string;
}

function alphabet(floors: string, walls: string, digits: string, help: string): Alphabet {
  const terrains = new Map<string, number>();
  for (const letter of floors) terrains.set(letter, TERRAIN.floor);
  for (const letter of walls) terrains.set(letter, TERRAIN.wall);
  for (const digit of digits) terrains.set(digit, Number(digit));
  return { terrains, help };
}

const TEXT = alphabet('.OSE1', '#X@0', '23456789', 'A text map has . for floor, # for walls, 1 to 9 for costs, and S and E');
const MOVING_AI = alphabet('.GS', '@OTW', '', 'A Moving AI map has . G S for floor and @ O T W for walls');
const ADVICE = 'Open it with the wend command, or write it as text with a letter for each cell: . for floor and # for walls';
const IMAGE = /^(.PNG|GIF8|BM.{4}\0|P[1-7]\s|.{6}(JFIF|Exif)|RIFF.{4}WEBP|\uFFFD{3}|(<\?xml[^>]*>\s*)?<svg)/s;

function fail(line: Line | undefined, cause: string): never {
  throw new Error(line ? `line ${line.number}: ${cause}` : cause);
}

function unknown(letter: string): string {
  return Array.from(letter).length > 1 ? `it has words, such as '${letter.slice(0, 20)}', rather than cells` : `'${letter}' is not a cell`;
}

/** Takes the header off `lines`, and checks the height. It gives the width. */
function readHeader(lines: Line[]): number {
  const size = { width: 0, height: 0 };
  for (let line = lines.shift(); line?.text.trim().toLowerCase() !== 'map'; line = lines.shift()) {
    if (!line) fail(undefined, "the file is cut off before the line 'map'");
    const [word = '', value = ''] = line.text.trim().toLowerCase().split(/\s+/);
    if (word === 'width' || word === 'height') {
      if (!/^0*[1-9]\d*$/.test(value)) fail(line, `the ${word} must be a whole number above 0`);
      size[word] = Number(value);
    } else if (word !== 'type') {
      fail(line, `expected 'height', 'width' or 'map', not '${line.text.slice(0, 20)}'`);
    }
  }
  const { width, height } = size;
  if (!width || !height) fail(undefined, `no ${width ? 'height' : 'width'} is stated before 'map'`);
  checkSize('square', width, height);
  if (lines.length < height) fail(lines.at(-1), `the file is cut off after ${lines.length} of its ${height} rows`);
  if (lines.length > height) fail(lines[height], `there are more rows than the stated height of ${height}`);
  return width;
}

/** The open cells that connect to `first`, nearest first. It marks them in `seen`. */
function flood(seen: Uint8Array, width: number, first: number): number[] {
  const area = [first];
  seen[first] = 1;
  for (const at of area) {
    for (const next of [at - width, at + width, at % width ? at - 1 : -1, (at + 1) % width ? at + 1 : -1]) {
      if (seen[next] !== 0) continue;
      seen[next] = 1;
      area.push(next);
    }
  }
  return area;
}

/** Places whichever of the start and the goal is missing far from the other, so that the map shows a path. */
function chooseEnds(terrain: Uint8Array, width: number, start?: number, goal?: number): [number, number] {
  const walls = () => terrain.map((each) => Number(each === TERRAIN.wall));
  const farFrom = (end: number) => {
    const far = flood(walls(), width, end).at(-1) ?? end;
    const other = far !== end ? far : terrain.findIndex((each, at) => each !== TERRAIN.wall && at !== end);
    return other >= 0 ? other : fail(undefined, 'it needs two open cells, for the start and the goal');
  };
  if (start !== undefined) return [start, goal ?? farFrom(start)];
  if (goal !== undefined) return [farFrom(goal), goal];
  const seen = walls();
  let largest: number[] = [];
  for (let first = seen.indexOf(0); first >= 0; first = seen.indexOf(0, first)) {
    const area = flood(seen, width, first);
    if (area.length > largest.length) largest = area;
  }
  return chooseEnds(terrain, width, largest[0] ?? 0);
}

/** Names a format that is not read here, which helps more than the first letter that has no meaning. */
function otherFormat(contents: string): string | undefined {
  const head = contents.slice(0, 20000);
  if (IMAGE.test(head)) return 'it is an image';
  if (/[\0\uFFFD]/.test(contents)) return 'it is a binary file';
  if (/^\s*[<[{]/.test(head)) return 'it is XML or JSON';
  if (/^[^\s#,;]* ?[,;]/m.test(head)) return 'it is a CSV table';
  if (/^\s*version\b/i.test(head)) return 'it is a list of queries';
  return undefined;
}

/** Throws an error that names the line and the cause. */
export function readMap(contents: string): Layout {
  const format = otherFormat(contents);
  if (format) fail(undefined, `${format}, which this page cannot read. ${ADVICE}`);
  const lines = contents.replace(/^\uFEFF/, '').split(/\r\n|\r|\n/)
    .map((text, i) => ({ number: i + 1, text: text.trimEnd() })).filter(({ text }) => text !== '');
  const first = lines[0] ?? fail(undefined, 'it is empty');

  const movingAi = /^\s*(type|height|width)\b/i.test(first.text);
  const { terrains, help } = movingAi ? MOVING_AI : TEXT;
  const spaced = !movingAi && /\S\s/.test(first.text);
  const lettersOf = ({ text }: Line) => (spaced ? text.trim().split(/\s+/) : Array.from(text.trim()));
  const width = movingAi ? readHeader(lines) : lettersOf(first).length;
  // As `wend --hex odd-r` takes them: every other row stands one space to the right.
  const shiftOf = ({ text }: Line) => text.search(/\S/) - first.text.search(/\S/);
  const hex = spaced && lines.length > 1 && lines.every((line, y) => shiftOf(line) === y % 2);
  const kind = hex ? 'hex' : 'square';
  checkSize(kind, width, lines.length);

  const terrain = new Uint8Array(width * lines.length);
  const marks = new Map<string, number>();
  lines.forEach((line, y) => {
    const letters = lettersOf(line);
    letters.forEach((letter, x) => {
      const upper = letter.toUpperCase();
      terrain[y * width + x] = terrains.get(upper) ?? fail(line, `${unknown(letter)}. ${help}`);
      if (!movingAi && (upper === 'S' || upper === 'E') && !marks.has(upper)) marks.set(upper, y * width + x);
    });
    if (letters.length !== width) fail(line, `this row has ${letters.length} cells rather than ${width}`);
    if (!hex && !movingAi && shiftOf(line)) fail(line, 'this row is not indented like the first');
  });

  const [start, goal] = chooseEnds(terrain, width, marks.get('S'), marks.get('E'));
  const cell = (at: number): Cell => ({ x: at % width, y: Math.floor(at / width) });
  return { kind, width, height: lines.length, terrain, start: cell(start), goal: cell(goal) };
}
