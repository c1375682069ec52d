// The module gives what native code gives: the same status, cells, cost and count of nodes.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { load, WALL } from '../dist/lib/node.js';
import { readMap } from '../dist/playground/scenes/grid/read-map.js';
import { createWorld } from '../dist/playground/scenes/grid/world.js';
import { scatter } from '../dist/playground/scenes/math.js';
import { batch, level } from './native.js';

const wend = await load();
const folder = mkdtempSync(join(tmpdir(), 'wend-parity-'));
after(() => rmSync(folder, { recursive: true }));

/** @typedef {import('../dist/lib/index.js').Cell} Cell */
/** @param {Cell} cell */
const pair = ({ x, y }) => [x, y];

/**
 * @param {import('../dist/lib/index.js').Path<Cell | string>} ours
 * @param {import('./native.js').Answer | undefined} theirs
 */
function assertSame(ours, theirs) {
  assert.equal(ours.status, theirs?.status);
  assert.deepEqual(ours.points.map((point) => (typeof point === 'string' ? point : pair(point))), theirs?.path ?? []);
  assert.equal(ours.expanded, theirs?.expanded ?? 0);
  if (ours.points.length === 0) assert.equal(ours.cost, Infinity);
  else assert.ok(Math.abs(ours.cost - (theirs?.cost ?? 0)) < 1e-6, `${ours.cost} is not ${theirs?.cost}`);
}

/** @param {string} name */
function open(name) {
  const scene = readMap(readFileSync(level(name), 'utf8'));
  const grid = /** @type {import('../dist/lib/index.js').Grid} */ (createWorld(wend, scene).map);
  /** @type {(i: number, seed: number) => Cell} */
  const pick = (i, seed) => ({ x: Math.floor(scatter(i, 0, seed) * grid.width), y: Math.floor(scatter(i, 1, seed) * grid.height) });
  return { scene, grid, pick };
}

/** @type {[string, string, import('../dist/lib/index.js').Rules][]} */
const CASES = [
  ['keep.txt', '', {}],
  ['keep.txt', '--moves 4', { moves: 4 }],
  ['keep.txt', '--size 2', { size: 2 }],
  ['keep.txt', '--bake', {}],
  ['cave.map', '', {}],
  ['cave.map', '--method astar', {}],
  ['cave.map', '--corners cut', { corners: 'cut' }],
  ['cave.map', '--corners squeeze', { corners: 'squeeze' }],
  ['cave.map', '--bake', {}],
  ['isles.txt', '--hex odd-r', {}],
];

for (const [name, flags, rules] of CASES) {
  test(`paths on ${name} ${flags} are the native ones, through edits`, () => {
    const { grid, pick } = open(name);
    grid.mover.setRules(rules);
    if (flags === '--bake') assert.notEqual(grid.mover.bake().type, 'none');
    const method = flags.includes('astar') ? 'astar' : 'auto';
    const requests = [];
    const paths = [];
    for (let i = 0; i < 200; i++) {
      const [from, to, other] = [pick(i, 1), pick(i, 2), pick(i, 3)];
      if (i % 25 === 24) {
        requests.push({ set: pair(other), terrain: '@' });
        grid.setTerrain(other, WALL);
      }
      const [smooth, nearest, blocked, goals] = [i % 4 === 1, i % 3 === 1, i % 5 === 1 ? [other] : [], i % 7 ? [to] : [to, other]];
      requests.push({ from: pair(from), to_any: goals.map(pair), smooth, nearest, blocked: blocked.map(pair) });
      paths.push(grid.find(from, goals, { everyCell: true, method, smooth, nearest, blocked }));
    }
    const answers = batch(level(name), flags.split(' ').filter(Boolean), requests).filter(({ status }) => status !== 'ok');
    paths.forEach((path, i) => assertSame(path, answers[i]));
    assert.ok(paths.filter(({ status }) => status === 'found').length >= 10);
  });
}

test('ranges and flows are the native ones', () => {
  const { scene: { start, goal }, grid } = open('keep.txt');
  const field = grid.createField();
  const answers = batch(level('keep.txt'), [], [{ range: pair(start), budget: 25 }, { flow: pair(goal) }]);
  [() => field.range(start, 25), () => field.flow(goal)].forEach((fill, i) => {
    assert.equal(fill(), 'ok');
    const cells = answers[i]?.cells ?? [];
    assert.equal(field.places().length, cells.length);
    for (const [x, y, cost] of cells) assert.ok(Math.abs(field.costAt({ x, y }) - cost) < 1e-6);
  });
});

test('paths on a graph are the native ones', () => {
  const graph = wend.createGraph();
  const names = Array.from({ length: 40 }, (_, i) => `né${i}`);
  /** @type {(i: number, seed: number) => string} */
  const pick = (i, seed) => `né${Math.floor(scatter(i, 0, seed) * names.length)}`;
  const edges = names.slice(1).map((to, i) => ({ from: `né${i}`, to }));
  for (let i = 0; i < 60; i++) if (pick(i, 1) !== pick(i, 2)) edges.push({ from: pick(i, 1), to: pick(i, 2) });
  for (const name of names) graph.addNode(name);
  const rows = edges.map(({ from, to }, i) => {
    const [cost, oneWay] = [1 + Math.floor(scatter(i, 0, 3) * 800) / 8, i % 3 === 0];
    graph.addEdge(from, to, { cost, oneWay });
    return `${from},${to},${cost},${oneWay ? 'yes' : 'no'}\n`;
  });
  const file = join(folder, 'graph.csv');
  writeFileSync(file, `from,to,cost,one_way\n${rows.join('')}`);
  const requests = names.map((from, i) => ({ from, to: pick(i, 4) }));
  const answers = batch(file, [], requests);
  requests.forEach(({ from, to }, i) => assertSame(graph.find(from, to), answers[i]));
});
