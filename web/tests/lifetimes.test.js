// Objects are safe in any order of disposal or collection, and their memory comes back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { load, WALL } from '../dist/lib/node.js';
import { at, fails, play, walled, wend } from './common.js';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

/** Finalizers run in a task of their own, after the collection. */
async function collect() {
  for (let round = 0; round < 3; round++) {
    await setImmediate();
    gc();
  }
}

/**
 * The size of the WebAssembly's memory.
 * @param {any} map
 * @returns {number}
 */
const memoryOf = (map) => map.memory.bytes.length;

test('nothing can be used after its map has gone', () => {
  const grid = walled();
  const [mover, search, field, crowd] = [grid.createMover(), grid.createSearch(), grid.createField(), grid.createCrowd()];
  const unit = crowd.add(at(0, 0), { mover });
  const gone = crowd.add(at(1, 0));
  gone.remove();
  gone.remove();
  assert.deepEqual([gone.removed, unit.removed], [true, false]);
  for (const use of [() => gone.pose, () => gone.go(at(0, 0)), () => gone.hold(true), () => unit.chase(gone)])
    fails('state', /removed/, use);
  const link = grid.addLink(at(0, 0), at(8, 0));
  fails('state', /size/, () => mover.setRules({ size: 2 }));
  grid.mover.dispose();
  assert.equal(grid.mover.costAt(at(0, 0)), 1);
  grid.dispose();
  grid.dispose();
  const uses = [
    () => grid.terrain(at(0, 0)), () => grid.find(at(0, 0), at(1, 0)), () => grid.createField(), () => grid.mover.rules,
    () => mover.bake(), () => search.step(1), () => field.size, () => crowd.update(1), () => unit.pose, () => unit.stop(),
    () => link.setCost(1),
  ];
  for (const use of uses) fails('state', /disposed of/, use);
});

test('a mover and a field last while a unit needs them', () => {
  const grid = walled();
  const [ghost, field, crowd] = [grid.createMover(), grid.createField(), grid.createCrowd()];
  ghost.setTerrainCost(WALL, 1);
  field.flow(at(8, 0), { mover: ghost });
  const unit = crowd.add(at(0, 0), { mover: ghost });
  unit.follow(field);
  ghost.dispose();
  field.dispose();
  // These would take the memory, had it been freed.
  grid.createField().flow(at(0, 4), { mover: grid.createMover() });
  for (let second = 0; second < 9; second++) crowd.update(1);
  assert.deepEqual(unit.pose.position, at(8.5, 0.5));
});

/** A map, and objects that depend on each other. */
function tangle(instance = wend) {
  const grid = instance.createGrid(32, 32);
  const [mover, overlay, field, crowd] = [grid.createMover(), grid.createOverlay(), grid.createField(), grid.createCrowd()];
  const [search, queue] = [grid.createSearch(), grid.createQueue()];
  field.flow(at(9, 9), { mover });
  crowd.add(at(0, 0), { mover }).follow(field);
  crowd.add(at(1, 0)).go(at(9, 0), { overlay });
  search.begin(at(0, 0), at(31, 31), { mover, overlay, method: 'astar' });
  queue.add(at(0, 0), at(9, 9), { mover, blocked: [at(5, 5)] });
  return { grid, mover, overlay, field, crowd, search, queue };
}

test('any order of disposal leaves the rest working, and leaks nothing', async () => {
  const instance = await load();
  const probe = instance.createGrid(1, 1);
  let settled = 0;
  for (let order = 0; order < 5040; order += 11) {
    const parts = tangle(instance);
    const { crowd, search, queue, field } = parts;
    const left = Object.values(parts);
    for (let digits = order; left.length > 0; digits = Math.floor(digits / (left.length + 1))) {
      left.splice(digits % left.length, 1)[0]?.dispose();
      if (!crowd.disposed) crowd.update(0.1);
      if (!search.disposed) assert.equal(search.step(1).status, 'running');
      if (!queue.disposed) for (const { path } of queue.update(5)) assert.equal(path?.status, 'found');
      if (!field.disposed) assert.equal(field.path(at(9, 0)).cost, 9);
    }
    if (order < 100) settled = memoryOf(probe);
  }
  assert.equal(memoryOf(probe), settled);
});

test('maps that are dropped are freed by the collector', async () => {
  const instance = await load();
  const probe = instance.createGrid(1, 1);
  const sizes = [];
  for (let round = 0; round < 6; round++) {
    for (let i = 0; i < 20; i++) tangle(instance);
    await collect();
    sizes.push(memoryOf(probe));
  }
  assert.ok(Math.max(...sizes) < 2 * Math.min(...sizes), `the memory grew: ${sizes.join(', ')}`);
});

test('a crowd works on after all else has been dropped and collected', async () => {
  const { crowd } = tangle();
  await collect();
  // These would take the memory, had it been freed.
  for (let i = 0; i < 4; i++) tangle().field.flow(at(0, 31));
  play(crowd, 15);
  assert.deepEqual(crowd.units.map(({ pose }) => pose.place), [at(9, 9), at(9, 0)]);
});

test('results outlast the growth of the memory, even in the middle of a call', async () => {
  const instance = await load();
  const { grid, field, crowd } = tangle(instance);
  const results = () => [field.costs(), crowd.poses().positions, grid.save(), grid.find(at(0, 0), at(3, 0)).points];
  const [before, copy, size] = [results(), structuredClone(results()), memoryOf(grid)];
  const path = grid.findMatch(at(0, 0), { test: ({ x }) => x === 3 && instance.createGrid(1024, 1024) });
  assert.ok(memoryOf(grid) > size);
  assert.deepEqual([path.goal, before, results()], [at(3, 0), copy, copy]);
});
