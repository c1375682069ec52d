// The playground's examples, links and readers, which need no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../dist/lib/node.js';
import { Army } from '../../dist/playground/scenes/grid/army.js';
import { EXAMPLES, upright } from '../../dist/playground/scenes/grid/examples.js';
import { TERRAIN } from '../../dist/playground/scenes/grid/layout.js';
import { readLayout, writeLayout } from '../../dist/playground/scenes/grid/link.js';
import { readMap } from '../../dist/playground/scenes/grid/read-map.js';
import { SETTINGS } from '../../dist/playground/scenes/grid/settings.js';
import { Solver } from '../../dist/playground/scenes/grid/solver.js';
import { createWorld } from '../../dist/playground/scenes/grid/world.js';
import { scatter } from '../../dist/playground/scenes/math.js';
import { readSettings } from '../../dist/playground/scenes/values.js';

const wend = await load();
const defaults = readSettings(SETTINGS, new Map());
/** @param {import('../../dist/playground/scenes/grid/layout.js').Layout} layout */
const encode = (layout) => new URLSearchParams(writeLayout(layout)).toString();
/** @param {string} link */
const decode = (link) => readLayout(new URLSearchParams(link));

for (const [name, make] of Object.entries(EXAMPLES)) {
  test(`the example ${name} has a path either way up, and survives a link`, () => {
    for (const scene of [make(), upright(make())]) {
      const { answer } = new Solver(createWorld(wend, scene), defaults);
      assert.equal(answer.kind === 'path' && answer.path.status, 'found');
      assert.deepEqual(decode(encode(scene)), scene);
    }
  });
}

test('units of every kind of crowd reach the goal on every kind of map', () => {
  for (const kind of /** @type {const} */ (['square', 'hex', 'graph'])) {
    for (const crowd of SETTINGS.crowd) {
      const army = new Army(createWorld(wend, { ...readMap('S.........\n....#.....\n....#.....\n.........E'), kind }), crowd);
      const count = army.poses.length;
      for (let tick = 0; tick < 600 && army.poses.length > 0; tick++) army.update(0.1);
      assert.ok(count > 3);
      assert.equal(army.arrived, count, `${crowd} on ${kind}`);
    }
  }
});

test('all 240 tile units get through the maze, from each corner to the opposite one', () => {
  for (const start of [{ x: 1, y: 35 }, { x: 1, y: 1 }, { x: 59, y: 1 }, { x: 59, y: 35 }]) {
    const goal = { x: 60 - start.x, y: 36 - start.y };
    const world = createWorld(wend, { ...EXAMPLES.maze(), start, goal });
    const army = new Army(world, 'tiles');
    // Frames are uneven, as in a browser, but longer, which keeps the test quick.
    for (let frame = 0; frame < 3000 && army.poses.length > 0; frame++) army.update(0.05 + 0.15 * scatter(frame, 0, 0));
    assert.equal(army.arrived, 240, `from ${start.x},${start.y}`);
    world.map.dispose();
  }
});

test('a wall that is built in their way holds units back until it is opened', () => {
  for (const crowd of SETTINGS.crowd) {
    const world = createWorld(wend, EXAMPLES.empty());
    const army = new Army(world, crowd);
    const march = (ticks = 0) => {
      for (let tick = 0; tick < ticks && army.poses.length > 0; tick++) army.update(0.1);
    };
    march(5);
    for (let y = 0; y < world.layout.height; y++) world.paint({ x: 22, y }, TERRAIN.wall);
    march(120);
    assert.ok(army.poses.length > 100 && army.poses.every(({ position }) => position.x < 22), crowd);
    for (let y = 0; y < 8; y++) world.paint({ x: 22, y }, TERRAIN.floor);
    march(1500);
    assert.equal(army.poses.length, 0, crowd);
  }
});

test('a damaged link says what is wrong', () => {
  const link = encode(EXAMPLES.valley());
  assert.throws(() => decode(link.slice(0, -9)), /cut short/);
  assert.throws(() => decode(`${link}z`), /'z' is not a terrain/);
  assert.throws(() => decode(link.replace('map=48x30', 'map=9999x9999')), /too large/);
  assert.throws(() => decode(link.replace('goal=41', 'goal=48')), /off the map/);
  assert.throws(() => decode('top'), /'kind'/);
});

test('text and Moving AI maps each have their own letters', () => {
  assert.deepEqual(readMap('\uFEFFo1s#\r\nx@0e\r\n\r\n.295\r\n'), {
    kind: 'square', width: 4, height: 3, start: { x: 2, y: 0 }, goal: { x: 3, y: 1 },
    terrain: Uint8Array.of(0, 0, 0, 1, 1, 1, 1, 0, 0, 2, 9, 5),
  });
  assert.deepEqual(readMap('type octile\nheight 2\nwidth 5\nmap\n.@GS.\nOTW@.\n'), {
    kind: 'square', width: 5, height: 2, start: { x: 2, y: 0 }, goal: { x: 4, y: 1 },
    terrain: Uint8Array.of(0, 1, 0, 0, 0, 1, 1, 1, 1, 0),
  });
  assert.deepEqual([readMap('S . #\n. . E').kind, readMap('S . #\n . . E').kind], ['square', 'hex']);
});

test('a map with only a start or only a goal gets the other on a cell of its own', () => {
  for (const text of ['S..', '..S', 'E..', '..E', '.E.', 'S#.', '.#E', '..', '.#.']) {
    const { start, goal, terrain } = readMap(text);
    assert.notDeepEqual(start, goal, text);
    assert.deepEqual([terrain[start.x], terrain[goal.x]], [TERRAIN.floor, TERRAIN.floor], text);
  }
});

test('a map that cannot be read names the line and the cause', () => {
  /** @type {[string, RegExp][]} */
  const cases = [
    ['\n', /empty/],
    ['\uFFFDPNG\0', /it is an image.*wend command/],
    ['<?xml version="1.0"?>', /it is XML or JSON/],
    ['1,0\n0,1', /it is a CSV table/],
    ['The marsh;;;\r\n;;;\r\nS;1;2,5;E\r\n', /it is a CSV table/],
    ['P2\n2 1\n255\n0 255', /it is an image/],
    ['S#', /needs two open cells/],
    ['...\n\n.~.', /line 3: '~' is not a cell/],
    ['...\n..', /line 2: this row has 2 cells rather than 3/],
    ['...\n ...', /line 2: this row is not indented/],
    ['height 2\nwidth 2', /cut off before the line 'map'/],
    ['height 2\nwidth x\nmap', /line 2: the width must be/],
    ['height 2\nmap\n..', /no width/],
    ['height 2\nwidth 2\nmap\n..', /line 4: the file is cut off after 1 of its 2 rows/],
    ['height 1\nwidth 2\nmap\n..\n..', /line 5: there are more rows/],
    ['height 1\nwidth 2\nmap\n.#', /line 4: '#' is not a cell. A Moving AI map/],
    ['height 5000\nwidth 2\nmap', /too large/],
  ];
  for (const [text, message] of cases) assert.throws(() => readMap(text), message);
});
