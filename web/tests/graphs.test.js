// Graphs, and maps that the game keeps itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WALL } from '../dist/lib/node.js';
import { at, wend } from './common.js';

test('the nodes and edges of a graph are listed, blocked and removed', () => {
  const graph = wend.createGraph();
  ['inn', 'mill', 'keep'].forEach((name, x) => graph.addNode(name, at(3 * x, 0)));
  graph.addEdge('inn', 'mill');
  const { id } = graph.addEdge('mill', 'keep', { cost: 5 });
  assert.deepEqual(graph.links('keep').map((link) => [link.id, link.from, link.to, link.cost]), [[id, 'mill', 'keep', 5]]);
  const xs = new Set();
  graph.mover.draw({ circle: ({ x }) => xs.add(x) }, { nodePosition: (name) => at(name.length, 0) });
  assert.deepEqual(xs, new Set([3, 4]));
  graph.enableNode('mill', false);
  assert.equal(graph.find('inn', 'keep').status, 'unreachable');
  graph.removeNode('mill');
  assert.deepEqual([graph.nodes, graph.contains('mill'), graph.links()], [['inn', 'keep'], false, []]);
});

test('a callback map has terrains, and a field on it goes stale when a change is reported', () => {
  let wall = 9;
  const map = wend.createCallbackMap({
    neighbors: ({ x, y }) => [{ place: at(x + 1, y) }],
    terrain: ({ x }) => (x === wall ? WALL : 0),
    heuristic: (from, to) => Math.abs(to.x - from.x),
    cellSize: 10,
  });
  const field = map.createField();
  field.range(at(0, 0), 5);
  assert.deepEqual([field.size, map.find(at(0, 0), at(5, 0)).cost, map.fromWorld(at(-1, 25))], [6, 5, at(-1, 2)]);
  wall = 3;
  map.reportChange(at(3, 0));
  assert.ok(field.stale);
  field.update();
  assert.equal(field.size, 3);
});

test('a callback map has no bounds', () => {
  const map = wend.createCallbackMap({ neighbors: ({ x, y }) => [{ place: at(x - 1000, y), cost: 2 }] });
  assert.equal(map.find(at(0, 7), at(-5000, 7)).cost, 10);
  assert.equal(map.find(at(0, 7), at(1, 7), { maxNodes: 20 }).status, 'gave_up');
});
