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

const CODES = ['argument', 'off_map', 'memory', 'limit', 'state', 'file', 'format', 'unsupported'] as const;
export type ErrorCode = (typeof CODES)[number];

/** A call that failed, and left its objects as they were. */
export class WendError extends Error {
  override name = 'WendError';

  constructor(readonly code: ErrorCode, message: string) {
    super(message);
  }
}

/** The error for a negative status. A few calls leave no message. */
export function failure(status: number, message = ''): WendError {
  const code = itemAt(CODES, -1 - status);
  const usual: Partial<Record<ErrorCode, string>> = {
    off_map: 'a place is off the map',
    memory: 'out of memory',
    state: 'this cannot be called inside an edit',
    unsupported: 'this has no meaning on this kind of map or field',
  };
  return new WendError(code, message || (usual[code] ?? 'a value is out of range'));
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
  if (!Number.isInteger(value)) throw new WendError('argument', `${what} must be a whole number, not ${value}`);
  if (value < least || value > most)
    throw new WendError('argument', `${what} must be from ${least} to ${most}, not ${value}`);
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

export function vector({ x, y }: Vector = { x: 0, y: 0 }): Float64Array {
  return Float64Array.of(x, y, 0);
}

export function vectorAt(numbers: ArrayLike<number>, index = 0): Vector {
  return { x: itemAt(numbers, index), y: itemAt(numbers, index + 1) };
}
