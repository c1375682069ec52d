// The options of queries, and how they are handed to C.
import { Allocation } from './allocation.js';
import { QUERY_KEYS, writeQuery, type QueryValues } from './generated/structs.js';
import type { WendMap } from './map.js';
import { Mover } from './mover.js';
import { optionsCheck } from './options.js';
import { BLOCKED, createOverlay, ENDS_MOVE, NO_STOP, Overlay } from './overlay.js';
import { addressOn } from './resource.js';
import { checked, choice, listOf, maxNodesForC, number, rangeForC, refuseZero, WendError } from './values.js';

const METHODS = ['auto', 'astar', 'jump'] as const;

/** @internal */
export const checkQuery = optionsCheck('mover', 'maxCost', 'sight', 'priority', 'overlay', 'blocked', 'noStop', 'endsMove', ...QUERY_KEYS);

export interface QueryOptions<Place> {
  /** The default is the map's own. */
  mover?: Mover<Place>;
  /** Walls for this query only, such as enemies. */
  blocked?: Iterable<Place>;
  /** Places that may be crossed but not ended on, such as allies. */
  noStop?: Iterable<Place>;
  /** Places that end a move: zones of control. */
  endsMove?: Iterable<Place>;
  /** Marks and costs that are kept from one query to the next, in place of those three lists. */
  overlay?: Overlay<Place>;
}

export interface Limits {
  /** Give up rather than expand more nodes. It is at least 1, and by default there is no limit but a callback map's own. */
  maxNodes?: number;
  /** Give up rather than find a more expensive path. By default there is no limit. */
  maxCost?: number;
}

export type PathOptions = Pick<QueryValues, 'everyCell' | 'smooth'>;

export interface FindOptions<Place> extends QueryOptions<Place>, Limits, Omit<QueryValues, 'method' | 'maxNodes'> {
  /** The default is the fastest that is exact. */
  method?: (typeof METHODS)[number];
  /** With `within`: also have a line of sight to the goal, by this mover's rules. */
  sight?: Mover<Place>;
}

/** @internal The address of the overlay, or 0. One that is made from lists lasts for the call, unless it is kept from `needs`. */
export function packOverlay<Place>(map: WendMap<Place>, options: QueryOptions<Place>, needs?: Allocation[]): number {
  const { blocked, noStop, endsMove, overlay } = options;
  if (!blocked && !noStop && !endsMove) return addressOn(map, overlay, Overlay, needs);
  const lists = [
    [listOf('blocked', blocked ?? []), BLOCKED], [listOf('noStop', noStop ?? []), NO_STOP], [listOf('endsMove', endsMove ?? []), ENDS_MOVE],
  ] as const;
  if (lists.every(([places]) => places.length === 0)) return addressOn(map, overlay, Overlay, needs);
  if (overlay) throw new WendError('argument', 'a query takes an overlay or lists of places, but not both');
  const own = new Allocation(createOverlay(map), map.c.wend_overlay_destroy, map.allocation);
  map.memory.defer(() => { own.dispose(); });
  needs?.push(own);
  for (const [places, mark] of lists)
    for (const place of places) checked(map.c.wend_overlay_add(own.address, map.pack(place), mark, 0));
  return own.address;
}

/** @internal Adds the movers that it names to `movers`, and the overlay to `overlays`. */
export function packQuery<Place>(
  map: WendMap<Place>, given: FindOptions<Place> | undefined, movers?: Allocation[], overlays?: Allocation[],
): number {
  if (given === undefined) return 0;
  const options = checkQuery(given);
  const { maxNodes, within, maxCost = Infinity } = options;
  choice('method', METHODS, options.method);
  refuseZero(options, 'weight');
  return writeQuery(map.memory, { ...options, maxNodes: maxNodesForC(maxNodes), within: rangeForC(within) }, {
    mover: addressOn(map, options.mover, Mover, movers),
    sight: addressOn(map, options.sight, Mover, movers),
    overlay: packOverlay(map, options, overlays),
    hasCostLimit: maxCost !== Infinity,
    costLimit: maxCost === Infinity ? 0 : number('maxCost', maxCost),
  });
}
