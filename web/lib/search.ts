// A search of the game's own: to spread over frames, to draw or to trace.
import type { Allocation } from './allocation.js';
import { created } from './core.js';
import { draw, type DrawOptions, type Pen } from './draw.js';
import { Finder, type Question } from './finder.js';
import { readTraceStep, SIZE, type TraceStepStruct } from './generated/structs.js';
import type { WendMap } from './map.js';
import { pathAt, type Path } from './path.js';
import { packQuery, type FindOptions } from './query.js';
import { callable, nodeLimit, WendError } from './values.js';

/** A node that a search is about to expand. */
export interface TraceStep<Place> extends Omit<TraceStepStruct, 'place'> {
  place: Place;
}

/** The memory for one query at a time. Reuse it: it needs no reset after an edit. */
export class Search<Place> extends Finder<Place> {
  /** @internal */
  readonly map: WendMap<Place>;
  #trace: ((step: never) => void) | undefined;
  #tracing = false;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, created(map.c.wend_search_create(map.address, 0)), map.c.wend_search_destroy, map);
    this.map = map;
    this.messageAt = this.c.wend_search_error(this.address);
  }

  /** Begins a query that `step()` carries out. It ends any that is under way. */
  begin(start: Place, goal: Place | readonly Place[], options?: FindOptions<Place>): void {
    const { map } = this;
    this.ask(options, (search, query) => this.check(this.c.wend_search_begin(search, map.pack(start), ...map.packAll(goal), query)));
  }

  /** Expands at most `nodes`. The status is `running` until it ends. The map may change between steps. */
  step(nodes: number): Path<Place> {
    return this.#work((search) => {
      const path = this.memory.reserve(SIZE.path);
      this.check(this.c.wend_search_step(search, nodeLimit('nodes', nodes), path));
      return pathAt(this.map, path);
    });
  }

  cancel(): void {
    this.#work(this.c.wend_search_cancel);
  }

  /** Has each query call `listener` for each node, which is several times slower. It may draw the search. With none, tracing ends. */
  trace(listener?: (step: TraceStep<Place>) => void): void {
    this.#work((search) => {
      this.#trace = listener === undefined ? undefined : callable('the listener', listener);
      this.c.wend_search_trace(search, listener ? this.core.pointers.trace : 0, 0);
    });
  }

  /** The memory that it holds. */
  get bytes(): number {
    return this.read(this.c.wend_search_bytes) >>> 0;
  }

  /** Draws the open and closed sets of the last query, or of the one under way. */
  draw(pen: Pen<Place>, options?: DrawOptions<Place>): void {
    draw(this.map, this, pen, options, this.c.wend_draw_search);
  }

  /** @internal */
  ask<T>(options: FindOptions<Place> | undefined, question: Question<T>): T {
    return this.#work((search) => {
      const movers: Allocation[] = [];
      const query = packQuery(this.map, options, movers);
      return this.allocation.switchTo(movers, () => question(search, query, this));
    });
  }

  #work<T>(body: (search: number) => T): T {
    if (this.#tracing) throw new WendError('state', 'a trace may draw its search, but not otherwise use it');
    return this.occupy((search) => {
      if (this.#trace) this.core.listen('trace', (_, step) => { this.#report(step); });
      return body(search);
    });
  }

  #report(at: number): void {
    const step = readTraceStep(this.memory.view, at >>> 0);
    const place = this.map.placeOf(step.place.x, step.place.y, step.place.z);
    this.#tracing = true;
    try {
      this.lend(() => this.#trace?.({ ...step, place } as never));
    } finally {
      this.#tracing = false;
    }
  }
}
