// Baking an index over several frames.
import { STATUS_NAMES } from './generated/names.js';
import { writeBakeOptions, type BakeOptionsValues, type IndexInfoStruct } from './generated/structs.js';
import type { WendMap } from './map.js';
import type { Mover } from './mover.js';
import { optionsCheck } from './options.js';
import { Resource } from './resource.js';
import { callable, nodeLimit, refuseZero, WendError } from './values.js';

/** It is given the fraction that is done, from 0 to 1, and cancels by returning false. */
export type Progress = (done: number) => unknown;

export interface BakeOptions extends BakeOptionsValues {
  /** Called every few milliseconds. A bake that it cancels keeps the old index. It must not use the map. */
  progress?: Progress;
}

/** A worn index is still used and a stale one is not. Paths are the cheapest either way. */
export type BakedIndex = IndexInfoStruct;

const checkOptions = optionsCheck('maxBytes', 'progress');

/** @internal */
export function packBakeOptions({ core, memory }: Resource, options: BakeOptions): number {
  const progress = checkOptions(options).progress === undefined ? undefined : callable('progress', options.progress);
  refuseZero(options, 'maxBytes');
  const maxBytes = options.maxBytes === Infinity ? Number.MAX_SAFE_INTEGER : options.maxBytes;
  const listener = progress && core.listen('bakeProgress', (_, done) => progress(done) !== false);
  return writeBakeOptions(memory, { maxBytes }, { progress: listener });
}

/** A bake in progress. It works on its own copy, so the map may be edited and searched meanwhile. */
export class Baker<Place> extends Resource {
  readonly #mover: Mover<Place>;

  /** @internal */
  constructor(map: WendMap<Place>, mover: Mover<Place>, address: number) {
    super(map.core, address, map.c.wend_baker_destroy, map);
    this.#mover = mover;
  }

  /** Does about as much work as expanding `nodes` nodes, and returns whether the index is ready. */
  step(nodes: number): boolean {
    return STATUS_NAMES[this.apply((baker) => this.c.wend_baker_step(baker, nodeLimit('nodes', nodes)))] === 'ok';
  }

  /** The fraction that is done, from 0 to 1. */
  get progress(): number {
    return this.read(this.c.wend_baker_progress);
  }

  /** Gives the index to the mover, once it is ready, and disposes of the baker. */
  install(): BakedIndex {
    if (this.progress < 1) throw new WendError('state', 'the index is not ready: call step() until it returns true');
    this.#mover.apply((mover) => this.c.wend_baker_install(this.address, mover));
    this.dispose();
    return this.#mover.index;
  }
}
