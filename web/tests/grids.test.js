// Making and editing grids and volumes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WALL } from '../dist/lib/node.js';
import { at, at3, near, walled, wend } from './common.js';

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

test('a grid is made from rows of terrains, of letters or of costs', () => {
  const grids = [
    wend.createGridFromRows([[0, 1, 0], [0, 0, 0]]),
    wend.createGridFromRows(['.#.', '...'], { terrainOf: (letter) => Number(letter === '#') }),
    wend.createGridFromCosts([[1, Infinity, 1], [1, 1, 1]]),
    wend.createGridFromCosts(new Float32Array([1, Infinity, 1, 1, 1, 1]), { width: 3 }),
  ];
  for (const grid of grids) assert.deepEqual([grid.width, grid.height, grid.find(at(0, 0), at(2, 0)).cost], [3, 2, 4]);
  assert.equal(wend.createGridFromCosts([[1, 2.5, 4]]).find(at(0, 0), at(2, 0)).cost, 6.5);
});

test('the frame and the rules of one grid make another like it', () => {
  for (const tiling of /** @type {const} */ (['squares', 'odd-r'])) {
    const grid = wend.createGrid(5, 5, { tiling, cellSize: 8, centered: true });
    const copy = wend.createGrid(5, 5, { tiling, ...grid.frame, ...grid.mover.rules });
    assert.deepEqual(copy.toWorld(at(1, 3)), grid.toWorld(at(1, 3)));
  }
});

test('an object blocks the cells under it, wherever it is moved', () => {
  const grid = walled();
  const cost = () => grid.find(at(0, 4), at(8, 4)).cost;
  const crate = grid.addObject({ position: at(4.5, 4.5), radius: 0.4 });
  assert.equal(cost(), Infinity);
  crate.move(at(0.5, 0.5));
  assert.deepEqual([cost(), grid.mover.costAt(at(0, 0))], [8, Infinity]);
  const puddle = grid.addObject({ position: at(4.5, 4.5), size: at(0.5, 0.5), cost: 3 });
  crate.remove();
  assert.deepEqual([cost(), grid.mover.costAt(at(0, 0))], [11, 1]);
  grid.clear();
  puddle.remove();
  assert.equal(cost(), 8);
});

test('thin walls, heights and patterns limit steps', () => {
  const grid = wend.createGrid(3, 1);
  const costs = () => [grid.find(at(0, 0), at(2, 0)).cost, grid.find(at(2, 0), at(0, 0)).cost];
  grid.setSide(at(0, 0), 'east', 'no_entry');
  assert.deepEqual([costs(), grid.side(at(1, 0), 'west')], [[2, Infinity], 'no_exit']);
  grid.setSide(at(0, 0), 'east', 'open');
  grid.pasteHeights([0, 0, 2]);
  grid.mover.setRules({ climbCost: 1.5 });
  assert.deepEqual(costs(), [5, 2]);

  const board = wend.createGrid(8, 8);
  board.mover.setPattern([{ offset: at(1, 2), cost: 1 }, { offset: at(2, 1), cost: 1 }]);
  assert.deepEqual([board.find(at(0, 0), at(3, 3)).cost, board.find(at(0, 0), at(1, 1)).cost], [2, Infinity]);
});

test('regions are read singly or as an array', () => {
  const { mover } = wend.createGridFromRows([[0, 1, 0, 0]]);
  const [left, right] = [mover.regionId(at(0, 0)), mover.regionId(at(3, 0))];
  assert.notEqual(left, right);
  assert.deepEqual([...mover.regionIds()], [left, 0, right, right]);
  assert.deepEqual(mover.region(at(2, 0)), { id: right, size: 2, bounds: { min: at(2, 0), max: at(3, 0) } });
  assert.deepEqual([mover.regionCount, mover.openCount, mover.regionPlaces(at(0, 0))], [2, 3, [at(0, 0)]]);
});

test('in a volume a flyer crosses a wall that stops a walker', () => {
  const volume = wend.createVolume(5, 1, 8);
  volume.fillTerrain(at3(2, 0, 0), at3(2, 0, 2), WALL);
  const [start, goal] = [at3(0, 0, 0), at3(4, 0, 0)];
  near(volume.find(start, goal).cost, 6 + 2 * Math.SQRT2);
  const mover = volume.createMover({ walks: true });
  assert.equal(volume.find(start, goal, { mover }).status, 'unreachable');
  mover.setRules({ ...mover.rules, step: 3 });
  assert.equal(volume.find(start, goal, { mover }).status, 'found');
});

test('triangles become the walls of a volume', () => {
  const volume = wend.createVolume(4, 4, 4);
  assert.equal(volume.addTriangles({ vertices: [-9, -9, 1.5, 30, -9, 1.5, -9, 30, 1.5] }), 16);
  assert.equal(volume.find(at3(0, 0, 0), at3(0, 0, 3)).status, 'unreachable');
});

test('what is filled or pasted reads back', () => {
  const grid = wend.createGrid(3, 2);
  const { revision } = grid;
  const box = { min: at(1, 1), max: at(2, 1) };
  grid.fillExtraCost(at(0, 0), at(2, 1), 2);
  grid.pasteExtraCost([3, 4], box);
  grid.fillData(at(0, 0), at(2, 1), 5);
  grid.pasteData(Uint32Array.of(6, 7), box);
  grid.fillHeight(box.min, box.max, 8);
  grid.setOpenCells([at(2, 1)]);
  const read = [at(0, 0), at(2, 1)].map((cell) => [grid.extraCost(cell), grid.data(cell), grid.heightAt(cell), grid.terrain(cell)]);
  assert.deepEqual(read, [[2, 5, 0, WALL], [4, 7, 8, 0]]);
  assert.notEqual(grid.revision, revision);
});

test('hexes have axial coordinates, distances and rings', () => {
  const grid = wend.createGrid(9, 9, { tiling: 'odd-r' });
  assert.deepEqual([grid.toAxial(at(4, 4)), grid.fromAxial(at(2, 4))], [at(2, 4), at(4, 4)]);
  assert.deepEqual([grid.distance(at(0, 0), at(2, 4), 'manhattan'), grid.within(at(4, 4), 1, 'manhattan').length], [4, 7]);
});

test('a volume fits round its triangles', () => {
  const volume = wend.createVolumeFromTriangles({ vertices: [0, 0, 1, 40, 0, 1, 0, 40, 1] }, { cellSize: 2 });
  const cell = volume.fromWorld(at3(5, 5, 1));
  assert.equal(cell && volume.terrain(cell), WALL);
});
