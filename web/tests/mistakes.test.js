// Each mistake is an exception that names its cause.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { at, at3, fails, play, walled, wend, yard } from './common.js';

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

test('a 0 that has no meaning is refused, and not taken for the default', () => {
  const grid = walled();
  const crowd = grid.createCrowd({ mode: 'free' });
  /** @type {[(options: any) => unknown, string[]][]} */
  const calls = [
    [(options) => wend.createGrid(3, 3, options), ['cellSize', 'moves', 'diagonal', 'size']],
    [(options) => wend.createVolume(3, 3, 3, { walks: true, ...options }), ['height', 'slope', 'moves']],
    [(options) => wend.createNavmesh({ floors: true, ...options }), ['radius', 'bodyHeight', 'precision', 'tileSize', 'detail']],
    [(options) => grid.createMover().setRules(options), ['moves', 'diagonal', 'size']],
    [(options) => grid.find(at(0, 0), at(1, 0), options), ['weight', 'maxNodes']],
    [(options) => grid.addLink(at(0, 0), at(8, 0), options), ['width']],
    [(options) => grid.createField().flee(at(0, 0), options), ['daring', 'maxNodes']],
    [(options) => grid.createFov().look(at(0, 0), options), ['cone']],
    [(options) => grid.mover.bake(options), ['maxBytes']],
    [(options) => grid.mover.draw({}, options), ['nodeSize', 'arrowStride']],
    [(options) => grid.createCrowd(options), ['searchBudget', 'patience']],
    [(options) => crowd.add(at(0, 0), options), ['speed', 'radius', 'acceleration', 'turnRate']],
    [(options) => crowd.order([], { to: at(0, 0), formation: 'box', ...options }), ['abreast', 'spacing']],
  ];
  for (const [call, keys] of calls) for (const key of keys) fails('argument', new RegExp(`${key}.*not 0`), () => call({ [key]: 0 }));
});

test('a 0 that has a meaning keeps it', () => {
  const grid = wend.createGrid(6, 2, { maxClimb: 0 });
  grid.setHeight(at(5, 0), 1);
  assert.deepEqual([grid.find(at(0, 0), at(5, 0)).status, grid.mover.rules.maxClimb], ['unreachable', 0]);
  assert.deepEqual(grid.createFov().look(at(1, 1), { radius: 0 }).places(), [at(1, 1)]);
  const mover = grid.createMover({ size: 2 });
  assert.deepEqual([0, undefined].map((within) => grid.find(at(0, 0), at(3, 0), { mover, within }).cost), [2, 3]);

  const crowd = walled().createCrowd({ mode: 'free' });
  const unit = crowd.add(at(0, 0));
  unit.go(at(3, 0), { within: 0 });
  play(crowd, 5);
  assert.deepEqual([unit.pose.activity, unit.pose.place], ['arrived', at(2, 0)]);

  const volume = wend.createVolume(2, 1, 4, { walks: true, step: 0 });
  volume.setTerrain(at3(1, 0, 0), 1);
  assert.equal(volume.find(at3(0, 0, 0), at3(1, 0, 1)).status, 'unreachable');
});

test('a failure never shows the message of an earlier one', () => {
  const grid = walled();
  fails('off_map', /77/, () => grid.setTerrain(at(77, 0), 1));
  fails('off_map', /^(?!.*77).*off the map/, () => grid.mover.sees(at(0, 0), at(88, 0)));
  const field = grid.createField();
  fails('off_map', /77/, () => field.flow(at(77, 0)));
  fails('off_map', /^(?!.*77).*off the map/, () => field.next(at(88, 0)));
});

test('objects of another map or crowd are refused', () => {
  const [grid, other] = [walled(), walled()];
  const [start, goal, crowd] = [at(0, 0), at(1, 0), grid.createCrowd()];
  const unit = crowd.add(start);
  const uses = [
    () => grid.find(start, goal, { overlay: other.createOverlay() }),
    () => grid.find(start, goal, { within: 2, sight: other.mover }),
    () => grid.findMatch(start, { set: other.createGoalSet() }),
    () => grid.createField().flow(goal, { mover: other.mover }),
    () => grid.createFov().look(start, { mover: other.mover }),
    () => grid.createOverlay().ignore(other.addObject({ radius: 1 })),
    () => crowd.add(start, { mover: other.mover }),
    () => crowd.save({ fields: [other.createField()] }),
    () => crowd.order([grid.createCrowd().add(start)], { to: goal }),
    () => unit.follow(other.createField()),
    () => yard().raycast(start, goal, yard().mover),
  ];
  for (const use of uses) fails('argument', /another (map|crowd)/, use);
});

test('arrays of the wrong shape are refused', () => {
  fails('argument', /row 1 has 1 cells, but row 0 has 2/, () => wend.createGridFromRows([[0, 0], [0]]));
  fails('argument', /cell 0,0, with no terrainOf/, () => wend.createGridFromRows(['..']));
  fails('argument', /cell 1,0 cannot cost 0/, () => wend.createGridFromCosts([[1, 0]]));
  fails('argument', /Float64Array of 45/, () => walled().createField().costs({ into: new Float64Array(44) }));
  fails('argument', /do not make vertices/, () => wend.createNavmeshFromTriangles({ vertices: [0, 0] }));
  fails('argument', /./, () => wend.createNavmeshFromTriangles({ vertices: [0, 0, 0], indices: [0, 0, 5] }));
  fails('argument', /a size, a radius or points/, () => walled().addObject({ position: at(1, 1) }));
});

test('an exception in a callback is thrown again, and the map still works', () => {
  const error = new Error('from the game');
  const raise = () => { throw error; };
  const grid = walled();
  const search = grid.createSearch();
  search.trace(raise);
  const calls = [
    () => grid.findMatch(at(0, 0), { test: raise }),
    () => search.find(at(0, 0), at(8, 0)),
    () => grid.mover.bake({ progress: raise }),
    () => grid.mover.draw({ polygon: raise }),
    () => grid.edit(raise),
    () => wend.createCallbackMap({ neighbors: raise }).find(at(0, 0), at(1, 0)),
    () => wend.createNavmeshFromTriangles({ vertices: [0, 0, 0, 9, 0, 0, 0, 9, 0] }, { progress: raise }),
  ];
  for (const call of calls) {
    assert.throws(call, (thrown) => thrown === error);
    assert.equal(grid.find(at(0, 4), at(8, 4)).cost, 8);
  }
});

test('a callback may query its map, but not change it or dispose of it', () => {
  const grid = walled();
  assert.deepEqual(grid.findMatch(at(0, 0), { test: (place) => grid.find(place, at(3, 0)).cost === 0 }).goal, at(3, 0));
  fails('state', /cannot change/, () => grid.findMatch(at(0, 0), { test: (place) => grid.setTerrain(place, 1) }));
  fails('state', /cannot dispose/, () => grid.findMatch(at(0, 0), { test: () => grid.dispose() }));
});

test('options of the wrong shape or spelling are refused', () => {
  /** @type {any} */
  const [grid, loose] = [walled(), wend];
  const [a, b, crowd] = [at(0, 0), at(8, 0), grid.createCrowd()];
  fails('argument', /'move': did you mean 'moves'/, () => loose.createGrid(3, 3, { move: 4 }));
  fails('argument', /'oneWay'/, () => grid.addLink(a, b, { oneway: true }));
  fails('argument', /'maxCost'/, () => grid.find(a, b, { max_cost: 1 }));
  fails('argument', /'standGround'/, () => crowd.add(a).go(b, { standground: true }));
  fails('argument', /'teams'/, () => crowd.findUnits({ team: 1 }));
  fails('argument', /teams must be a list/, () => crowd.findUnits({ teams: 0 }));
  fails('argument', /not a function/, () => grid.findMatch(a, () => true));
  fails('argument', /not 'free'/, () => grid.createCrowd('free'));
  fails('argument', /not 3/, () => grid.addLink(a, b, 3));
  fails('argument', /not null/, () => loose.createGrid(3, 3, null));
  fails('argument', /\{ mover, /, () => grid.find(a, b, grid.createMover()));
  fails('argument', /belong in its position/, () => grid.addObject({ x: 5, y: 3, radius: 1 }));
  fails('argument', /z/, () => wend.createGrid(9, 9, { axes: 'y_up' }).addObject({ position: at(5, 5), radius: 1 }));
  fails('argument', /rows must be a list/, () => loose.createGridFromRows('..#\n...', { terrainOf: () => 0 }));
  fails('argument', /no points/, () => grid.checkPath(grid.find(a, at(4, 0))));
});

test("options may be a game's own object, with getters and other keys", () => {
  class Knight {
    health = 9;
    get speed() { return this.health / 3; }
  }
  assert.equal(walled().createCrowd().add(at(0, 0), new Knight()).options.speed, 3);
});

test('a mover with units cannot become narrower than they are', () => {
  const mesh = yard();
  mesh.createCrowd({ mode: 'free' }).add(at(3, 3));
  fails('state', /cannot shrink/, () => mesh.mover.setRules({ radius: 0.25 }));
});

test('what a callback spoilt by throwing is not kept', () => {
  let isLoaded = false;
  const map = wend.createCallbackMap({
    neighbors: ({ x, y }) => [{ place: at(x + 1, y) }],
    terrain: ({ x }) => {
      if (x === 2 && !isLoaded) throw new Error('not loaded');
      return 0;
    },
  });
  const [queue, crowd] = [map.createQueue(), map.createCrowd()];
  for (const x of [0, 10]) {
    queue.add(at(x, 0), at(x + 3, 0));
    crowd.add(at(x, 0)).go(at(x + 3, 0));
  }
  assert.throws(() => queue.update(1000), /not loaded/);
  assert.throws(() => crowd.update(0.05), /not loaded/);
  isLoaded = true;
  assert.deepEqual(queue.update(1000).map(({ error, path }) => error?.code ?? path?.cost), ['argument', 3]);
  assert.equal(queue.pending, 0);
  play(crowd, 5);
  assert.deepEqual(crowd.units.map(({ pose }) => pose.place.x), [3, 13]);
});

test('callbacks that nest without end are stopped', () => {
  const grid = walled();
  /** @type {() => unknown} */
  const again = () => grid.findMatch(at(0, 0), { test: again });
  fails('limit', /nested/, again);
  assert.equal(grid.find(at(0, 0), at(8, 0)).status, 'found');
});
