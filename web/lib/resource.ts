/// <reference lib="esnext.disposable" preserve="true" />
// The base of each object that lives in the library's memory, and the guard round each call on it.
import { Allocation } from './allocation.js';
import type { Core, Native } from './core.js';
import type { Callbacks } from './generated/functions.js';
import type { Memory } from './memory.js';
import { failure, mistake, WendError } from './values.js';

/**
 * Something that holds memory until `dispose()`, after which using it throws, or until it is
 * collected. What others still need, such as the mover of a field, stays until they are done.
 */
export abstract class Resource {
  /** @internal */
  readonly core: Core;
  /** @internal */
  readonly c: Native;
  /** @internal */
  readonly memory: Memory;
  /** @internal */
  readonly allocation: Allocation;
  /** @internal For a map: what any call on it, or on what is made from it, may call back. */
  callbacks: Callbacks = {};
  /** @internal Where C keeps the message of its last failure, if it does. */
  messageAt = 0;
  /** Its map, or itself. */
  readonly #home: Resource;
  /** For a map: the calls in progress. */
  #calls = 0;
  #busy = false;

  /** @internal */
  constructor(core: Core, address: number, destroy: (address: number) => void, map?: Resource) {
    ({ c: this.c, memory: this.memory } = this.core = core);
    this.allocation = new Allocation(address, destroy, map?.allocation);
    this.#home = map ?? this;
    core.collector.register(this, this.allocation);
  }

  get disposed(): boolean {
    return this.allocation.disposed;
  }

  /** Frees it, and for a map all that was made from it. A second call does nothing. */
  dispose(): void {
    if (this.disposed) return;
    if (this.#home.#calls > 0) throw new WendError('state', 'a callback cannot dispose of a map that is in use, or of its objects');
    this.allocation.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get address(): number {
    if (this.allocation.disposed) throw new WendError('state', `this ${this.constructor.name} has been disposed of`);
    return this.allocation.address;
  }

  /** @internal For a call that only reads. */
  read<T>(body: (address: number) => T): T {
    return this.#call(body, false);
  }

  /** @internal For a call that has the object to itself, and changes nothing that others read. */
  occupy<T>(body: (address: number) => T): T {
    return this.#call(body, true);
  }

  /** @internal For a call that changes what another could be reading. */
  change<T>(body: (address: number) => T): T {
    if (this.#home.#calls > 0) throw new WendError('state', 'a callback cannot change a map that is in use, or its objects');
    return this.#call(body, true);
  }

  /** @internal A change whose result is a status. */
  apply(body: (address: number) => number): number {
    return this.change((address) => this.check(body(address)));
  }

  /** @internal Lets `body` read the object during a call that occupies it. */
  lend<T>(body: () => T): T {
    this.#busy = false;
    try {
      return body();
    } finally {
      this.#busy = true;
    }
  }

  /** @internal Passes on a status or a count, and throws for an error. */
  check(status: number): number {
    if (status < 0) throw failure(status, this.memory.stringAt(this.messageAt));
    return status;
  }

  #call<T>(body: (address: number) => T, exclusive: boolean): T {
    const { address } = this;
    const home = this.#home;
    if (this.#busy || home.#busy) throw new WendError('state', `a callback cannot use this ${this.constructor.name}, which is at work`);
    // Some failures leave no message, and must not show that of an earlier one.
    if (this.messageAt) this.memory.bytes[this.messageAt >>> 0] = 0;
    home.#calls++;
    this.#busy = exclusive;
    try {
      return this.core.call(body, home.callbacks, address);
    } finally {
      home.#calls--;
      if (exclusive) this.#busy = false;
    }
  }
}

/** @internal The allocation of a caller's argument, which must be a `type` that was made from `map`. */
export function allocationOn(map: Resource, given: unknown, type: abstract new (...values: never[]) => Resource): Allocation {
  if (!(given instanceof type))
    throw mistake(`${type.name.startsWith('O') ? 'an' : 'a'} ${type.name}`, 'one that the map has created', given);
  if (given.allocation.owner !== map.allocation) throw new WendError('argument', `this ${type.name} belongs to another map`);
  if (given.disposed) throw new WendError('state', `this ${type.name} has been disposed of`);
  return given.allocation;
}

/** @internal The same for an argument that may be left out. Its allocation is added to `needs`. */
export function addressOn(
  map: Resource, given: unknown, type: abstract new (...values: never[]) => Resource, needs?: Allocation[],
): number {
  if (given === undefined) return 0;
  const allocation = allocationOn(map, given, type);
  needs?.push(allocation);
  return allocation.address;
}
