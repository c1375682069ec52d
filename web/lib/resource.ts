/// <reference lib="esnext.disposable" preserve="true" />
// The lifetime of what lives in the library's memory.
import type { Argument, Core, Name } from './core.js';
import { failure, mistake, WendError } from './values.js';

/**
 * Something that holds memory until `dispose()`, after which using it throws. What others still
 * need, such as the mover of a field, is freed when the last of them lets go.
 */
export abstract class Resource {
  /** @internal */
  readonly core: Core;
  readonly #address: number;
  readonly #owner: Resource | undefined;
  readonly #owned = new Set<Resource>();
  readonly #used = new Map<unknown, Resource>();
  /** The caller's own reference, and those of its users. */
  #references = 1;
  #disposed = false;

  /** @internal */
  constructor(core: Core, address: number, owner?: Resource) {
    this.core = core;
    this.#address = address;
    this.#owner = owner;
    if (owner) owner.#owned.add(this);
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Frees it, and for a map all that was made from it. A second call does nothing. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    for (const owned of this.#owned) owned.dispose();
    this.#release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get address(): number {
    if (this.#disposed) throw new WendError('state', `this ${this.constructor.name} has been disposed of`);
    return this.#address;
  }

  /** @internal */
  belongsTo(map: Resource): boolean {
    return this.#owner === map;
  }

  /** @internal Keeps `resource` in memory for as long as it is in `slot`. */
  use(slot: unknown, resource?: Resource): void {
    const old = this.#used.get(slot);
    this.#used.delete(slot);
    if (resource) {
      resource.#references++;
      this.#used.set(slot, resource);
    }
    if (old) old.#release();
  }

  /** @internal Runs a query with `resource`. One that fails may leave the one before it in use. */
  switchTo<T>(resource: Resource, query: () => T): T {
    this.use(resource, resource);
    const result = query();
    for (const slot of this.#used.keys()) if (slot !== resource) this.use(slot);
    return result;
  }

  /** @internal Calls a function on it, and throws for an error. */
  run(name: Name, ...values: Argument[]): number {
    const status = this.core.call(name, this.address, ...values);
    if (status < 0) throw failure(status, this.lastError());
    return status;
  }

  /** @internal */
  protected abstract lastError(): string;

  /** @internal */
  protected abstract free(address: number): void;

  #release(): void {
    if (--this.#references > 0) return;
    this.free(this.#address);
    for (const slot of this.#used.keys()) this.use(slot);
    if (this.#owner) this.#owner.#owned.delete(this);
  }
}

/** @internal The address of a caller's argument, which must be a `type` that was made from `map`. */
export function addressOn(map: Resource, given: unknown, type: abstract new (...values: never[]) => Resource): number {
  if (!(given instanceof type)) throw mistake(`a ${type.name}`, 'one that the map has created', given);
  if (!given.belongsTo(map)) throw new WendError('argument', `this ${type.name} belongs to another map`);
  return given.address;
}
