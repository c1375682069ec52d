// Queries, and the ways to ask them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FLOOR, WALL } from '../dist/lib/node.js';
import { at, fails, near, walled, wend } from './common.js';

test('a path has turning points and directions, and follows edits and links', () => {
  const grid = wend.createGrid(3, 2, { moves: 4 });
  grid.pasteTerrain([FLOOR, WALL, FLOOR, FLOOR, FLOOR, FLOOR]);
  const { points, directions, cost } = grid.find(at(0, 0), at(2, 0));
  assert.deepEqual(points, [at(0, 0), at(0, 1), at(2, 1), at(2, 0)]);
  assert.deepEqual([directions, cost], [['south', 'east', 'north', 'none'], 4]);
  grid.setExtraCost(at(1, 1), 2.5);
  assert.equal(grid.find(at(0, 0), at(2, 0)).cost, 6.5);
  const door = grid.addLink(at(0, 0), at(2, 0), { cost: 1, kind: 7 });
  grid.mover.setKindCost(7, 3);
  assert.equal(grid.find(at(0, 0), at(2, 0)).cost, 3);
  door.setCost(0.5);
  assert.equal(grid.find(at(0, 0), at(2, 0)).cost, 1.5);
  door.enable(false);
  grid.setTerrain(at(1, 1), WALL);
  assert.equal(grid.find(at(0, 0), at(2, 0)).status, 'unreachable');
  door.enable(true);
  door.remove();
  door.remove();
  assert.equal(grid.find(at(0, 0), at(2, 0)).cost, Infinity);
  fails('state', /removed/, () => door.enable(true));
});

test('each option of a query takes effect', () => {
  const grid = walled();
  /** @param {import('../dist/lib/index.js').FindOptions<{ x: number, y: number }>} options */
  const find = (options, from = at(0, 0), to = at(8, 0)) => grid.find(from, to, options);
  assert.equal(find({}).method, 'jump');
  assert.ok(find({ heuristic: 'none' }).expanded > find({ method: 'astar' }).expanded);
  assert.ok(find({ weight: 5 }).expanded < find({ method: 'astar' }).expanded);
  assert.equal(find({ maxNodes: 2, method: 'astar' }).status, 'gave_up');
  assert.equal(find({ maxCost: 9 }).status, 'gave_up');
  assert.equal(find({ maxCost: 0 }).status, 'gave_up');
  assert.equal(find({ maxCost: 0 }, at(8, 0)).status, 'found');
  assert.equal(find({ maxCost: Infinity, maxNodes: Infinity }).status, 'found');
  assert.equal(find({ blocked: new Set([at(4, 4)]) }).status, 'unreachable');
  assert.deepEqual(find({ within: 5 }).points.at(-1), at(3, 0));
  assert.deepEqual(find({ nextTo: true }, at(0, 0), at(4, 0)).points.at(-1), at(3, 0));
  assert.equal(find({ escape: true }, at(4, 0)).status, 'found');
  assert.equal(find({ noStop: [at(8, 0)] }).status, 'blocked_goal');
  assert.equal(find({ noStop: [at(4, 4)] }).status, 'found');
  assert.equal(find({ endsMove: [at(4, 4)] }).status, 'unreachable');
  assert.equal(find({ mover: grid.createMover({ size: 2 }) }, at(0, 0), at(7, 0)).status, 'unreachable');
  assert.equal(find({}, at(0, 0), at(3, 0)).cost, 3);
});

test('a sliced search gives the whole one, and draws what it has reached', () => {
  const search = walled().createSearch();
  const whole = search.find(at(0, 0), at(8, 0), { method: 'astar' });
  search.begin(at(0, 0), at(8, 0), { method: 'astar' });
  let path = search.step(1);
  const drawn = new Set();
  search.draw({
    polygon: (corners, { role, place }) => drawn.add(`${role} ${place.x},${place.y} ${corners.length}`),
    text: (_, text) => drawn.add(text),
  }, { numbers: true });
  for (const shape of ['closed 0,0 4', 'open 1,1 4', 'h 8']) assert.ok(drawn.has(shape), shape);
  while (path.status === 'running') path = search.step(3);
  assert.deepEqual(path, whole);
  fails('state', /call begin\(\)/, () => search.step(1));
  search.begin(at(0, 0), at(8, 0), { method: 'astar' });
  assert.deepEqual(search.step(Infinity), whole);
});

test('a table of costs, a queue and a batch agree with single queries', () => {
  const grid = walled();
  const [start, goals] = [at(0, 0), [at(8, 0), at(4, 0), at(2, 2)]];
  const costs = goals.map((goal) => grid.find(start, goal).cost);
  const table = grid.findCosts([start], goals).map((row) => Array.from(row, (cost) => cost.toFixed(4)));
  assert.deepEqual(table, [costs.map((cost) => cost.toFixed(4))]);
  assert.deepEqual(grid.createBatch().find(goals.map((goal) => ({ start, goal }))).map(({ path }) => path?.cost), costs);

  const queue = grid.createQueue();
  const ids = goals.map((goal, priority) => queue.add(start, goal, { priority }));
  assert.ok(queue.cancel(queue.add(start, at(1, 1))));
  queue.add(start, at(99, 0), { priority: -1 });
  const answers = queue.update(Infinity);
  assert.equal(answers.pop()?.error?.code, 'off_map');
  assert.deepEqual(answers.reverse().map(({ id, path }) => [id, path?.cost]), ids.map((id, i) => [id, costs[i]]));
  assert.equal(queue.pending, 0);
});

test('a goal may be a set, user data or a test', () => {
  const grid = walled();
  const set = grid.createGoalSet();
  for (const place of [at(5, 0), at(0, 4)]) set.add(place);
  assert.deepEqual(grid.findMatch(at(3, 0), { set }).goal, at(0, 4));
  assert.deepEqual([set.remove(at(0, 4)), set.remove(at(0, 4)), set.size], [true, false, 1]);
  grid.setData(at(7, 1), 0x80000001);
  assert.deepEqual([grid.findMatch(at(0, 0), { data: 0x80000001 }).goal, grid.data(at(7, 1))], [at(7, 1), 0x80000001]);
  assert.deepEqual(grid.findMatches(at(0, 0), { test: ({ y }) => y === 0 }, 3).matches.map(({ cost }) => cost), [0, 1, 2]);
  assert.deepEqual(grid.findRandom(at(0, 0), { seed: 5, maxCost: 0 }), at(0, 0));
});

test('a path is checked and repaired after an edit', () => {
  const grid = walled();
  const path = grid.find(at(0, 0), at(3, 0), { everyCell: true });
  assert.deepEqual(grid.checkPath(path), { valid: true });
  assert.deepEqual([grid.wouldBlock(at(4, 4), at(0, 0), at(8, 0)), grid.wouldBlock(at(2, 0), at(0, 0), at(8, 0))], [true, false]);
  grid.setTerrain(at(2, 0), WALL);
  for (const old of [path, structuredClone(path)]) assert.deepEqual(grid.checkPath(old), { valid: false, step: 1 });
  assert.equal(grid.repairPath(path, at(1, 0)).cost, 4);
});

test('an overlay holds for the queries that take it', () => {
  const grid = walled();
  const overlay = grid.createOverlay();
  overlay.set(at(4, 4), { cost: 5 });
  near(grid.find(at(0, 4), at(8, 4), { overlay }).cost, 13);
  overlay.add(at(4, 4), { blocked: true });
  assert.deepEqual([grid.find(at(0, 4), at(8, 4), { overlay }).cost, grid.find(at(0, 4), at(8, 4)).cost], [Infinity, 8]);
  overlay.clear();
  overlay.pasteCosts([2], { min: at(4, 4), max: at(4, 4) });
  overlay.ignore(grid.addObject({ position: at(4.5, 4.5), radius: 0.4 }));
  assert.deepEqual([grid.find(at(0, 4), at(8, 4), { overlay }).cost, grid.find(at(0, 4), at(8, 4)).cost], [10, Infinity]);
});

test('a bake that is spread over frames changes the method but not the cost', () => {
  const grid = walled();
  const before = grid.find(at(0, 0), at(8, 0));
  const baker = grid.mover.createBaker();
  while (!baker.step(10)) assert.ok(baker.progress < 1);
  const { type } = baker.install();
  const after = grid.find(at(0, 0), at(8, 0));
  assert.deepEqual([after.cost, after.method], [before.cost, type]);
});

test('a trace sees each node that is expanded', () => {
  const search = walled().createSearch();
  /** @type {unknown[]} */
  const places = [];
  search.trace(({ place }) => places.push(place));
  const { expanded } = search.find(at(0, 0), at(8, 0), { method: 'astar' });
  assert.deepEqual([places[0], places.length], [at(0, 0), expanded]);
});

test('a failed path is repaired toward its own goal', () => {
  const grid = walled();
  grid.setTerrain(at(4, 4), WALL);
  const failed = grid.repairPath(grid.find(at(1, 1), at(8, 2)), at(2, 2));
  assert.equal(failed.status, 'unreachable');
  grid.setTerrain(at(4, 4), 0);
  assert.deepEqual(grid.repairPath(failed, at(2, 2)).points.at(-1), at(8, 2));
  fails('argument', /no goal/, () => grid.repairPath({ ...failed }, at(2, 2)));
});
