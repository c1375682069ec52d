// Puts the answer into words and figures.
import type { Army } from './army.js';
import { element, setText } from './dom.js';
import type { Solver } from './solver.js';

const OUTCOMES = {
  ok: 'Filled',
  found: 'Path found',
  running: 'Searching…',
  unreachable: 'No way through',
  blocked_start: 'Start is blocked',
  blocked_goal: 'Goal is blocked',
  partial: 'Part of the way',
  gave_up: 'Gave up',
  stale: 'Out of date',
};
const METHODS = { none: 'No search', astar: 'A*', jump: 'Jump points', labels: 'Baked labels', landmarks: 'Landmarks' };

function count(value: number): string {
  return value.toLocaleString('en');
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
  if (status === 'unreachable' && expanded === 0) return 'The map knows its regions, so this took no search.';
  if (settings.heuristic === 'manhattan' && settings.moves === '8' && world.scene.kind === 'square')
    return 'Manhattan overestimates diagonals, so the path may not be the cheapest.';
  if (settings.method === 'astar' || method !== 'astar') return '';
  if (settings.heuristic !== 'auto') return 'A chosen heuristic runs as A*.';
  return settings.method === 'jump' ? 'Jump points need squares of one cost, so A* ran. Try Rooms or Caves.' : '';
}

export function showAnswer(solver: Solver): void {
  const { answer, field } = solver;
  const path = answer.kind === 'path' ? answer.path : undefined;
  const status = answer.kind === 'path' ? answer.path.status : answer.status;
  element('outcome', HTMLElement).dataset.status = status;
  setText('outcome', OUTCOMES[status]);
  setText('cost-label', path ? 'Cost' : 'Places');
  setText('cost', !path ? count(field.size) : status === 'found' ? path.cost.toFixed(2) : '–');
  setText('expanded', count(path ? path.expanded : field.expanded));
  setText('time', duration(answer.milliseconds));
  setText('ran', path ? METHODS[path.method] : 'Dijkstra');
  setText('remark', remark(solver));
}

export function showArmy(army: Army | undefined): void {
  setText('release', army ? 'Recall units' : 'Release units');
  setText('units', army
    ? `${count(army.poses.length)} walking, ${count(army.arrived)} arrived, ${duration(army.milliseconds)} an update`
    : 'Then build walls in their way.');
}
