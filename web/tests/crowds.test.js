// Crowds: their units, orders, formations and poses.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ACTIVITIES, DIRECTIONS, FLOOR, WALL } from '../dist/lib/node.js';
import { at, fails, near, play, walled, wend } from './common.js';

for (const mode of /** @type {const} */ (['paths', 'tiles', 'free', 'swarm'])) {
  test(`a unit of a ${mode} crowd walks round a wall, and arrives once`, () => {
    const crowd = walled().createCrowd({ mode });
    const unit = crowd.add(at(0, 3), { speed: 4 });
    unit.go(at(8, 3));
    const arrivals = Array.from({ length: 200 }, () => crowd.update(0.1)).flat().filter(({ type }) => type === 'arrived');
    assert.equal(arrivals.length, 1);
    assert.equal(arrivals[0]?.unit, unit);
    assert.deepEqual([unit.pose.place, unit.pose.activity], [at(8, 3), 'arrived']);
    assert.deepEqual([arrivals[0]?.partial, unit.pose.partial], [false, false]);
  });
}

for (const mode of /** @type {const} */ (['paths', 'tiles', 'free'])) {
  test(`a unit of a ${mode} crowd that is walled off arrives partially, until the wall opens`, () => {
    const grid = walled();
    grid.setTerrain(at(4, 4), WALL);
    const crowd = grid.createCrowd({ mode });
    const unit = crowd.add(at(0, 2), { speed: 4, nearest: true });
    const arrivals = () => Array.from({ length: 100 }, () => crowd.update(0.1)).flat()
      .filter(({ type }) => type === 'arrived').map(({ partial }) => partial);
    unit.go(at(8, 2));
    assert.equal(unit.pose.partial, false);
    assert.deepEqual(arrivals(), [true]);
    assert.deepEqual([unit.pose.place, unit.pose.activity, unit.pose.partial], [at(3, 2), 'arrived', true]);
    grid.setTerrain(at(4, 4), FLOOR);
    assert.deepEqual(arrivals(), [false]);
    assert.deepEqual([unit.pose.place, unit.pose.activity, unit.pose.partial], [at(8, 2), 'arrived', false]);
  });
}

test('the stats of a crowd tell whether its budget holds units back', () => {
  /** @param {number} [searchBudget] */
  const afterOneUpdate = (searchBudget) => {
    const grid = wend.createGrid(64, 64);
    grid.fillTerrain(at(32, 0), at(32, 60), WALL);
    const crowd = grid.createCrowd({ mode: 'free', searchBudget });
    for (let y = 0; y < 10; y++) crowd.add(at(0, y)).go(at(63, 0));
    crowd.update(0.1);
    return crowd;
  };
  const ample = afterOneUpdate().stats;
  assert.deepEqual([ample.budget, ample.waiting, ample.searches + ample.shared], [20080, 0, 10]);
  assert.ok(ample.spent > 0 && ample.spent <= ample.budget && ample.shared > ample.searches);

  const crowd = afterOneUpdate(1);
  assert.deepEqual([crowd.stats.budget, crowd.stats.waiting], [1, 10]);
  crowd.dispose();
  fails('state', /disposed/, () => crowd.stats);
});

test('an army ends in the formation that it was given', () => {
  const crowd = wend.createGrid(40, 40).createCrowd({ mode: 'free' });
  for (let i = 0; i < 6; i++) crowd.add(at(2 + i % 2, 10 + i), { speed: 5 });
  crowd.order(crowd.units, { to: at(30, 20), formation: 'line', facing: at(1, 0), spacing: 2, keepPace: true });
  assert.equal(play(crowd, 20).filter(({ type }) => type === 'arrived').length, 6);
  crowd.units.map(({ pose }) => pose).sort((a, b) => a.position.y - b.position.y).forEach(({ position, facing }, i) => {
    near(position.x, 30.5, 0.3);
    near(position.y, 15.5 + 2 * i, 0.3);
    assert.equal(facing, 'east');
  });
});

test('orders wait their turn, and a plan shows them', () => {
  const crowd = walled().createCrowd();
  const unit = crowd.add(at(0, 0), { speed: 2 });
  unit.go(at(3, 0));
  unit.go(at(3, 3), { queue: true });
  crowd.update(0.5);
  assert.deepEqual([unit.plan.place, unit.plan.queued, unit.plan.distance], [at(3, 0), 1, 2]);
  assert.deepEqual(unit.route, [at(1.5, 0.5), at(3.5, 0.5)]);
  play(crowd, 4);
  assert.deepEqual(unit.pose.place, at(3, 3));
});

test('the arrays of poses match each unit, as units come and go', () => {
  const crowd = walled().createCrowd({ mode: 'free' });
  const poses = crowd.poses();
  for (let round = 0; round < 4; round++) {
    for (const x of [0, 2]) crowd.add(at(x, round)).go(at(8, 0));
    crowd.units[0]?.remove();
    play(crowd, 1);
    assert.equal(crowd.poses(poses), poses);
    const each = poses.units.map(({ pose }) => pose);
    assert.equal(each.length, round + 1);
    assert.deepEqual([...poses.positions], each.flatMap(({ position: { x, y } }) => [x, y]));
    assert.deepEqual([...poses.velocities], each.flatMap(({ velocity: { x, y } }) => [x, y]));
    assert.deepEqual([...poses.headings], each.flatMap(({ heading: { x, y } }) => [x, y]));
    assert.deepEqual([...poses.activities].map((i) => ACTIVITIES[i]), each.map(({ activity }) => activity));
    assert.deepEqual([...poses.facings].map((i) => DIRECTIONS[i]), each.map(({ facing }) => facing));
  }
});

test('units are found by distance, box and team', () => {
  const crowd = walled().createCrowd({ mode: 'free' });
  const ids = [0, 1, 63].map((team, y) => crowd.add(at(0, 2 * y), { team }).id);
  /** @param {import('../dist/lib/index.js').UnitFilter<{ x: number, y: number }>} filter */
  const find = (filter) => crowd.findUnits(filter).map(({ id }) => ids.indexOf(id));
  assert.deepEqual(find({ center: at(0, 5) }), [2, 1, 0]);
  assert.deepEqual(find({ box: { min: at(0, 2), max: at(1, 3) } }), [1]);
  assert.deepEqual([find({ teams: [63] }), find({ teams: [] }), find({ center: at(0.5, 2.5), radius: 0 })], [[2], [], [1]]);
});

test('a unit is teleported, driven and given new options', () => {
  const crowd = walled().createCrowd({ mode: 'free' });
  const unit = crowd.add(at(0, 0), { tag: 2 ** 40 });
  unit.setOptions({ radius: 0.25 });
  assert.deepEqual([unit.options.radius, unit.options.tag, unit.options.acceleration], [0.25, 2 ** 40, Infinity]);
  unit.teleport(at(1.5, 1.5));
  unit.drive(at(1, 0));
  play(crowd, 5);
  near(unit.pose.position.x, 3.75, 0.05);
});

test('a follower walks one path', () => {
  const grid = walled();
  const follower = grid.mover.createFollower(at(0, 0));
  follower.setPath(grid.find(at(0, 0), at(3, 0)));
  follower.update(2, 1);
  assert.deepEqual(follower.pose.position, at(2.5, 0.5));
  assert.ok(follower.update(2, 1).includes('arrived'));
});

test('a unit chases at a new speed, and is knocked back even if it is immovable', () => {
  const crowd = wend.createGrid(20, 3).createCrowd({ mode: 'free' });
  const [hunter, quarry] = [crowd.add(at(0, 1)), crowd.add(at(10, 1))];
  quarry.setImmovable(true);
  quarry.knockBack(at(2, 0), 0.5);
  hunter.setSpeed(5);
  hunter.chase(quarry, { within: 3 });
  play(crowd, 4);
  near(quarry.pose.position.x, 12.5, 0.05);
  near(hunter.pose.position.x, 8.5, 0.6);
});
