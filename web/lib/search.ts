// Finding paths, at once or in slices.
import type { Name } from './core.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import type { WendMap } from './map.js';
import { withQuery, type QueryOptions } from './query.js';
import { Resource } from './resource.js';
import { choice, costFromC, DIRECTIONS, itemAt, nodeLimit, STATUSES, type Direction } from './values.js';

const METHODS = ['auto', 'astar', 'jump'] as const;
const METHODS_RUN = ['none', 'astar', 'jump', 'labels', 'landmarks'] as const;
const HEURISTICS = ['auto', 'octile', 'manhattan', 'euclidean', 'mean', 'none'] as const;

export interface PathOptions {
  /** List every cell rather than the turning points. */
  everyCell?: boolean;
  /** Pull the path taut into straight lines at any angle. For grids. */
  smooth?: boolean;
}

export interface FindOptions<Place> extends QueryOptions<Place>, PathOptions {
  /** The default is the fastest that is exact. */
  method?: (typeof METHODS)[number];
  /** `none` is Dijkstra's algorithm. With 8 moves, `manhattan` and `mean` may miss the cheapest path. */
  heuristic?: (typeof HEURISTICS)[number];
  /** From 1 to 1000. Above 1 it is faster, and the path may cost this many times the least. */
  weight?: number;
  /** If no goal can be reached, give the `partial` path that leads nearest to one. */
  nearest?: boolean;
  /** Stop next to the goal, which may be blocked. */
  nextTo?: boolean;
  /** Stop this many cells from the goal. */
  within?: number;
  /** If the start is blocked, first step out to the nearest open place. */
  escape?: boolean;
  /** Give up rather than expand more nodes. It is at least 1, and by default there is no limit. */
  maxNodes?: number;
  /** Give up rather than find a dearer path. By default there is no limit. */
  maxCost?: number;
}

/** The outcome of a query. It is plain data, and outlasts its map. */
export interface Path<Place> {
  /** Only `found` means arrival. */
  status: Exclude<(typeof STATUSES)[number], 'ok'>;
  /** Both ends and the turning points between them. It is empty if there is no path. */
  points: Place[];
  /** `directions[i]` leaves `points[i]`, and the last is `none`. */
  directions: Direction[];
  /** Infinity if there is no path. */
  cost: number;
  /** How many nodes the search has expanded. */
  expanded: number;
  /** The method that ran, or `none` if the answer needed no search. */
  method: (typeof METHODS_RUN)[number];
  /** Which of several goals it leads to. */
  goalIndex: number;
}

/** The memory for one query at a time. Reuse it: it needs no reset after an edit. */
export class Search<Place> extends Resource {
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, map.core.create('wend_search_create', map.address, 0), map);
    this.#map = map;
  }

  find(start: Place, goal: Place | readonly Place[], options: FindOptions<Place> = {}): Path<Place> {
    return this.receive((result) => { this.#ask('wend_find_any', start, goal, options, result); });
  }

  /** Begins a query that `step()` carries out. It ends any that is under way. */
  begin(start: Place, goal: Place | readonly Place[], options: FindOptions<Place> = {}): void {
    this.#ask('wend_search_begin', start, goal, options);
  }

  /** Expands at most `nodes`. The status is `running` until it ends. The map may change between steps. */
  step(nodes: number): Path<Place> {
    return this.receive((result) => this.run('wend_search_step', nodeLimit('nodes', nodes), result));
  }

  cancel(): void {
    this.run('wend_search_cancel');
  }

  /** Draws the open and closed sets of the last query, or of the one under way. */
  draw(pen: Pen<Place>, options?: DrawOptions): void {
    draw(this.#map, pen, options, 'wend_draw_search', this.address);
  }

  /** @internal Has `query` fill a wend_path, and reads that. */
  receive(query: (result: Uint8Array) => unknown): Path<Place> {
    const result = new Uint8Array(this.core.call('wend_js_path_size'));
    query(result);
    const list = this.core.list('wend_js_list_path', result);
    const [status = 0, cost = 0, expanded = 0, method = 0, goalIndex = 0] = list;
    const points: Place[] = [];
    const directions: Direction[] = [];
    for (let i = 5; i < list.length; i += 3) {
      points.push(this.#map.unpack(list, i));
      directions.push(itemAt(DIRECTIONS, itemAt(list, i + 2)));
    }
    return {
      status: itemAt(STATUSES, status) as Path<Place>['status'],
      points, directions, cost: costFromC(cost), expanded, method: itemAt(METHODS_RUN, method), goalIndex,
    };
  }

  /** @internal */
  pack(options: FindOptions<Place>, mover = 0, overlay = 0): number {
    const { weight, everyCell, smooth, nearest, nextTo, escape, maxNodes = Infinity, maxCost = Infinity, within } = options;
    return this.core.call('wend_js_query', mover, overlay,
      choice('method', METHODS, options.method), choice('heuristic', HEURISTICS, options.heuristic),
      weight, everyCell, smooth, nearest, nextTo, escape,
      maxNodes === Infinity ? 0n : nodeLimit('maxNodes', maxNodes), maxCost, within);
  }

  /** @internal */
  protected lastError(): string {
    return this.core.text('wend_search_error', this.address);
  }

  /** @internal */
  protected free(address: number): void {
    this.core.call('wend_search_destroy', address);
  }

  #ask(name: Name, start: Place, goal: Place | readonly Place[], options: FindOptions<Place>, result?: Uint8Array): void {
    const map = this.#map;
    withQuery(this, map, options, (mover, overlay) =>
      this.run(name, map.pack(start), ...map.packAll(goal), this.pack(options, mover, overlay), result));
  }
}
