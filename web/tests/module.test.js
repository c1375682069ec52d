// The module as a game uses it, and misuses it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { FLOOR, load, WALL } from '../dist/lib/node.js';

const wend = await load();
/** @type {(x: number, y: number) => { x: number, y: number }} */
const at = (x, y) => ({ x, y });
/** @type {(code: string, message: RegExp, call: () => unknown) => void} */
const fails = (code, message, call) => assert.throws(call, { name: 'WendError', code, message });

/** 9 by 5, with a wall down the middle but for the last row. */
function walled() {
  const grid = wend.createGrid(9, 5);
  grid.fillTerrain(at(4, 0), at(4, 3), WALL);
  return grid;
}

test('the WebAssembly imports nothing, and is of the version of the package', () => {
  const bytes = readFileSync(new URL('../dist/lib/wend.wasm', import.meta.url));
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), []);
  assert.equal(wend.version, JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
});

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

test('a grid has a place in the world, and may wrap', () => {
  const grid = wend.createGrid(9, 5, { cellSize: 10, origin: at(100, 200), wrapX: true });
  grid.setTerrain(at(1, 0), WALL);
  assert.deepEqual(grid.toWorld(at(1, 2)), at(115, 225));
  assert.deepEqual([grid.fromWorld(at(119, 220)), grid.fromWorld(at(0, 0))], [at(1, 2), undefined]);
  assert.deepEqual(grid.mover.snap(at(118, 205)), at(2, 0));
  assert.equal(grid.find(at(0, 3), at(8, 3)).cost, 1);
  assert.deepEqual([grid.mover.sees(at(0, 0), at(2, 0)), grid.mover.sees(at(0, 1), at(2, 1))], [false, true]);
  assert.deepEqual([grid.mover.mayReach(at(0, 0), at(1, 0)), grid.mover.mayReach(at(0, 0), at(2, 0))], [false, true]);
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

test('mistakes are exceptions that name the cause', () => {
  const grid = walled();
  const graph = wend.createGraph();
  graph.addNode('inn');
  fails('argument', /0/, () => wend.createGrid(0, 5));
  fails('limit', /99999/, () => wend.createGrid(99999, 5));
  fails('argument', /moves/, () => grid.createMover({ moves: 5 }));
  fails('off_map', /9, ?0/, () => grid.find(at(0, 0), at(9, 0)));
  fails('argument', /whole number, not 1.5/, () => grid.find(at(1.5, 0), at(2, 0)));
  fails('argument', /0 to 255, not 256/, () => grid.setTerrain(at(0, 0), 256));
  fails('argument', /takes 45 terrains, not 1/, () => grid.pasteTerrain([0]));
  // @ts-expect-error Not a method.
  fails('argument', /auto, astar, jump; not 'a\*'/, () => grid.find(at(0, 0), at(1, 0), { method: 'a*' }));
  fails('state', /edit/, () => grid.edit(() => grid.find(at(0, 0), at(1, 0))));
  fails('not_found', /no node is called 'mill'/, () => graph.find('inn', 'mill'));
  fails('argument', /inn/, () => graph.addNode('inn'));
  fails('unsupported', /./, () => graph.createCrowd({ mode: 'free' }));
  fails('argument', /another map/, () => grid.find(at(0, 0), at(1, 0), { mover: walled().mover }));
  assert.equal(grid.find(at(0, 0), at(1, 0)).status, 'found');
});

test('a value of the wrong type is refused, and never read as an address or as 0', () => {
  /** @type {any} */
  const grid = walled();
  const unit = grid.createCrowd().add(at(0, 0));
  fails('argument', /at least 0/, () => grid.addLink(at(0, 0), at(8, 0), { cost: -3.4028234663852886e38 }));
  fails('argument', /not '3'/, () => grid.addLink(at(0, 0), at(8, 0), { cost: '3' }));
  fails('argument', /not '2'/, () => grid.find(at(0, 0), at(8, 0), { maxCost: '2' }));
  fails('argument', /not '4'/, () => grid.createCrowd().add(at(0, 0), { speed: '4' }));
  fails('argument', /\{ x, y \}, not an array/, () => grid.terrain([0, 0]));
  fails('argument', /\{ x, y \}, not undefined/, () => grid.find(at(0, 0)));
  fails('argument', /x must be a number, not NaN/, () => grid.mover.snap(at(NaN, 0)));
  fails('argument', /a Mover must be/, () => grid.find(at(0, 0), at(1, 0), { mover: { size: 2 } }));
  fails('argument', /a Field must be/, () => unit.follow(grid.createSearch()));
  fails('argument', /seconds/, () => grid.createCrowd().update());
  fails('argument', /budget/, () => grid.createField().range(at(0, 0)));
  fails('argument', /true or false/, () => unit.hold());
  fails('argument', /maxNodes/, () => grid.find(at(0, 0), at(1, 0), { maxNodes: 0 }));
  fails('argument', /or Infinity/, () => grid.mover.setTerrainCost(2, 0));
});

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

test('disposal gives the memory back', () => {
  // Each round takes most of a megabyte.
  const terrains = new Uint8Array(256 * 256);
  const before = process.memoryUsage().rss;
  for (let round = 0; round < 200; round++) {
    const grid = wend.createGrid(256, 256);
    grid.pasteTerrain(terrains);
    const mover = grid.createMover();
    grid.createField().range(at(0, 0), 3, { mover });
    mover.dispose();
    grid.dispose();
  }
  assert.ok(process.memoryUsage().rss - before < 40e6);
});
