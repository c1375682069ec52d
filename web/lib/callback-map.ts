// Maps that the game keeps in its own memory, or generates with no bounds.
import { placeUnder } from './cell-map.js';
import type { Core } from './core.js';
import { frameForC, type Frame } from './frame.js';
import { CALLBACK_MAX_STEPS } from './generated/names.js';
import { FRAME_KEYS, SIZE, writeBox, writeCallbackOptions, writeNeighbor } from './generated/structs.js';
import { WendMap } from './map.js';
import { optionsCheck } from './options.js';
import {
  byte, callable, integer, listOf, maxNodesForC, number, WendError, wholeCell, type Cell, type Cell3, type Position,
} from './values.js';

export interface Neighbor<Place> {
  place: Place;
  /** From 0 to 10⁹, or Infinity. The mover's cost for the terrain of `place` multiplies it. The default is 1. */
  cost?: number;
  /** The game's own class for the step, from 0 to 255. */
  kind?: number;
}

/** The functions must give the same answers until `reportChange()`. */
export interface CallbackMapOptions<Place> extends Pick<Frame, 'origin' | 'cellSize' | 'axes' | 'flipRows'> {
  /** The steps from a place: at most 256. */
  neighbors: (place: Place) => Iterable<Neighbor<Place>>;
  /** The default is FLOOR everywhere. */
  terrain?: (place: Place) => number;
  /** A lower bound on the cost of any path between two places, before a mover's factors. The default is 0. */
  heuristic?: (from: Place, to: Place) => number;
  /** The limit for a query that sets none. The default is 100,000. */
  maxNodes?: number;
}

const checkOptions = optionsCheck('neighbors', 'terrain', 'heuristic', 'maxNodes', 'dimensions', ...FRAME_KEYS);

/** Any place is on it. It has no regions, so a query for an unreachable goal may run until its limit of nodes. */
export class CallbackMap<Place extends Cell = Cell> extends WendMap<Place> {
  declare readonly type: 'callback';
  readonly #hasLayers: boolean;

  /** @internal */
  constructor(core: Core, options: CallbackMapOptions<Place> & { dimensions?: 2 | 3 }) {
    const { neighbors, terrain, heuristic, dimensions = 2 } = checkOptions(options);
    const hasLayers = integer('dimensions', dimensions, 2, 3) === 3;
    super(core, create(core, options), hasLayers);
    this.#hasLayers = hasLayers;
    this.callbacks = {
      callbackNeighbors: (_, place, at) => this.#writeNeighbors(neighbors(this.placeAt(place)), at >>> 0),
      callbackTerrain: (_, place) => byte('a terrain', terrain?.(this.placeAt(place))),
      callbackHeuristic: (_, from, to) => number('a heuristic', heuristic?.(this.placeAt(from), this.placeAt(to))),
      callbackHasFailed: () => false,
    };
  }

  /** Says that the answers have changed from `min` to `max`. If steps go further than one place, include where they start. */
  reportChange(min: Place, max: Place = min): void {
    this.apply((map) => this.c.wend_map_report_change(map, writeBox(this.memory, { min: this.cellOf(min), max: this.cellOf(max) })));
  }

  /** The cell that holds a world position. */
  fromWorld(position: Position<Place>): Place | undefined {
    return placeUnder(this, position);
  }

  /** @internal */
  cellOf(place: Place): Cell3 {
    return wholeCell(place, this.#hasLayers ? undefined : 0);
  }

  /** @internal */
  placeOf(x: number, y: number, z: number): Place {
    return (this.#hasLayers ? { x, y, z } : { x, y }) as Place;
  }

  #writeNeighbors(neighbors: Iterable<Neighbor<Place>>, at: number): number {
    const list = listOf('what neighbors() returns', neighbors);
    if (list.length > CALLBACK_MAX_STEPS)
      throw new WendError('limit', `a place has at most ${CALLBACK_MAX_STEPS} neighbors, not ${list.length}`);
    list.forEach(({ place, cost = 1, kind = 0 }, i) =>
      writeNeighbor(this.memory, { cost, kind }, { place: this.cellOf(place) }, at + i * SIZE.neighbor));
    return list.length;
  }
}

function create<Place>(core: Core, options: CallbackMapOptions<Place>): number {
  const { pointers } = core;
  const { neighbors, terrain, heuristic } = options;
  callable('neighbors', neighbors);
  const maxNodes = options.maxNodes === Infinity ? Number.MAX_SAFE_INTEGER : maxNodesForC(options.maxNodes);
  return core.explained((error) => core.c.wend_callback_map_create(writeCallbackOptions(core.memory, { maxNodes }, {
    neighbors: pointers.callbackNeighbors,
    terrain: terrain ? pointers.callbackTerrain : 0,
    heuristic: heuristic ? pointers.callbackHeuristic : 0,
    hasFailed: pointers.callbackHasFailed,
    frame: frameForC(options),
    error,
  })));
}
