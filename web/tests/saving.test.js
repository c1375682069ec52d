// Saved maps and crowds, and .wend files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { at, fails, play, walled, wend, yard } from './common.js';
import { baked, batch, level } from './native.js';

test('a loaded map has its movers, links, objects and attachment', () => {
  const grid = walled();
  grid.createMover({ moves: 4 });
  const link = grid.addLink(at(0, 0), at(8, 0), { cost: 1 });
  const crate = grid.addObject({ position: at(4.5, 4.5), radius: 0.4 });
  const loaded = wend.loadMap(grid.save(Uint8Array.of(7, 8)), 'grid');
  const cost = () => loaded.find(at(0, 0), at(8, 0), { mover: loaded.movers[1] }).cost;
  assert.deepEqual([cost(), loaded.attachment], [1, Uint8Array.of(7, 8)]);
  loaded.link(link.id).remove();
  assert.equal(cost(), Infinity);
  loaded.object(crate.id).remove();
  assert.equal(cost(), 16);
});

test('each kind of map loads as itself, and damaged bytes do not load', () => {
  for (const map of [walled(), yard(), wend.createGraph(), wend.createVolume(2, 2, 2)])
    assert.equal(wend.loadMap(map.save()).constructor, map.constructor);
  fails('format', /a navmesh, not a grid/, () => wend.loadMap(yard().save(), 'grid'));
  fails('format', /not a saved map/, () => wend.loadMap(new Uint8Array(40)));
  fails('format', /./, () => wend.loadMap(walled().save().subarray(0, -1)));
  fails('format', /use loadMap/, () => wend.loadLevel(walled().save()));
});

test('a restored crowd goes on exactly as the saved one did', () => {
  const grid = walled();
  const [crowd, copy] = [grid.createCrowd({ mode: 'free' }), grid.createCrowd()];
  for (let y = 0; y < 4; y++) crowd.add(at(0, y)).go(at(8, 0));
  play(crowd, 2);
  copy.restore(crowd.save());
  for (const each of [crowd, copy]) play(each, 3);
  assert.deepEqual(copy.poses().positions, crowd.poses().positions);
  assert.deepEqual(copy.units.map(({ id }) => id), crowd.units.map(({ id }) => id));
  fails('argument', /radius/, () => copy.add(at(0, 0), { radius: 0 }));
});

test('a .wend file opens with its names, and saves as the same bytes', () => {
  const bytes = baked('village.tmx');
  const village = wend.loadLevel(bytes, 'grid');
  assert.deepEqual([village.format, village.placeNames, village.place('well')], ['tiled', ['start', 'goal', 'well'], at(14, 1)]);
  assert.deepEqual(village.layers.map(({ name }) => name), ['Ground', 'Collision']);
  assert.ok(village.notes.some(({ text }) => text.includes('orthogonal')));
  assert.deepEqual([village.cells.max, village.toCell(village.fromCell(at(2, 3))), village.doors], [at(15, 9), at(2, 3), []]);
  const [native] = batch(level('village.tmx'), [], [{ from: [3, 4], to: [12, 9] }]);
  assert.equal(village.map.find(village.place('start'), village.place('goal')).cost.toFixed(4), native?.cost?.toFixed(4));
  assert.deepEqual(Buffer.from(village.save()), bytes);
  village.set(at(3, 4), 'marsh');
  assert.equal(village.map.terrain(at(3, 4)), village.terrains.find(({ name }) => name === 'marsh')?.number);
  assert.throws(() => village.place('inn'), { name: 'WendError', message: /inn/ });
  village.dispose();
  assert.ok(village.map.disposed);
});

test('a .wend file may hold a graph, or floors', () => {
  assert.deepEqual(wend.loadLevel(baked('roads.csv'), 'graph').kinds.map(({ name }) => name), ['toll', 'ferry']);
  const { map } = wend.loadLevel(baked('loft.obj', '--navmesh'), 'navmesh');
  assert.equal(map.find({ x: 1, y: 0, z: 1 }, { x: 9, y: 2.5, z: 5 }).status, 'found');
});

test('a mover that has been disposed of is not saved, though a field still needs it', () => {
  const grid = wend.createGrid(9, 5);
  const [boat, knight, raft, giant] = [1, 2, 3, 4].map((size) => grid.createMover({ size }));
  const fields = [boat, raft].map((mover) => {
    const field = grid.createField();
    field.flow(at(0, 0), { mover });
    mover?.dispose();
    return field;
  });
  const crowd = grid.createCrowd();
  for (const mover of [giant, knight]) crowd.add(at(0, 0), { mover });
  const copy = wend.loadMap(grid.save(), 'grid');
  const restored = copy.createCrowd();
  restored.restore(crowd.save());
  assert.deepEqual(copy.movers.map(({ rules }) => rules.size), [1, 2, 4]);
  assert.deepEqual(restored.units.map(({ options }) => options.mover?.rules.size), [4, 2]);
  assert.equal(fields[0]?.costAt(at(3, 0)), 3);
});

test('an object that is fetched by its id keeps its angle, or asks for it', () => {
  const grid = wend.createGrid(9, 9);
  const { id } = grid.addObject({ position: at(2.5, 4.5), size: at(5, 1), angle: 90 });
  grid.object(id).move(at(4.5, 4.5));
  assert.deepEqual([at(4, 2), at(2, 4)].map((cell) => grid.mover.costAt(cell)), [Infinity, 1]);
  fails('argument', /needs its angle/, () => wend.loadMap(grid.save(), 'grid').object(id).move(at(1, 1)));
});
