// Orders for a crowd's units, and filters that pick units out.
import type { Allocation } from './allocation.js';
import type { Crowd } from './crowd.js';
import type { OrderKind } from './generated/names.js';
import { ORDER_KEYS, SIZE, writeOrder, writeUnitFilter, type OrderValues } from './generated/structs.js';
import { Mover } from './mover.js';
import { optionsCheck } from './options.js';
import { Overlay } from './overlay.js';
import { addressOn } from './resource.js';
import type { Unit } from './unit.js';
import { integer, listOf, mistake, rangeForC, refuseZero, WendError, type Box, type Position, type Vector } from './values.js';

/** Lengths are in world units. */
export interface OrderOptions<Place> extends Omit<OrderValues, 'kind' | 'position'> {
  /** With `within`: also have a line of sight to the goal, by this mover's rules. */
  sight?: Mover<Place>;
  /** The units plan with this, and again when it changes. */
  overlay?: Overlay<Place>;
  /** A formation of the game's own: a slot for each unit, `x` to the right of the goal and `y` ahead. */
  offsets?: readonly Vector[];
}

/** It has one of `to`, `position`, `chase`, `path` and `stop`. */
export interface Order<Place> extends OrderOptions<Place> {
  to?: Place;
  /** A world position. A unit among tiles goes to the place that holds it, and among floors to the one under it. */
  position?: Position<Place>;
  chase?: Unit<Place>;
  /** Points to pass in turn, by the shortest way between them. */
  path?: readonly Place[];
  /** With `standGround` or `facing`, the unit arrives where it is, and does not become idle. */
  stop?: true;
}

export interface UnitFilter<Place> {
  /** The units come in the order of their distance from here. The default is the middle of `box`, or the world's zero. */
  center?: Position<Place>;
  /** Only those whose bodies come this near to `center`. With 0, those that cover it. */
  radius?: number;
  /** Only those whose middles lie between two corners, in either order. */
  box?: Box<Position<Place>>;
  teams?: Iterable<number>;
  layers?: Iterable<number>;
  /** A unit to leave out, such as the one that asks. */
  except?: Unit<Place>;
  /** At most this many, so 1 gives the nearest. */
  limit?: number;
}

const TARGETS = { to: 'place', position: 'position', chase: 'unit', path: 'path', stop: 'stop' } as const;

/** @internal */
export const checkOrder = optionsCheck(...Object.keys(TARGETS), ...ORDER_KEYS, 'sight', 'overlay', 'offsets');
/** @internal */
export const checkFilter = optionsCheck('center', 'radius', 'box', 'teams', 'layers', 'except', 'limit');

function kindOf<Place>(order: Order<Place>): OrderKind {
  const [target, another] = (Object.keys(TARGETS) as (keyof typeof TARGETS)[]).filter((key) => order[key] !== undefined);
  if (!target || another) throw new WendError('argument', `an order has exactly one of ${Object.keys(TARGETS).join(', ')}`);
  return TARGETS[target];
}

/** @internal Adds what the order refers to to `needs`. */
export function packOrder<Place>(crowd: Crowd<Place>, given: Order<Place>, unitCount: number, needs: Allocation[]): number {
  const [{ map, memory }, order] = [crowd, checkOrder(given)];
  const { to, position, chase, path = [], offsets, formation = offsets && 'offsets' } = order;
  refuseZero(order, 'abreast', 'spacing');
  if (formation === 'offsets' && offsets?.length !== unitCount) throw mistake('offsets', `a list of ${unitCount}`, offsets);
  const [points, pointCount] = map.packAll(listOf('path', path));
  const within = rangeForC(order.within);
  return writeOrder(memory, { ...order, kind: kindOf(order), formation, within, position: position && map.vectorOf(position) }, {
    place: to === undefined ? undefined : map.cellOf(to),
    unit: chase === undefined ? undefined : crowd.member(chase, 'the quarry').id,
    points: pointCount && points,
    pointCount,
    sight: addressOn(map, order.sight, Mover, needs),
    overlay: addressOn(map, order.overlay, Overlay, needs),
    offsets: offsets && memory.structs(offsets, SIZE.vec, (offset, at) => { memory.putVector(at, 'an offset', offset); }),
  });
}

/** @internal It is 0 for a filter that no unit can pass, which C would take for one that all do. */
export function packFilter<Place>(crowd: Crowd<Place>, filter: UnitFilter<Place>): number {
  const { map } = crowd;
  const { center, radius, box, except } = filter;
  const teams = filter.teams === undefined ? undefined : listOf('teams', filter.teams)
    .reduce((bits, team) => bits | (1n << BigInt(integer('a team', team, 0, 63))), 0n);
  const layers = filter.layers === undefined ? undefined : listOf('layers', filter.layers)
    .reduce((bits, layer) => bits | (1 << integer('a layer', layer, 0, 7)), 0);
  if (teams === 0n || layers === 0) return 0;
  const [a, b] = box ? [map.vectorOf(box.min), map.vectorOf(box.max)] : [];
  return writeUnitFilter(crowd.memory, {
    center: center ? map.vectorOf(center) : a && b && { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, z: (a.z + b.z) / 2 },
    radius: radius === Infinity ? 0 : rangeForC(radius),
    corners: a && b && [a, b],
  }, { teams, layers, hasBox: box !== undefined, except: except && crowd.member(except, 'except').id });
}
