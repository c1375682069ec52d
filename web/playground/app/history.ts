// The browser's history. Each entry holds the whole state that it showed, so Back, Forward and a reload need no storage.
import { isSceneName, type SceneName } from './catalog.js';

export interface Entry {
  scene: SceneName;
  text: string;
  name: string;
  /** At most one of these: the example that it still is, or the id of the work that it is. With neither, it is a link. */
  example?: string;
  id?: string;
  /** Its work could not be stored, so this is the only lasting copy. */
  unstored?: boolean;
  /** It was written in a burst, so a later change may have reached the storage and not this. */
  mayLag?: boolean;
}

/** Browsers refuse a page that rewrites its history too often, as a held key would. Safari allows 100 times in 30 seconds. */
const BURST = { writes: 40, milliseconds: 30000, delay: 600 };

export class History {
  #writtenAt: number[] = [];
  #waiting: { entry: Entry; timer: number } | undefined;

  constructor(onArrival: () => void) {
    addEventListener('popstate', () => {
      this.#forgetWaiting();
      onArrival();
    });
    addEventListener('pagehide', () => { this.#flush(); });
  }

  get entry(): Entry | undefined {
    const state = history.state as Partial<Entry> | null;
    return isSceneName(state?.scene) && typeof state.text === 'string' ? (state as Entry) : undefined;
  }

  /** What follows the # of the address. */
  get link(): string {
    return location.hash.slice(1);
  }

  push(entry: Entry): void {
    this.#flush();
    history.pushState(this.#stamped(entry), '', location.pathname + location.search);
  }

  /** Without a `link` the address loses its own, which would no longer be what is on screen. */
  replace(entry: Entry, link = ''): void {
    if (this.#isInBurst() && !link && !this.link && entry.id === this.entry?.id) {
      this.#waiting = { entry, timer: this.#waiting?.timer ?? window.setTimeout(() => { this.#flush(); }, BURST.delay) };
    } else {
      this.#write(entry, link);
    }
  }

  #isInBurst(): boolean {
    this.#writtenAt = this.#writtenAt.filter((time) => performance.now() - time < BURST.milliseconds);
    return this.#writtenAt.length >= BURST.writes;
  }

  #stamped(entry: Entry): Entry {
    return { ...entry, mayLag: this.#isInBurst() };
  }

  #write(entry: Entry, link: string): void {
    this.#forgetWaiting();
    this.#writtenAt.push(performance.now());
    history.replaceState(this.#stamped(entry), '', location.pathname + location.search + (link && `#${link}`));
  }

  #flush(): void {
    if (this.#waiting) this.#write(this.#waiting.entry, '');
  }

  #forgetWaiting(): void {
    clearTimeout(this.#waiting?.timer);
    this.#waiting = undefined;
  }
}
