// The scene of bindings/shared/scenario.c, played through the public layer, gives the same bits as in C.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { WALL } from '../dist/lib/node.js';
import { at, at3, wend } from './common.js';

const MUD = 2;
const [START, GOAL] = [at(2, 3), at(44, 5)];

/** @param {number[]} numbers */
function summary(numbers) {
  const bytes = Buffer.alloc(8 * numbers.length);
  numbers.forEach((number, i) => bytes.writeDoubleLE(number, 8 * i));
  return `${numbers.length} ${bytes.reduce((hash, byte) => (hash * 257 + byte) % 2147483647, 0)}`;
}

/** @param {import('../dist/lib/index.js').Path<import('../dist/lib/index.js').Vector>} path */
function numbersOf({ cost, points }) {
  return [cost, ...points.flatMap(({ x, y, z }) => (z === undefined ? [x, y] : [x, y, z]))];
}

const grid = wend.createGrid(48, 32);
grid.fillTerrain(at(20, 0), at(21, 24), WALL);
grid.fillTerrain(at(26, 10), at(34, 30), MUD);
grid.mover.setTerrainCost(MUD, 2.5);
grid.setExtraCost(at(22, 25), 0.75);
grid.setSide(at(20, 25), 'east', 'wall');
grid.addObject({ position: at(10, 14), radius: 3 });
const cart = grid.createMover({ moves: 4, size: 2 });

/** @type {Record<string, () => number[]>} */
const PARTS = {
  paths: () => [
    grid.find(START, GOAL),
    grid.find(START, GOAL, { everyCell: true }),
    grid.find(START, GOAL, { smooth: true }),
    grid.find(START, at(21, 5), { nextTo: true }),
    grid.find(START, GOAL, { mover: cart }),
  ].flatMap(numbersOf),

  field() {
    const field = grid.createField();
    field.flow(GOAL);
    const directions = field.directions();
    return [...field.costs()].flatMap((cost, i) => [cost, directions[i] ?? NaN]);
  },

  view: () => [...grid.createFov().look(at(15, 18), { radius: 12 }).cells()],

  crowd() {
    const army = grid.createCrowd({ mode: 'free' });
    for (let i = 0; i < 12; i++) army.add(at(2 + i % 4, 22 + Math.floor(i / 4)), { speed: 4, radius: 0.375 });
    army.order(army.units, { to: at(42, 20), formation: 'box' });
    const numbers = [];
    for (let tick = 1; tick <= 200; tick++) {
      army.update(0.0625);
      if (tick % 50 === 0) numbers.push(...army.poses().positions);
    }
    return numbers;
  },

  saving() {
    const bytes = grid.save();
    return [...bytes, ...numbersOf(wend.loadMap(bytes, 'grid').find(START, GOAL))];
  },

  volume() {
    const volume = wend.createVolume(16, 16, 16);
    volume.fillTerrain(at3(8, 0, 0), at3(8, 15, 11), WALL);
    return numbersOf(volume.find(at3(1, 2, 3), at3(14, 12, 1)));
  },

  graph() {
    const graph = wend.createGraph();
    graph.addNode('inn', at(0, 0));
    graph.addNode('mill', at(3, 1));
    graph.addNode('keep', at(5, 6));
    graph.addEdge('inn', 'mill');
    graph.addEdge('mill', 'keep');
    graph.addEdge('keep', 'inn', { cost: 8, oneWay: true });
    return [graph.find('inn', 'keep').cost, graph.find('keep', 'inn').cost];
  },

  navmesh() {
    const mesh = wend.createNavmesh({ radius: 0.5 });
    mesh.addOutline([at(0, 0), at(30, 0), at(30, 20), at(0, 20)]);
    mesh.addObstacle([at(10, 4), at(18.5, 7), at(13, 16.25)]);
    return numbersOf(mesh.find(at(2, 9.5), at(27, 10)));
  },

  floors() {
    const mesh = wend.createNavmeshFromTriangles({
      vertices: new Float32Array([0, 0, 0, 8, 0, 0, 8, 8, 0, 0, 8, 0, 16, 0, 3, 16, 8, 3]),
      indices: [0, 1, 2, 0, 2, 3, 1, 4, 5, 1, 5, 2],
    });
    return numbersOf(mesh.find(at3(2, 2, 0), at3(14, 6, 2.25)));
  },
};

test('the shared scenario gives the bits that C gives', () => {
  const lines = Object.entries(PARTS).map(([name, play]) => `${name} ${summary(play())}\n`);
  assert.equal(lines.join(''), readFileSync(new URL('../../bindings/shared/scenario.txt', import.meta.url), 'utf8'));
});
