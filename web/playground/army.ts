// Units that gather round the start and follow one flow field to the goal, where they leave.
import type { Crowd, Field, Pose } from '../lib/index.js';
import { scatter } from './scene.js';
import type { Place, World } from './world.js';

const MOST_UNITS = 3000;
const SECONDS_TO_CROSS = 14;

export class Army {
  poses: Pose<Place>[] = [];
  arrived = 0;
  /** What an update takes, as a running mean. */
  milliseconds = 0;
  /** In world units. */
  readonly radius: number;
  readonly #world: World;
  readonly #crowd: Crowd<Place>;
  readonly #flow: Field<Place>;
  /** The cost from the goal at which a unit leaves. A larger army needs a wider gate. */
  readonly #gate: number;

  constructor(world: World) {
    const { map, scene } = (this.#world = world);
    const { size, corners } = map.mover.rules;
    const free = scene.kind === 'square' && corners === 'avoid';
    this.radius = scene.kind === 'graph' ? 0.13 : 0.36 * size;
    this.#crowd = map.createCrowd({ mode: free ? 'free' : 'paths' });
    this.#flow = map.createField();

    this.#flow.range(world.placeOf(scene.start), Infinity);
    const room = this.#flow.places().filter(({ place }) => world.cellOf(place).x % size === 0 && world.cellOf(place).y % size === 0);
    const posts = room.sort((a, b) => a.cost - b.cost).slice(0, Math.min(MOST_UNITS, Math.ceil(room.length / 4)));
    this.#gate = free ? size * (1 + Math.sqrt(posts.length) / 10) : 0;
    this.retarget();
    const pace = Math.min(Math.max(scene.width, scene.height) / SECONDS_TO_CROSS, 20);
    posts.forEach(({ place }, i) => {
      const speed = pace * (0.85 + 0.3 * scatter(i, 0, 0));
      this.#crowd.add(place, { speed, radius: free ? this.radius : 0 }).follow(this.#flow);
    });
    this.update(0);
  }

  retarget(): void {
    this.#flow.flow(this.#world.placeOf(this.#world.scene.goal));
  }

  update(seconds: number): void {
    const began = performance.now();
    if (this.#flow.stale) this.#flow.update();
    this.#crowd.update(seconds);
    this.milliseconds += (performance.now() - began - this.milliseconds) / 16;

    this.poses = [];
    for (const unit of this.#crowd.units) {
      const { pose } = unit;
      if (pose.activity === 'arrived' || this.#flow.costAt(pose.place) < this.#gate) {
        unit.remove();
        this.arrived++;
      } else {
        this.poses.push(pose);
      }
    }
  }

  dispose(): void {
    this.#crowd.dispose();
    this.#flow.dispose();
  }
}
