// Navigation meshes: flat ones, and floors from triangles.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { at, at3, near, play, walled, wend, yard } from './common.js';

/** With y up: a yard, a ramp along its north side, and a loft 3 above its east end. */
const HOUSE = {
  vertices: new Float32Array([
    0, 0, 0, 16, 0, 0, 16, 0, 10, 0, 0, 10,
    2, 0, 0, 10, 3, 0, 10, 3, 3, 2, 0, 3,
    10, 3, 0, 16, 3, 0, 16, 3, 10, 10, 3, 10,
  ]),
  indices: new Uint16Array([0, 4, 8].flatMap((first) => [0, 1, 2, 0, 2, 3].map((corner) => first + corner))),
};

test('a path follows a dragged obstacle and a changed radius', () => {
  const mesh = yard();
  const find = () => mesh.find(at(2, 10), at(28, 10));
  const wall = mesh.addObject({ position: at(15, 10), size: at(4, 16) });
  const slim = find().cost;
  mesh.mover.setRules({ radius: 0.9 });
  assert.ok(slim > 26 && find().cost > slim && find().cost < 33);
  mesh.mover.setRules({ radius: 1.1 });
  assert.equal(find().status, 'unreachable');
  wall.move(at(15, 3), 90);
  assert.deepEqual(find().points, [at(2, 10), at(28, 10)]);
});

test('rays, slides and polygons keep the radius from walls', () => {
  const mesh = yard();
  const hit = mesh.raycast(at(5, 5), at(-5, 5));
  near(hit?.distance, 4.5, 0.01);
  near(hit?.normal.x, 1);
  near(mesh.nearestWall(at(5, 2), 9)?.distance, 1.5, 0.01);
  near(mesh.slide(at(1, 5), at(-3, 9))?.y, 9, 0.01);
  assert.equal(mesh.raycast(at(-5, 5), at(5, 5)), undefined);
  const xs = mesh.polygons().flatMap(({ points }) => points.map(({ x }) => x));
  near(Math.min(...xs), 0.5, 0.01);
  near(Math.max(...xs), 29.5, 0.01);
});

test('ground comes from polygons or a grid, and an area gives it a cost', () => {
  const mesh = wend.createNavmesh();
  mesh.addGrid(walled());
  near(mesh.find(at(1, 0.5), at(8, 0.5)).cost, 1 + 2 * Math.hypot(3, 3.5));
  mesh.addPolygons([[at(9, 0), at(19, 0), at(19, 5), at(9, 5)]]);
  mesh.addArea({ position: at(14, 2), size: at(2, 10) }, 2);
  mesh.mover.setTerrainCost(2, 3);
  near(mesh.find(at(8, 2), at(18, 2)).cost, 14, 0.1);
});

test('bots reach goals on floors above each other', () => {
  const crowd = wend.createNavmeshFromTriangles(HOUSE, { axes: 'y_up' }).createCrowd({ mode: 'free' });
  for (const [z, y] of /** @type {const} */ ([[6, 0], [8, 3]])) crowd.add(at3(1, 0, z), { speed: 4 }).go(at3(14, y, 8));
  assert.equal(play(crowd, 15).filter(({ type }) => type === 'arrived').length, 2);
  const { positions, dimensions } = crowd.poses();
  assert.equal(dimensions, 3);
  [14, 0, 8, 14, 3, 8].forEach((expected, i) => near(positions[i], expected, 0.1));
});

test('a mover that may drop takes a link off the loft', () => {
  const mesh = wend.createNavmeshFromTriangles(HOUSE, { axes: 'y_up' });
  const drops = (mover = mesh.mover) => mesh.find(at3(12, 3, 8), at3(7, 0, 8), { mover }).steps.some(({ isLink }) => isLink);
  assert.deepEqual([drops(), drops(mesh.createMover({ maxDescent: 4 }))], [false, true]);
});

test('saved tiles make the same floors in another mesh', () => {
  /** @type {number[]} */
  const reports = [];
  const built = wend.createNavmeshFromTriangles(HOUSE, { axes: 'y_up', progress: (done) => reports.push(done) });
  assert.ok(reports.length > 0);
  const streamed = wend.createNavmesh({ axes: 'y_up', floors: true });
  for (const tile of built.tiles) assert.deepEqual(streamed.addTile(built.saveTile(tile)), tile);
  const [start, goal] = [at3(1, 0, 8), at3(14, 3, 9)];
  assert.deepEqual(streamed.find(start, goal).points, built.find(start, goal).points);
  streamed.removeTile(streamed.tileAt(goal));
  assert.equal(streamed.find(start, goal).status, 'blocked_goal');
});

test('a platform of triangles is added and moved', () => {
  const mesh = wend.createNavmesh({ floors: true });
  const platform = mesh.addTriangles({ vertices: [0, 0, 0, 9, 0, 0, 0, 9, 0] });
  platform.move(at3(0, 0, 5));
  near(mesh.mover.snap(at3(2, 2, 0))?.z, 5, 0.1);
  near(mesh.bounds.max.x, 9, 1);
});
