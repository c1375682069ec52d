// The lifetime of what lives in the library's memory. An allocation refers to nothing that a game
// can see, so the object that stands for it can be collected.

/** What others still need, such as the mover of a field, is freed when the last of them lets go. */
export class Allocation {
  disposed = false;
  readonly #owned = new Set<Allocation>();
  readonly #used = new Map<string, Set<Allocation>>();
  readonly #destroy: (address: number) => void;
  /** The caller's own reference, and those of its users. */
  #references = 1;

  constructor(readonly address: number, destroy: (address: number) => void, readonly owner?: Allocation) {
    this.#destroy = destroy;
    if (owner) owner.#owned.add(this);
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    for (const owned of this.#owned) owned.dispose();
    this.#release();
  }

  /** Keeps `needs` in memory for as long as they are in `slot`, along with what is there. */
  keep(slot: string, needs: readonly Allocation[]): void {
    if (needs.length === 0) return;
    const used = this.#used.get(slot) ?? new Set();
    this.#used.set(slot, used);
    for (const need of needs) {
      if (!used.has(need)) need.#references++;
      used.add(need);
    }
  }

  /** The same, in place of what is there. */
  replace(slot: string, needs: readonly Allocation[] = []): void {
    const old = this.#used.get(slot);
    this.#used.delete(slot);
    this.keep(slot, needs);
    for (const need of old ?? []) need.#release();
  }

  /** Runs a query with `needs`. One that fails may leave the one before it in use. */
  switchTo<T>(needs: readonly Allocation[], query: () => T): T {
    this.keep('query', needs);
    const result = query();
    this.replace('query', needs);
    return result;
  }

  #release(): void {
    if (--this.#references > 0) return;
    this.#destroy(this.address);
    for (const slot of this.#used.keys()) this.replace(slot);
    if (this.owner) this.owner.#owned.delete(this);
  }
}
