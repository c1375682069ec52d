// Many queries at once: a queue that shares a budget for each frame among them, and batches.
import type { Allocation } from './allocation.js';
import { created } from './core.js';
import { readPath, SIZE, writeRequest } from './generated/structs.js';
import type { WendMap } from './map.js';
import { idAt, idForC } from './memory.js';
import { pathAt, type Path } from './path.js';
import { checkQuery, packQuery, type FindOptions } from './query.js';
import { Resource } from './resource.js';
import { failure, listOf, nodeLimit, WendError } from './values.js';

export interface PathRequest<Place> extends FindOptions<Place> {
  start: Place;
  goal: Place | readonly Place[];
}

/** A path, or the error that `find()` would have thrown. */
export type Answer<Place> = { path: Path<Place>; error?: undefined } | { path?: undefined; error: WendError };

function packRequest<Place>(
  map: WendMap<Place>, request: PathRequest<Place> & { priority?: number }, needs?: Allocation[], at?: number,
): number {
  const [goals, goalCount] = map.packAll(request.goal);
  if (goalCount === 0) throw new WendError('argument', 'a request needs a goal');
  const query = packQuery(map, request, needs, needs);
  return writeRequest(map.memory, { priority: request.priority }, { start: map.cellOf(request.start), goals, goalCount, query }, at);
}

function answerAt<Place>(map: WendMap<Place>, at: number): Answer<Place> {
  const { status } = readPath(map.memory.view, at);
  return status < 0 ? { error: failure(status) } : { path: pathAt(map, at) };
}

/** Requests that wait their turn, so that many units can ask for paths in one frame. */
export class Queue<Place> extends Resource {
  /** The nodes that the last update spent. */
  spent = 0;
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, created(map.c.wend_queue_create(map.address, 0)), map.c.wend_queue_destroy, map);
    this.#map = map;
  }

  /** Gives the id that its answer will have. Higher priorities run first, and equal ones in order. */
  add(start: Place, goal: Place | readonly Place[], options: FindOptions<Place> & { priority?: number } = {}): string {
    return this.change((queue) => {
      const needs: Allocation[] = [];
      const at = this.memory.reserve(8);
      this.check(this.c.wend_queue_add(queue, packRequest(this.#map, { ...checkQuery(options), start, goal }, needs), at));
      const id = idAt(this.memory.view, at);
      this.allocation.keep(id, needs);
      return id;
    });
  }

  /** Drops a request, and returns whether it was still waiting. */
  cancel(id: string): boolean {
    return this.change((queue) => {
      const found = this.c.wend_queue_cancel(queue, idForC(id)) === 0;
      this.allocation.replace(id);
      return found;
    });
  }

  /** Works for at most `nodes`, and gives the answers that are ready. */
  update(nodes: number): (Answer<Place> & { id: string })[] {
    const { c, memory } = this;
    this.spent = this.apply((queue) => Number(c.wend_queue_update(queue, nodeLimit('nodes', nodes))));
    return this.change((queue) => {
      const [path, idSlot] = [memory.reserve(SIZE.path), memory.reserve(8)];
      const answers = [];
      while (c.wend_queue_take(queue, path, idSlot, 0)) {
        const id = idAt(memory.view, idSlot);
        answers.push({ id, ...answerAt(this.#map, path) });
        this.allocation.replace(id);
      }
      return answers;
    });
  }

  /** How many requests are not yet answered. */
  get pending(): number {
    return this.read(this.c.wend_queue_pending);
  }
}

/** The memory for answering many requests in one call. */
export class Batch<Place> extends Resource {
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, created(map.c.wend_batch_create(map.address, 0, 0)), map.c.wend_batch_destroy, map);
    this.#map = map;
  }

  find(requests: Iterable<PathRequest<Place>>): Answer<Place>[] {
    const [{ memory }, list] = [this, listOf('requests', requests)];
    return this.occupy((batch) => {
      const packed = memory.structs(list, SIZE.request, (request, at) => packRequest(this.#map, request, undefined, at));
      const paths = memory.reserve(SIZE.path * list.length);
      this.check(this.c.wend_batch_find(batch, packed, list.length, paths));
      return memory.list(paths, list.length, SIZE.path, (_, at) => answerAt(this.#map, at));
    });
  }
}
