// A mover's costs and speeds, and what it says of the map.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { at, at3, walled, wend } from './common.js';

const RIVER = 2;

test('terrains, transitions and kinds have costs that read back', () => {
  const { mover } = wend.createGridFromRows([[0, RIVER, 0]]);
  mover.setTerrainCost(RIVER, 4);
  mover.setTransitionCost(0, RIVER, 10);
  mover.setKindCost(7, Infinity);
  assert.deepEqual([mover.terrainCost(RIVER), mover.transitionCost(0, RIVER), mover.transitionCost(RIVER, 0)], [4, 10, 0]);
  assert.deepEqual([mover.kindCost(7), mover.kindCost(8)], [Infinity, 1]);
  assert.deepEqual(mover.neighbors(at(0, 0)), [{ place: at(1, 0), cost: 14 }]);
  mover.setTerrainSpeed(RIVER, 3);
  assert.equal(mover.terrainSpeed(RIVER), 3);
  mover.setTerrainSpeed(RIVER);
  assert.equal(mover.terrainSpeed(RIVER), 0.25);
});

test('a big mover has its own middle, and a line has a cost', () => {
  const grid = walled();
  assert.deepEqual(grid.createMover({ size: 2 }).toWorld(at(1, 1)), at(2, 2));
  assert.deepEqual([grid.mover.lineCost(at(0, 0), at(3, 0)), grid.mover.lineCost(at(0, 0), at(8, 0))], [3, Infinity]);
});

test('a walker climbs a terrain that it takes for a ladder', () => {
  const volume = wend.createVolume(1, 1, 8, { walks: true });
  volume.fillTerrain(at3(0, 0, 0), at3(0, 0, 5), 9);
  const climbs = () => volume.find(at3(0, 0, 0), at3(0, 0, 4)).status === 'found';
  assert.equal(climbs(), false);
  volume.mover.setFooting(9, 'ladder');
  assert.equal(climbs(), true);
});

test('an index is dropped, and a path is drawn', () => {
  const grid = walled();
  assert.notEqual(grid.mover.bake().type, 'none');
  grid.mover.unbake();
  assert.equal(grid.mover.index.type, 'none');
  const marked = new Set();
  grid.mover.drawPath(grid.find(at(0, 0), at(3, 0)), { circle: ({ x }) => marked.add(x) });
  assert.deepEqual(marked, new Set([0.5, 3.5]));
});
