// The queries that both a map and a search answer.
import { STATUS_NAMES, type Status } from './generated/names.js';
import { SIZE, writeMatch } from './generated/structs.js';
import { GoalSet } from './goal-set.js';
import type { WendMap } from './map.js';
import { optionsCheck } from './options.js';
import { packPath, pathAt, type Path } from './path.js';
import type { FindOptions, Limits, QueryOptions } from './query.js';
import { addressOn, Resource } from './resource.js';
import { callable, costFromC, integer, itemAt, listOf, WendError } from './values.js';

/** A place matches if it meets all of these that are given. */
export interface Match<Place> {
  set?: GoalSet<Place>;
  /** Its user data equals this, in the bits of `dataMask`, which by default are all. */
  data?: number;
  dataMask?: number;
  /** It is asked once about each place that meets the others, in order of cost. */
  test?(place: Place): unknown;
}

/** @internal Runs a query. `checker` throws for an error, with the search's message. */
export type Question<T> = (search: number, query: number, checker: Resource) => T;

const checkMatch = optionsCheck('test', 'set', 'data', 'dataMask');

export abstract class Finder<Place> extends Resource {
  /** @internal */
  abstract readonly map: WendMap<Place>;

  /** The cheapest path to a goal, or to the cheapest of several. */
  find(start: Place, goal: Place | readonly Place[], options?: FindOptions<Place>): Path<Place> {
    const { c, map } = this;
    return this.askForPath(options, (search, query, path) => (Array.isArray(goal)
      ? c.wend_find_any(search, map.pack(start), ...map.packAll(goal), query, path)
      : c.wend_find(search, map.pack(start), map.pack(goal as Place), query, path)));
  }

  /** The cost from each start to each goal, with a row for each start. It is Infinity where there is no path. */
  findCosts(starts: Iterable<Place>, goals: Iterable<Place>, options?: QueryOptions<Place> & Pick<Limits, 'maxCost'>): Float64Array[] {
    const { map, memory } = this;
    const [from, to] = [listOf('starts', starts), listOf('goals', goals)];
    return this.ask(options, (search, query, checker) => {
      const at = memory.reserve(8 * from.length * to.length);
      const status = checker.check(this.c.wend_find_costs(search, ...map.packAll(from), ...map.packAll(to), query, at));
      if (status) throw gaveUp();
      const costs = memory.array(Float64Array, at, from.length * to.length).map(costFromC);
      return from.map((_, row) => costs.subarray(row * to.length, (row + 1) * to.length));
    });
  }

  /** The cheapest path to a place that matches, which is the path's `goal`. With `nextTo` or `within` it may be blocked. */
  findMatch(start: Place, match: Match<Place>, options?: FindOptions<Place>): Path<Place> {
    return this.askForPath(options, (search, query, path) =>
      this.c.wend_find_match(search, this.map.pack(start), this.#packMatch(match), query, path));
  }

  /** Up to `count` places that match, nearest first. If the status is `gave_up`, they are those found before a limit. */
  findMatches(
    start: Place, match: Match<Place>, count: number, options?: FindOptions<Place>,
  ): { status: Status; matches: { place: Place; cost: number }[] } {
    const { map, memory } = this;
    integer('count', count, 1);
    return this.ask(options, (search, query, checker) => {
      const [places, costs, found] = [memory.reserveDirty(SIZE.place * count), memory.reserveDirty(8 * count), memory.reserve(4)];
      const status = checker.check(
        this.c.wend_find_matches(search, map.pack(start), this.#packMatch(match), query, places, costs, count, found));
      return { status: itemAt(STATUS_NAMES, status), matches: map.pricedPlacesAt(places, costs, memory.view.getInt32(found, true)) };
    });
  }

  /** One of the places that can be reached from `start`, each with the same chance. The same seed gives the same place. */
  findRandom(start: Place, options: QueryOptions<Place> & Limits & { seed?: number } = {}): Place | undefined {
    const { seed = Math.floor(Math.random() * 2 ** 53) } = options;
    const seedForC = BigInt(integer('seed', seed, 0, Number.MAX_SAFE_INTEGER));
    return this.ask(options, (search, query, checker) => {
      const place = this.memory.reserve(SIZE.place);
      const status = checker.check(this.c.wend_find_random(search, this.map.pack(start), seedForC, query, place));
      return STATUS_NAMES[status] === 'found' ? this.map.placeAt(place) : undefined;
    });
  }

  /** The cheapest path from `here` to the goal of `old`, with no search if the rest of that still is. Pass the options that found it. */
  repairPath(old: Path<Place>, here: Place, options?: FindOptions<Place>): Path<Place> {
    return this.askForPath(options, (search, query, path) =>
      this.c.wend_path_repair(search, packPath(this.map, old, true), this.map.pack(here), query, path));
  }

  /** Whether `walls` would leave no path from `start` to `goal`. It throws if it gives up before it knows. */
  wouldBlock(
    walls: Place | readonly Place[], start: Place, goal: Place, options?: QueryOptions<Place> & Pick<Limits, 'maxNodes'>,
  ): boolean {
    const { map, memory } = this;
    return this.ask(options, (search, query, checker) => {
      const blocks = memory.reserve(1);
      if (checker.check(this.c.wend_would_block(search, ...map.packAll(walls), map.pack(start), map.pack(goal), query, blocks)))
        throw gaveUp();
      return memory.bytes[blocks] === 1;
    });
  }

  /** @internal */
  abstract ask<T>(options: FindOptions<Place> | undefined, question: Question<T>): T;

  /** @internal */
  askForPath(options: FindOptions<Place> | undefined, fill: (search: number, query: number, path: number) => number): Path<Place> {
    return this.ask(options, (search, query, checker) => {
      const path = this.memory.reserve(SIZE.path);
      checker.check(fill(search, query, path));
      return pathAt(this.map, path);
    });
  }

  #packMatch(match: Match<Place>): number {
    const { set, data, dataMask = data === undefined ? 0 : 0xffffffff } = checkMatch(match);
    const { core, map } = this;
    const hasTest = match.test !== undefined;
    if (hasTest) callable('test', Reflect.get(match, 'test'));
    return writeMatch(this.memory, { data, dataMask }, {
      set: addressOn(map, set, GoalSet),
      test: hasTest ? core.listen('placeTest', (_, place) => Boolean(match.test?.(map.placeAt(place)))) : 0,
    });
  }
}

function gaveUp(): WendError {
  return new WendError('limit', 'the search reached its limit of nodes before it knew the answer');
}
