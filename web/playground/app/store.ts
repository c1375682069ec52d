// The user's work in the browser's storage, each piece under a key of its own, so that tabs never write over a shared list.
// What cannot be stored is kept in memory.
import { isSceneName, type SceneName } from './catalog.js';

const PREFIX = 'wend-playground:';

export interface Work {
  id: string;
  scene: SceneName;
  name: string;
  text: string;
  /** When it was last changed. */
  time: number;
}

function parse(json: string | null): Work | undefined {
  try {
    const work = JSON.parse(json ?? '') as Partial<Work>;
    const whole = isSceneName(work.scene) && [work.id, work.name, work.text].every((each) => typeof each === 'string');
    return whole ? (work as Work) : undefined;
  } catch {
    return undefined;
  }
}

export class Store {
  /** Why some work is not stored, if any is not. */
  problem: 'full' | 'blocked' | undefined;
  readonly #unstored = new Map<string, Work>();
  readonly #storage: Storage | undefined;

  /** Even asking for the storage throws where it is blocked. */
  constructor(open: () => Storage) {
    try {
      this.#storage = open();
    } catch {
      this.#storage = undefined;
    }
  }

  get(id: string): Work | undefined {
    return this.#unstored.get(id) ?? parse(this.#storage?.getItem(PREFIX + id) ?? null);
  }

  /** The most recently changed first. */
  list(): Work[] {
    const stored = Object.keys(this.#storage ?? {}).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...stored, ...this.#unstored.keys()])].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.time - a.time);
  }

  /** Adds a new piece, with a number after its name if that is taken. */
  add(scene: SceneName, wanted: string, text: string, id = crypto.getRandomValues(new Uint32Array(2)).join('-')): Work {
    const taken = new Set(this.list().map(({ name }) => name));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
    return this.put({ id, scene, name, text });
  }

  put(changed: Omit<Work, 'time'>): Work {
    const work = { ...changed, time: Date.now() };
    this.#unstored.set(work.id, work);
    this.#flush();
    return work;
  }

  remove(id: string): void {
    this.#unstored.delete(id);
    this.#storage?.removeItem(PREFIX + id);
    this.#flush();
  }

  isStored(id: string): boolean {
    return !this.#unstored.has(id);
  }

  /** The work that is only in memory, the most recently changed first. */
  get unstored(): Work[] {
    return [...this.#unstored.values()].sort((a, b) => b.time - a.time);
  }

  #flush(): void {
    this.problem = undefined;
    for (const work of this.#unstored.values()) {
      try {
        if (!this.#storage) throw new Error('there is no storage');
        this.#storage.setItem(PREFIX + work.id, JSON.stringify(work));
        this.#unstored.delete(work.id);
      } catch (error) {
        this.problem = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
      }
    }
  }
}
