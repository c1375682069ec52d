// Goals that a game keeps from one query to the next.
import { created } from './core.js';
import type { WendMap } from './map.js';
import { Resource } from './resource.js';

/** Places for `findMatch()` to look for, such as where the items lie. */
export class GoalSet<Place> extends Resource {
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, created(map.c.wend_goal_set_create(map.address, 0)), map.c.wend_goal_set_destroy, map);
    this.#map = map;
  }

  /** A place that is added twice has to be removed twice. */
  add(place: Place): void {
    this.apply((set) => this.c.wend_goal_set_add(set, this.#map.pack(place)));
  }

  /** Returns whether it was there. */
  remove(place: Place): boolean {
    return this.change((set) => this.c.wend_goal_set_remove(set, this.#map.pack(place)) === 0);
  }

  clear(): void {
    this.change(this.c.wend_goal_set_clear);
  }

  /** How often a place is in the set. */
  countAt(place: Place): number {
    return this.read((set) => this.c.wend_goal_set_count_at(set, this.#map.pack(place)));
  }

  /** How many different places it holds. */
  get size(): number {
    return this.read(this.c.wend_goal_set_size);
  }
}
