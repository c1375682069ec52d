// The values that cross into the library, checked on the way: WebAssembly would read 1.5 as 1 and
// NaN as 0.
import { ERROR_CODE_NAMES, IMPASSABLE, type ErrorCode } from './generated/names.js';

/** A cell of a grid: x is the column and y the row. */
export interface Cell {
  x: number;
  y: number;
}

/** A cell of a volume: z is up. */
export interface Cell3 extends Cell {
  z: number;
}

/** A position or a vector in world units. It has a z on a map whose `dimensions` are 3. */
export interface Vector {
  x: number;
  y: number;
  z?: number;
}

export interface Vector3 extends Vector {
  z: number;
}

/** A world position on a map with such places. */
export type Position<Place> = Place extends { z: number } ? Vector3 : Vector;

/** All from `min` to `max`, both included. */
export interface Box<Place> {
  min: Place;
  max: Place;
}

/** A call that failed, and left its objects as they were. */
export class WendError extends Error {
  override name = 'WendError';

  constructor(readonly code: ErrorCode, message: string) {
    super(message);
  }
}

/** How the library's messages are put to those who have not seen its C. */
const WORDING = [
  ['WEND_IMPASSABLE', 'Infinity'],
  ['WEND_CORNERS_AVOID', "corners: 'avoid'"],
  ['wend_search_begin', 'begin()'],
  ['call wend_map_end_edit', 'let edit() return'],
  ['WEND_FORMATION_OFFSETS', "formation: 'offsets'"],
  ['WEND_CROWD_FREE', "mode: 'free'"],
  ['next_to', 'nextTo'],
  ['WEND_NEVER', '0 for none'],
] as const;

/** The error for a negative status. A few calls leave no message. */
export function failure(status: number, message = ''): WendError {
  const code = itemAt(ERROR_CODE_NAMES, -1 - status);
  const usual: Partial<Record<ErrorCode, string>> = {
    off_map: 'a place is off the map',
    not_found: 'that has been removed',
    memory: 'out of memory',
    state: 'this cannot be called inside an edit',
    unsupported: 'this has no meaning on this kind of map or field',
  };
  const worded = WORDING.reduce((text, [inC, here]) => text.replaceAll(inC, here), message);
  return new WendError(code, worded || (usual[code] ?? 'a value is out of range'));
}

function shown(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (ArrayBuffer.isView(value) && 'length' in value) return `a ${value.constructor.name} of ${Number(value.length)}`;
  return typeof value === 'object' && value ? 'an object' : String(value);
}

export function mistake(what: string, wanted: string, value: unknown): WendError {
  return new WendError('argument', `${what} must be ${wanted}, not ${shown(value)}`);
}

/** Passes on a status or a count, and throws for an error. */
export function checked(status: number): number {
  if (status < 0) throw failure(status);
  return status;
}

export function itemAt<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`there is no item ${index}`);
  return item;
}

export function integer(what: string, value: unknown, least = -(2 ** 31), most = 2 ** 31 - 1): number {
  if (typeof value !== 'number' || !Number.isInteger(value)) throw mistake(what, 'a whole number', value);
  if (value < least || value > most) throw mistake(what, `from ${least} to ${most}`, value);
  return value;
}

/** For a number that has no default. */
export function number(what: string, value: unknown): number {
  if (typeof value !== 'number' || Number.isNaN(value)) throw mistake(what, 'a number', value);
  return value;
}

/** For a boolean that has no default. */
export function flag(what: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw mistake(what, 'true or false', value);
  return value;
}

/** A limit of nodes, which may be Infinity. */
export function nodeLimit(what: string, value: number): bigint {
  return BigInt(value === Infinity ? Number.MAX_SAFE_INTEGER : integer(what, value, 1, Number.MAX_SAFE_INTEGER));
}

/** The same, as C's options have it. */
export function maxNodesForC(value: number | undefined): number {
  return value === undefined || value === Infinity ? 0 : integer('maxNodes', value, 1, Number.MAX_SAFE_INTEGER);
}

/** Refuses a 0 that C would take for the default. */
export function refuseZero<Options>(options: Options, ...keys: (keyof Options & string)[]): void {
  for (const key of keys) if (options[key] === 0) throw mistake(key, 'above 0, or left out', 0);
}

/** For a range where C takes 0 for none. */
export function rangeForC(range: number | undefined): number | undefined {
  return range === 0 ? Number.MIN_VALUE : range;
}

/** A cost from C, with Infinity for what is impassable. */
export function costFromC(cost: number): number {
  return cost >= IMPASSABLE ? Infinity : cost;
}

export function point<T extends Cell>(what: string, value: T | null | undefined): T {
  if (value?.x === undefined) throw mistake(what, 'of the form { x, y }', value);
  return value;
}

export function byte(what: string, value: unknown): number {
  return integer(what, value, 0, 255);
}

/** The number of a name. Leaving it out means the first. */
export function choice<T extends string>(what: string, names: readonly T[], name: T | undefined): number {
  const index = name === undefined ? 0 : names.indexOf(name);
  if (index < 0) throw new WendError('argument', `${what} must be one of ${names.join(', ')}; not '${name ?? ''}'`);
  return index;
}

/** The same, for a name that has no default. */
export function stated<T extends string>(what: string, names: readonly T[], name: T | undefined): number {
  return choice(what, names, name ?? ('undefined' as T));
}

/** The bits of a set of names. */
export function bitsOf<T extends string>(what: string, names: readonly T[], given: Iterable<T>): number {
  return listOf(what, given).reduce((bits, name) => bits | (1 << choice(what, names, name)), 0);
}

export function listOf<T>(what: string, items: Iterable<T>): T[] {
  if (!(Symbol.iterator in Object(items))) throw mistake(what, 'a list', items);
  return [...items];
}

export function callable<T>(what: string, value: T): T {
  if (typeof value !== 'function') throw mistake(what, 'a function', value);
  return value;
}

/** A cell with whole coordinates. `z` is the height, if the map leaves no choice. */
export function wholeCell(cell: Cell & { z?: number }, z?: number): Cell3 {
  const { x, y } = point('a cell', cell);
  return { x: integer("a cell's x", x), y: integer("a cell's y", y), z: z ?? integer("a cell's z", cell.z) };
}
