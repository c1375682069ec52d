// The values that cross into the library, checked on the way: WebAssembly would read 1.5 as 1 and
// NaN as 0. Each list of names is in the order of its C enum.

/** A cell of a grid: x is the column and y the row. */
export interface Cell {
  x: number;
  y: number;
}

/** A position or a vector in world units. */
export interface Vector {
  x: number;
  y: number;
}

export const DIRECTIONS = [
  'north', 'northeast', 'east', 'southeast', 'south', 'southwest', 'west', 'northwest', 'none',
] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const STATUSES = [
  'ok', 'found', 'unreachable', 'blocked_start', 'blocked_goal', 'gave_up', 'partial', 'running', 'stale',
] as const;

const CODES = [
  'argument', 'off_map', 'memory', 'limit', 'state', 'file', 'format', 'unsupported', 'not_found', 'blocked',
] as const;
export type ErrorCode = (typeof CODES)[number];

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
] as const;

/** The error for a negative status. A few calls leave no message. */
export function failure(status: number, message = ''): WendError {
  const code = itemAt(CODES, -1 - status);
  const usual: Partial<Record<ErrorCode, string>> = {
    off_map: 'a place is off the map',
    not_found: 'that has been removed',
    memory: 'out of memory',
    state: 'this cannot be called inside an edit',
    unsupported: 'this has no meaning on this kind of map or field',
  };
  const worded = WORDING.reduce((text, [inC, here]) => text.replace(inC, here), message);
  return new WendError(code, worded || (usual[code] ?? 'a value is out of range'));
}

function shown(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (Array.isArray(value)) return 'an array';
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

export function integer(what: string, value: number, least = -(2 ** 31), most = 2 ** 31 - 1): number {
  if (!Number.isInteger(value)) throw mistake(what, 'a whole number', value);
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

/** C's WEND_IMPASSABLE. */
export const IMPASSABLE = 3.4028234663852886e38;

/** A cost from C, with Infinity for what is impassable. */
export function costFromC(cost: number): number {
  return cost >= IMPASSABLE ? Infinity : cost;
}

export function point<T extends Vector>(what: string, value: T | null | undefined): T {
  if (value?.x === undefined) throw mistake(what, 'of the form { x, y }', value);
  return value;
}

export function byte(what: string, value: number): number {
  return integer(what, value, 0, 255);
}

/** The number of a name. Leaving it out means the first. */
export function choice<T extends string>(what: string, names: readonly T[], name: T | undefined): number {
  const index = name === undefined ? 0 : names.indexOf(name);
  if (index < 0) throw new WendError('argument', `${what} must be one of ${names.join(', ')}; not '${name ?? ''}'`);
  return index;
}

export const ORIGIN: Vector = { x: 0, y: 0 };

export function vector(position: Vector): Float64Array {
  const { x, y } = point('a position', position);
  return Float64Array.of(number("a position's x", x), number("a position's y", y), 0);
}

export function vectorAt(numbers: ArrayLike<number>, index = 0): Vector {
  return { x: itemAt(numbers, index), y: itemAt(numbers, index + 1) };
}
