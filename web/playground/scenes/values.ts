// Reads settings and positions from the form or from a link, and writes positions for a link.
import type { Vector } from '../../lib/index.js';
import { clamp } from './math.js';
import type { Values } from './scene.js';

/** For each setting, its choices with the default first, or its range. */
type Schema = Record<string, readonly string[] | { min: number; max: number; initial: number }>;

export type SettingsOf<S extends Schema> = { -readonly [Name in keyof S]: S[Name] extends readonly string[] ? S[Name][number] : number };

/** What is missing or unknown takes its default. */
export function readSettings<S extends Schema>(schema: S, values: Values): SettingsOf<S> {
  return Object.fromEntries(Object.entries(schema).map(([name, rule]) => {
    const text = values.get(name) ?? '';
    if (!('min' in rule)) return [name, rule.includes(text) ? text : rule[0]];
    const number = Number.parseFloat(text);
    return [name, Number.isFinite(number) ? clamp(number, rule.min, rule.max) : rule.initial];
  })) as SettingsOf<S>;
}

export function damaged(name: string): never {
  throw new Error(`its '${name}' is missing or damaged`);
}

export function writePoints(points: Vector[]): string {
  return points.map(({ x, y }) => `${Number(x.toFixed(2))}x${Number(y.toFixed(2))}`).join('_');
}

/** Reads exactly `count` points that lie within `extent`. */
export function readPoints(text: string, name: string, count: number, extent: Vector): Vector[] {
  const points = text.split('_').map((pair) => {
    const [x = NaN, y = NaN] = /^[\d.]+x[\d.]+$/.test(pair) ? pair.split('x').map(Number) : [];
    return x <= extent.x && y <= extent.y ? { x, y } : damaged(name);
  });
  return points.length === count ? points : damaged(name);
}
