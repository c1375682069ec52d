// Puts the answer into words and figures, and says why any choice was overridden.
import { count, duration } from '../figures.js';
import type { Report } from '../scene.js';
import { modeFor, type Army } from './army.js';
import { ROOM_FOR_NUMBERS, ROOM_FOR_PARTS } from './costs.js';
import { TERRAIN, terrainAt } from './layout.js';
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
const MODES = { free: 'steering', tiles: 'on tiles', paths: 'overlapping' };

function statusOf({ answer }: Solver): keyof typeof OUTCOMES {
  return answer.kind === 'path' ? answer.path.status : answer.status;
}

function blockedEnd(solver: Solver): 'start' | 'goal' | undefined {
  const status = statusOf(solver);
  return status === 'blocked_start' ? 'start' : status === 'blocked_goal' ? 'goal' : undefined;
}

function sizeNote(solver: Solver): string {
  const { layout, map } = solver.world;
  const { size } = map.mover.rules;
  const end = blockedEnd(solver);
  if (size === 1) return '';
  if (end && terrainAt(layout, layout[end]) !== TERRAIN.wall)
    return `A ${size}×${size} unit does not fit at the ${end}. Choose a smaller size, or make room there.`;
  return statusOf(solver) === 'unreachable' ? `A ${size}×${size} unit needs gaps that are ${size} cells wide.` : '';
}

function methodNote({ answer, settings, world }: Solver): string {
  if (answer.kind !== 'path' || answer.path.method !== 'astar' || settings.method === 'astar') return '';
  const square = world.layout.kind === 'square';
  if (settings.heuristic === 'none' || (square && settings.heuristic !== 'auto'))
    return 'Runs A*, since only that takes a chosen heuristic.';
  if (settings.method === 'baked') return 'Runs A* until the edit ends and the index is baked again.';
  return square ? 'Runs A*: jump points need ground of one cost. Try Rooms or Caves.' : 'Runs A*: jump points need squares.';
}

function heuristicNote({ settings: { heuristic, moves }, world }: Solver): string {
  if (heuristic === 'auto' || heuristic === 'none') return '';
  if (world.layout.kind !== 'square') return 'Runs Automatic: this heuristic measures distance on squares.';
  return heuristic === 'manhattan' && moves === '8' ? 'Manhattan overestimates diagonals, so the path may not be the cheapest.' : '';
}

function crowdNote({ settings, world }: Solver): string {
  if (modeFor(world, settings.crowd) === settings.crowd) return '';
  if (world.layout.kind !== 'square') return 'Runs Tiles: steering needs squares.';
  return 'Runs Tiles: discs cannot cut corners. Choose Avoid to steer.';
}

function numbersNote({ answer, settings }: Solver, pixel: number): string {
  if (settings.numbers !== 'on') return '';
  if (answer.kind === 'path' && ['labels', 'none'].includes(answer.path.method)) return 'No cells were searched, so none has a cost.';
  if (1 / pixel < ROOM_FOR_NUMBERS) return 'Zoom in to read the costs, or point at a cell. With Pan on, a tap does not paint.';
  if (answer.kind === 'field') return '';
  if (answer.path.approximate && settings.heuristic === 'manhattan') return 'With Manhattan, only the frontier keeps its costs.';
  if (1 / pixel < ROOM_FOR_PARTS) return 'Cost so far + estimate. Zoom in to see both.';
  return 'g is the cost so far, h the estimate, and f their sum.';
}

function remark(solver: Solver): string {
  const { answer, settings } = solver;
  const end = blockedEnd(solver);
  if (end) return sizeNote(solver) || `The unit cannot stand at the ${end}. Drag it to open ground.`;
  if (answer.kind === 'field')
    return settings.show === 'range' ? 'Every place within the budget of the start.' : "Every place's way to the goal, from one search.";
  const { method, status, expanded } = answer.path;
  return status === 'unreachable' && expanded === 0 ? 'The map knows that these two lie in separate regions.' : METHODS[method].how;
}

function armyNote(army: Army | undefined): string {
  if (!army) return '';
  const stuck = army.poses.filter(({ activity }) => activity === 'stuck' || activity === 'no_path').length;
  if (army.poses.length + army.arrived === 0) return 'No unit fits at the start.';
  return `${count(army.poses.length)} ${MODES[army.mode]}, ${count(army.arrived)} arrived\n${duration(army.timer.milliseconds)} an update` +
    (stuck > 0 ? `\n${count(stuck)} in red: stuck, or with no path` : '');
}

export function reportOn(solver: Solver, army: Army | undefined, playing: boolean, pixel: number): Report {
  const { answer, field, settings, running, world: { layout: { kind } } } = solver;
  const path = answer.kind === 'path' ? answer.path : undefined;
  const status = statusOf(solver);
  return {
    outcome: OUTCOMES[status],
    tone: status === 'found' || status === 'ok' ? 'good' : running ? 'plain' : 'bad',
    figures: [
      path ? ['Cost', status === 'found' ? path.cost.toFixed(2) : '–'] : ['Places', count(field.size)],
      ['Nodes', count((path ?? field).expanded)],
      ['Time', duration(answer.milliseconds)],
    ],
    method: path ? METHODS[path.method].name : settings.show === 'range' ? 'Range' : 'Flow field',
    remark: remark(solver),
    notes: {
      method: methodNote(solver), heuristic: heuristicNote(solver), checks: numbersNote(solver, pixel),
      size: sizeNote(solver), crowd: crowdNote(solver), release: armyNote(army),
    },
    hidden: {
      search: !path, field: Boolean(path), method: !path, heuristic: !path, budget: settings.show !== 'range', army: !army,
      smooth: !path || kind === 'graph', unit: kind !== 'square', corners: settings.moves === '4',
    },
    commands: {
      play: { label: playing ? 'Pause' : running ? 'Go on' : 'Watch' },
      finish: { disabled: !running },
      release: { label: army ? 'Recall units' : 'Release units' },
    },
  };
}
