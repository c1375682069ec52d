// One unit that walks along one path.
import { EVENTS_NAMES, type Events } from './generated/names.js';
import { SIZE, writeCreateOptions } from './generated/structs.js';
import type { WendMap } from './map.js';
import type { Mover } from './mover.js';
import { packPath, type Path } from './path.js';
import { poseAt, type Pose } from './pose.js';
import { Resource } from './resource.js';
import { number, WendError } from './values.js';

/** For units that find their own paths and keep out of each other's way, use a crowd. */
export class Follower<Place> extends Resource {
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>, mover: Mover<Place>, place: Place) {
    const { c, core, memory } = map;
    const address = core.explained((error) =>
      c.wend_follower_create(mover.address, map.pack(place), writeCreateOptions(memory, {}, { error })));
    super(core, address, c.wend_follower_destroy, map);
    this.#map = map;
    this.allocation.keep('mover', [mover.allocation]);
  }

  /** It walks straight to the first point, unless it is past that already. It arrives when `arrivalRadius` of the path is left. */
  setPath(path: Path<Place>, arrivalRadius = 0): void {
    this.apply((follower) => {
      const packed = packPath(this.#map, path);
      if (path.points.length === 0) throw new WendError('argument', `this path has no points: its status is '${path.status}'`);
      return this.c.wend_follower_set_path(follower, packed, number('arrivalRadius', arrivalRadius));
    });
  }

  /** Walks at `speed` in world units a second, and tells what happened. To hold it at a link, do not call this. */
  update(speed: number, seconds: number): Events[] {
    return this.change((follower) => {
      const at = this.memory.reserve(4);
      this.check(this.c.wend_follower_update(follower, number('a speed', speed), number('seconds', seconds), at));
      const events = this.memory.view.getUint32(at, true);
      return EVENTS_NAMES.filter((_, bit) => events & (1 << bit));
    });
  }

  get pose(): Pose<Place> {
    return this.read((follower) => {
      const at = this.memory.reserve(SIZE.pose);
      this.c.wend_follower_pose(follower, at);
      return poseAt(this.#map, at);
    });
  }

  /** The index of the last point that it has reached, or -1: the `first` for `checkPath()`. */
  get point(): number {
    return this.read(this.c.wend_follower_point);
  }
}
