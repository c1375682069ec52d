// Flow fields and fields of view, place by place and as typed arrays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DIRECTIONS, FLOOR } from '../dist/lib/node.js';
import { at, walled } from './common.js';

const CELLS = Array.from({ length: 45 }, (_, i) => at(i % 9, Math.floor(i / 9)));

test('a field goes stale, and is repaired', () => {
  const grid = walled();
  const field = grid.createField();
  assert.equal(field.flow(at(4, 0)), 'blocked_goal');
  assert.equal(field.flow(at(8, 0)), 'ok');
  assert.equal(field.path(at(0, 0)).cost.toFixed(6), (4 + 6 * Math.SQRT2).toFixed(6));
  grid.setTerrain(at(4, 0), FLOOR);
  assert.ok(field.stale);
  field.update();
  assert.deepEqual([field.stale, field.costAt(at(0, 0)), field.next(at(0, 0)), field.next(at(8, 0))], [false, 8, at(1, 0), undefined]);
  assert.deepEqual(field.direction(at(0.5, 0.5)), at(1, 0));
  field.flow(at(8, 0), { maxCost: 0 });
  assert.equal(field.size, 1);
  field.flee(at(0, 0));
  assert.ok(field.costAt(at(1, 0)) > field.costAt(at(8, 4)));
});

test('the arrays of a field hold what it says of each cell', () => {
  const field = walled().createField();
  field.flow(at(8, 0));
  const into = new Float64Array(45);
  assert.equal(field.costs({ into }), into);
  assert.deepEqual([...into], CELLS.map((cell) => field.costAt(cell)));
  assert.deepEqual([...field.costs({ box: { min: at(4, 0), max: at(6, 0) } })], [Infinity, 3, 2]);
  assert.deepEqual([...field.directions()].map((i) => DIRECTIONS[i]), CELLS.map((cell) => field.step(cell)?.direction8 ?? 'none'));
});

test('a view ends at walls, at its radius and at its cone', () => {
  const fov = walled().createFov().look(at(2, 1));
  assert.deepEqual([at(0, 4), at(4, 1), at(5, 1)].map((cell) => fov.sees(cell)), [true, true, false]);
  assert.deepEqual([...fov.cells()], CELLS.map((cell) => Number(fov.sees(cell))));
  assert.equal(fov.look(at(2, 1), { radius: 1 }).places().length, 5);
  fov.look(at(2, 1), { cone: 90, facing: at(-1, 0) });
  assert.deepEqual([fov.sees(at(0, 1)), fov.sees(at(3, 1))], [true, false]);
  assert.equal(fov.look(at(2, 1), { blocked: [at(1, 1)] }).sees(at(0, 1)), false);
});

test('fog of war counts the viewers of each cell afresh', () => {
  const fov = walled().createFov();
  const counts = fov.count([{ place: at(0, 0), radius: 1 }, { place: at(2, 0), radius: 1 }], new Uint8Array(45).fill(9));
  assert.deepEqual([...counts.subarray(0, 5)], [1, 2, 1, 1, 0]);
});
