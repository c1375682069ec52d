// Paths as plain data, from C and back.
import { STATUS_NAMES, type Direction, type Method, type Status } from './generated/names.js';
import { readPath, readStep, SIZE, writePath, writeStep, type StepStruct } from './generated/structs.js';
import type { WendMap } from './map.js';
import { checked, itemAt, mistake, WendError, type Cell3 } from './values.js';

/** The step from one point of a path to the next. Its `id` is that of the link or edge that it takes, or empty. */
export type Step = StepStruct;

/** The outcome of a query. It is plain data, and outlasts its map. To change one that Wend is to check, change a copy. */
export interface Path<Place> {
  /** Only `found` means arrival. */
  status: Exclude<Status, 'ok'>;
  /** Both ends and the turning points between them. It is empty if there is no path. */
  points: Place[];
  /** `directions[i]` leaves `points[i]`, and the last is `none`. */
  directions: Direction[];
  /** `steps[i]` leaves `points[i]`. */
  steps: Step[];
  /** Infinity if there is no path. */
  cost: number;
  /** How many nodes the search has expanded. */
  expanded: number;
  /** The method that ran, or `none` if the answer needed no search. */
  method: Exclude<Method, 'auto'> | 'none';
  /** Which of several goals it leads to. */
  goalIndex: number;
  /** The goal that it reaches or heads for, if there is a path. */
  goal: Place | undefined;
  /** It can be followed, but a cheaper one may exist. */
  approximate: boolean;
}

/** Lets C skip the steps that no edit has touched, and has the goal of a query that failed. A copy has none, and is checked in full. */
const ORIGIN = Symbol('origin');

interface Origin {
  [ORIGIN]?: { map: symbol; revision: number; stamp: number; goal: Cell3 };
}

/** @internal */
export function pathAt<Place>(map: WendMap<Place>, at: number): Path<Place> {
  const { memory } = map;
  const raw = readPath(memory.view, at);
  const points: Place[] = [];
  const steps: Step[] = [];
  const directions: Direction[] = [];
  for (let i = 0; i < raw.count; i++) {
    const step = readStep(memory.view, raw.steps + i * SIZE.step);
    points.push(map.placeAt(raw.points + i * SIZE.place));
    steps.push(step);
    directions.push(step.direction8);
  }
  const path = {
    status: itemAt(STATUS_NAMES, checked(raw.status)) as Path<Place>['status'],
    points, directions, steps,
    cost: raw.cost,
    expanded: raw.expanded,
    method: raw.method === 'auto' ? 'none' as const : raw.method,
    goalIndex: raw.goalIndex,
    goal: raw.cost === Infinity ? undefined : map.placeOf(raw.goal.x, raw.goal.y, raw.goal.z),
    approximate: raw.approximate,
  };
  const { revision, stamp, goal } = raw;
  return Object.defineProperty(path, ORIGIN, { value: { map: map.identity, revision, stamp, goal } });
}

/** @internal */
export function packPath<Place>(map: WendMap<Place>, path: Path<Place> & Origin, needsGoal = false): number {
  const { memory } = map;
  const { points, steps, goal, cost, goalIndex, approximate, [ORIGIN]: origin } = Object(path) as typeof path;
  if (!Array.isArray(points) || !Array.isArray(steps) || steps.length !== points.length)
    throw mistake('a path', 'the result of a query, with a step for each point', path);
  const own = origin?.map === map.identity ? origin : undefined;
  if (needsGoal && goal === undefined && !own) throw new WendError('argument', 'a copy of a failed path has no goal: call find()');
  const status = STATUS_NAMES.indexOf(path.status);
  return writePath(memory, { status, cost: typeof cost === 'number' ? cost : Infinity, goalIndex, approximate }, {
    ...own,
    count: points.length,
    points: memory.structs(points, SIZE.place, (place, at) => { memory.putCell(at, 'a point', map.formerCellOf(place)); }),
    steps: memory.structs(steps, SIZE.step, (step, at) => writeStep(memory, step, step, at)),
    goal: goal === undefined ? own?.goal : map.formerCellOf(goal),
  });
}
