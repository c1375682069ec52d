// The battlefield and the orders that stand on it, as plain data and as the value of a link.
import type { Vector } from '../../../lib/index.js';
import { make } from '../grid/examples.js';
import { TERRAIN, type Layout } from '../grid/layout.js';
import { damaged, readPoints, writePoints } from '../values.js';

export const FIELD = { x: 60, y: 40 };
export const FORMATIONS = ['box', 'line', 'column', 'wedge'] as const;
export const ARMY_SIZE = 45;
export const UNIT_COUNT = 2 * ARMY_SIZE;

/** The units that hold the same Order object march together. */
export interface Order {
  position: Vector;
  formation: (typeof FORMATIONS)[number];
}

const ROCKS = [[30, 3, 3.2], [31, 36.5, 3], [30, 20, 2.3], [16, 6, 2.2], [45, 34, 2.2]] as const;
const WOODS = [[5, 35, 5.5], [11, 39, 4], [55, 4, 5.5], [48, 1, 4]] as const;

export function battlefield(): Layout {
  return make('square', [FIELD.x, FIELD.y], { x: 0, y: 0 }, { x: 0, y: 0 }, (x, y) => {
    const inside = ([cx, cy, radius]: readonly [number, number, number]) => Math.hypot(x + 0.5 - cx, y + 0.5 - cy) < radius;
    return ROCKS.some(inside) ? TERRAIN.wall : WOODS.some(inside) ? TERRAIN.forest : TERRAIN.floor;
  });
}

export function teamOf(unit: number): number {
  return Math.floor(unit / ARMY_SIZE);
}

/** Where a unit stands when the scene opens. */
export function campOf(unit: number): Vector {
  const [x, y] = [2 + (unit % 5), 12 + Math.floor((unit % ARMY_SIZE) / 5)];
  return teamOf(unit) === 0 ? { x, y } : { x: FIELD.x - 1 - x, y: FIELD.y - 1 - y };
}

/** The units that hold each order. */
export function groupsOf(orders: Order[]): Map<Order, number[]> {
  const groups = new Map<Order, number[]>();
  orders.forEach((order, unit) => groups.set(order, [...groups.get(order) ?? [], unit]));
  return groups;
}

/** Groups are parted by stars, and each is `position_formation_unit-unit-unit`. */
export function writeOrders(orders: Order[]): string {
  return [...groupsOf(orders)]
    .map(([{ position, formation }, units]) => `${writePoints([position])}_${formation}_${units.join('-')}`).join('*');
}

/** An order for each unit. With no text, the armies advance on each other. */
export function readOrders(text: string | null | undefined): Order[] {
  const held = new Map<string, Order>();
  const opening: Order[] = [{ position: { x: 19, y: 18 }, formation: 'box' }, { position: { x: 41, y: 22 }, formation: 'wedge' }];
  for (const group of text ? text.split('*') : []) {
    const [place = '', name, units = ''] = group.split('_');
    const [position = FIELD] = readPoints(place, 'orders', 1, FIELD);
    const order = { position, formation: FORMATIONS.find((each) => each === name) ?? damaged('orders') };
    for (const unit of units.split('-')) held.set(unit, order);
  }
  return Array.from({ length: UNIT_COUNT }, (_, unit) => (text ? held.get(String(unit)) : opening[teamOf(unit)]) ?? damaged('orders'));
}
