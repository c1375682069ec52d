// A mover's rules, between JavaScript's plain numbers and C's, where 0 means the default.
import { NEVER, type MapType } from './generated/names.js';
import { RULES_KEYS, type RulesStruct, type RulesValues } from './generated/structs.js';
import { optionsCheck } from './options.js';
import { refuseZero } from './values.js';

/** How a kind of unit moves. For `step`, `drop`, `maxClimb` and `maxDescent`, 0 means none. */
export type Rules = RulesValues;

/** The rules that a mover has. Those that do not apply to it, or set no limit, are left out; but `moves` and `diagonal` are then 0. */
export type FilledRules = Rules & Required<Pick<Rules, 'moves' | 'corners' | 'diagonal' | 'size'>>;

const LIMITS = ['step', 'drop', 'maxClimb', 'maxDescent'] as const;

/** @internal */
export const checkRules = optionsCheck(...RULES_KEYS);

/** @internal */
export function rulesForC(rules: Rules, type: MapType, hasFloors = false): Rules {
  refuseZero(rules, 'size', 'height', 'slope', 'bodyHeight');
  // Where these two have no meaning, a mover's rules show them as 0.
  if (type === 'grid' || type === 'hex' || type === 'volume') refuseZero(rules, 'moves');
  if (type === 'grid') refuseZero(rules, 'diagonal');
  if (hasFloors) refuseZero(rules, 'radius');
  const limits = LIMITS.filter((key) => rules[key] === 0).map((key) => [key, NEVER]);
  const unlimited = hasFloors ? [] : (['maxClimb', 'maxDescent'] as const).filter((key) => rules[key] === Infinity).map((key) => [key, 0]);
  return { ...rules, ...Object.fromEntries([...limits, ...unlimited]) as Rules };
}

/** @internal */
export function rulesFromC({ moves, corners, diagonal, size, ...rest }: RulesStruct): FilledRules {
  const others = Object.entries(rest).filter(([, value]) => value).map(([key, value]) => [key, value === NEVER ? 0 : value]);
  return { moves, corners, diagonal, size, ...Object.fromEntries(others) as Rules };
}

/** @internal `old` with those of `changes` that are not undefined. */
export function merged<T extends object>(old: T, changes: T): T {
  return { ...old, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
}
