// Units that appear on the start's side of the map and walk to the goal, where they leave.
import type { Crowd, Field, Pose } from '../../../lib/index.js';
import { FrameTimer } from '../figures.js';
import { scatter } from '../math.js';
import type { Settings } from './settings.js';
import type { Place, World } from './world.js';

const MOST_UNITS = 3000;
/** A small map gets one unit for this many of its places. */
const PLACES_A_UNIT = 4.5;
const SECONDS_TO_CROSS = 12;
/** In cells a second. Faster discs would take two steps of steering a frame. */
const TOP_PACE = 9;

/** The wanted way of keeping apart, or the next that this map and mover allow. */
export function modeFor({ map, layout }: World, wanted: Settings['crowd']): Settings['crowd'] {
  const { corners } = map.mover.rules;
  if (wanted === 'free' && layout.kind === 'square' && corners === 'avoid') return 'free';
  return wanted !== 'paths' ? 'tiles' : 'paths';
}

export class Army {
  poses: Pose<Place>[] = [];
  arrived = 0;
  readonly timer = new FrameTimer();
  /** In world units. */
  readonly radius: number;
  readonly mode: Settings['crowd'];
  readonly #world: World;
  readonly #crowd: Crowd<Place>;
  readonly #flow: Field<Place>;
  /** The cost from the goal at which a unit leaves. A larger army needs a wider gate. */
  readonly #gate: number;

  constructor(world: World, wanted: Settings['crowd']) {
    const { map, layout } = (this.#world = world);
    const { size } = map.mover.rules;
    const mode = (this.mode = modeFor(world, wanted));
    this.radius = layout.kind === 'graph' ? 0.16 : 0.38 * size;
    this.#crowd = map.createCrowd({ mode });
    this.#flow = map.createField();

    // On a large map, look no further than it takes to find room for all.
    for (let budget = 16; budget < 1e8; budget *= 2) {
      this.#flow.range(world.placeOf(layout.start), budget);
      if (this.#flow.size > MOST_UNITS * PLACES_A_UNIT * size * size) break;
    }
    const room = this.#flow.places().filter(({ place }) => world.cellOf(place).x % size === 0 && world.cellOf(place).y % size === 0);
    const count = Math.min(MOST_UNITS, Math.ceil(room.length / PLACES_A_UNIT));
    const posts = room.sort((a, b) => a.cost - b.cost).slice(0, 2 * count).filter((_, i) => i % 2 === 0);
    this.#gate = mode === 'paths' ? 0 : size * (1 + Math.sqrt(count) / 10);
    const pace = Math.min(Math.max(layout.width, layout.height) / SECONDS_TO_CROSS, TOP_PACE);
    posts.forEach(({ place }, i) => {
      this.#crowd.add(place, { speed: pace * (0.85 + 0.3 * scatter(i, 0, 0)), radius: mode === 'free' ? this.radius : 0 });
    });
    this.retarget();
    this.update(0);
  }

  retarget(): void {
    const goal = this.#world.placeOf(this.#world.layout.goal);
    this.#flow.flow(goal);
    for (const unit of this.#crowd.units) {
      if (this.mode === 'tiles') unit.go(goal);
      else unit.follow(this.#flow);
    }
  }

  update(seconds: number): void {
    this.timer.run(() => {
      if (this.#flow.stale) this.#flow.update();
      this.#crowd.update(seconds);
    });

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
