// What searches and fields share: the mover, and the overlay of what is true for one query only.
import type { WendMap } from './map.js';
import { Mover } from './mover.js';
import { addressOn, type Resource } from './resource.js';
import { checked } from './values.js';

export interface QueryOptions<Place> {
  /** The default is the map's own. */
  mover?: Mover<Place>;
  /** Walls for this query only, such as enemies. */
  blocked?: Iterable<Place>;
  /** Places that may be crossed but not ended on, such as allies. */
  noStop?: Iterable<Place>;
  /** Places that end a move: zones of control. */
  endsMove?: Iterable<Place>;
}

/** @internal Runs `query` with the addresses of the mover and the overlay. `user` keeps the mover. */
export function withQuery<Place>(
  user: Resource, map: WendMap<Place>, options: QueryOptions<Place>, query: (mover: number, overlay: number) => number,
): number {
  const { core } = map;
  const { mover = map.mover, blocked = [], noStop = [], endsMove = [] } = options;
  const marked = new Map<string, { place: Int32Array; marks: number }>();
  [blocked, noStop, endsMove].forEach((places, bit) => {
    for (const place of Array.from(places, (each) => map.pack(each)))
      marked.set(place.join(), { place, marks: (marked.get(place.join())?.marks ?? 0) | (1 << bit) });
  });

  const address = addressOn(map, mover, Mover);
  const overlay = marked.size > 0 ? core.create('wend_overlay_create', map.address, 0) : 0;
  try {
    for (const { place, marks } of marked.values()) checked(core.call('wend_overlay_set', overlay, place, marks, 0));
    return user.switchTo(mover, () => query(address, overlay));
  } finally {
    core.call('wend_overlay_destroy', overlay);
  }
}
