// Puts the answer into words and figures.
import type { Army } from './army.js';
import { element, setText } from './dom.js';
import type { Solver } from './solver.js';

const OUTCOMES = {
  ok: 'Field ready',
  found: 'Path found',
  running: 'Searching…',
  unreachable: 'No way through',
  blocked_start: 'Start is blocked',
  blocked_goal: 'Goal is blocked',
  partial: 'Part of the way',
  gave_up: 'Gave up',
  stale: 'Out of date',
};
const METHODS = {
  none: { name: 'No search', how: 'The answer is plain without one.' },
  astar: { name: 'A*', how: 'It visits the most promising place first. Press Watch to see it.' },
  jump: { name: 'Jump points', how: 'It leaps across open ground, and stops only at corners.' },
  labels: { name: 'Baked labels', how: 'The path is looked up in an index, with no search.' },
  landmarks: { name: 'Landmarks', how: 'Baked costs to a few far places steer the search.' },
  polyanya: { name: 'Polyanya', how: 'It crosses the polygons of a mesh in straight lines.' },
};
const NUMBERS = { off: '', cramped: 'No room for costs', total: 'Numbers: cost so far + estimate', all: '' };
const GAITS = { free: 'steering', tiles: 'on tiles', paths: 'overlapping' };

function count(value: number): string {
  return value < 1e6 ? value.toLocaleString('en') : `${(value / 1e6).toFixed(2)} M`;
}

function duration(milliseconds: number | undefined): string {
  if (milliseconds === undefined) return '–';
  return milliseconds < 1 ? `${Math.round(milliseconds * 1000)} µs` : `${milliseconds.toFixed(1)} ms`;
}

/** Why the answer may not be what the settings suggest. */
function remark({ answer, settings, world }: Solver): string {
  if (answer.kind === 'field')
    return settings.show === 'range' ? 'Every place within the budget of the start.' : "Every place's way to the goal, from one search.";
  const { method, status, expanded } = answer.path;
  if (status === 'unreachable' && expanded === 0) return 'The map knows that these two lie in separate regions.';
  if (settings.heuristic === 'manhattan' && settings.moves === '8' && world.scene.kind === 'square')
    return 'Manhattan overestimates diagonals, so the path may not be the cheapest.';
  if (method === 'astar' && settings.method !== 'astar') {
    if (settings.heuristic !== 'auto') return 'A chosen heuristic always runs as A*.';
    if (settings.method === 'jump') return 'Jump points need squares of one cost. Try Rooms or Caves.';
  }
  return METHODS[method].how;
}

export function showAnswer(solver: Solver, numbers: keyof typeof NUMBERS): void {
  const { answer, field } = solver;
  const path = answer.kind === 'path' ? answer.path : undefined;
  const status = answer.kind === 'path' ? answer.path.status : answer.status;
  element('outcome', HTMLElement).dataset.status = status;
  setText('outcome', OUTCOMES[status]);
  setText('cost-label', path ? 'Cost' : 'Places');
  setText('cost', !path ? count(field.size) : status === 'found' ? path.cost.toFixed(2) : '–');
  setText('expanded', count(path ? path.expanded : field.expanded));
  setText('time', duration(answer.milliseconds));
  setText('ran', path ? METHODS[path.method].name : solver.settings.show === 'range' ? 'Range' : 'Flow field');
  setText('remark', remark(solver));
  setText('numbers', NUMBERS[numbers]);
}

export function showArmy(army: Army | undefined): void {
  setText('release', army ? 'Recall units' : 'Release units');
  setText('units', army
    ? `${count(army.poses.length)} ${GAITS[army.mode]}, ${count(army.arrived)} arrived\n${duration(army.milliseconds)} an update`
    : 'Then build walls in their way.');
}
