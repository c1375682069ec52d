// Asks the library what the settings say, at full speed or a few nodes at a time.
import type { Field, FieldStatus, FindOptions, Path, Search } from '../../../lib/index.js';
import { timed } from '../figures.js';
import type { Settings } from './settings.js';
import type { Place, World } from './world.js';

export type Answer =
  | { kind: 'path'; path: Path<Place>; milliseconds?: number }
  | { kind: 'field'; status: FieldStatus; milliseconds: number };

export class Solver {
  readonly search: Search<Place>;
  readonly field: Field<Place>;
  answer: Answer;

  constructor(readonly world: World, public settings: Settings) {
    this.search = world.map.createSearch();
    this.field = world.map.createField();
    this.answer = this.configure(settings);
  }

  /** Whether a search that is being watched has more to do. */
  get running(): boolean {
    return this.answer.kind === 'path' && this.answer.path.status === 'running';
  }

  configure(settings: Settings): Answer {
    const { moves, corners, size } = (this.settings = settings);
    const { layout, map } = this.world;
    if (layout.kind === 'square')
      map.mover.setRules({ moves: Number(moves), corners: moves === '4' ? 'avoid' : corners, size: Number(size) });
    this.bake();
    return this.solve();
  }

  /** Brings the index up to date. Between bakes the answers are still right, only slower. */
  bake(): void {
    const { mover } = this.world.map;
    if (this.settings.method !== 'baked') mover.unbake();
    else if (mover.index.type === 'none' || mover.index.state !== 'fresh') mover.bake();
  }

  solve(): Answer {
    const { show, budget } = this.settings;
    const [start, goal, options] = this.#question();
    if (show === 'path') {
      const [path, milliseconds] = timed(() => this.search.find(start, goal, options));
      return (this.answer = { kind: 'path', path, milliseconds });
    }
    const [status, milliseconds] = timed(() => (show === 'range' ? this.field.range(start, budget) : this.field.flow(goal)));
    return (this.answer = { kind: 'field', status, milliseconds });
  }

  /** Expands `nodes` more, or begins again if the search had ended. */
  advance(nodes: number): void {
    const before = this.running && this.answer.kind === 'path' ? this.answer.path.expanded : 0;
    if (!this.running) this.search.begin(...this.#question());
    let path = this.search.step(nodes);
    // A jump's long scan may use up a slice.
    while (path.status === 'running' && path.expanded === before) path = this.search.step(1);
    if (path.status === 'running') this.answer = { kind: 'path', path };
    else this.solve();
  }

  #question(): [Place, Place, FindOptions<Place>] {
    const { world, settings: { method, heuristic, smooth } } = this;
    const { kind, start, goal } = world.layout;
    return [world.placeOf(start), world.placeOf(goal), {
      method: method === 'baked' ? 'auto' : method,
      heuristic: kind === 'square' || heuristic === 'none' ? heuristic : 'auto',
      smooth: smooth === 'on' && kind !== 'graph',
    }];
  }
}
