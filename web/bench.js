// What the JavaScript layer costs on top of the WebAssembly: node bench.js WEND_BASELINE
// The scenes are those that bindings/shared/baseline.c describes. Each time is that of the quickest round.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SIZE } from './dist/lib/generated/structs.js';
import { load } from './dist/lib/node.js';

const ROUNDS = 40;
const UNITS = 3000;

/** @param {string} baseline */
function readScene(baseline) {
  const folder = mkdtempSync(join(tmpdir(), 'wend-bench-'));
  try {
    const native = Number(execFileSync(baseline, [folder], { encoding: 'utf8' }));
    const queries = readFileSync(join(folder, 'queries.txt'), 'utf8').trim().split('\n').map((line) => {
      const [x = 0, y = 0, goalX = 0, goalY = 0] = line.split(' ').map(Number);
      return { start: { x, y }, goal: { x: goalX, y: goalY } };
    });
    return { native, queries, saved: readFileSync(join(folder, 'map.wend')) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * The microseconds of each job. They take turns, so that a busy machine slows both alike.
 * @param {() => unknown} first
 * @param {() => unknown} second
 * @returns {[number, number]}
 */
function compare(first, second) {
  /** @param {() => unknown} job */
  const time = (job) => {
    const began = performance.now();
    job();
    return 1000 * (performance.now() - began);
  };
  const rounds = Array.from({ length: ROUNDS }, () => ({ first: time(first), second: time(second) }));
  return [Math.min(...rounds.map((round) => round.first)), Math.min(...rounds.map((round) => round.second))];
}

/** @type {(what: string, time: number, against: string, base: number, target: number) => void} */
function report(what, time, against, base, target) {
  const verdict = `${(time / base).toFixed(3)}x, which ${time / base <= target ? 'meets' : 'misses'} the target of ${target}x`;
  console.log(`${what}: ${time.toFixed(1)} µs, against ${base.toFixed(1)} µs ${against}: ${verdict}`);
}

const { native, queries, saved } = readScene(process.argv[2] ?? '../build/wend-baseline');
const wend = await load();
const grid = wend.loadMap(saved, 'grid');
const goal = queries[0]?.goal ?? grid.bounds.max;

function benchQueries() {
  // The bare export, with its arguments already in memory, is reached through the module's internals.
  const search = /** @type {any} */ (grid.createSearch());
  const { c, address, map, memory } = search;
  search.read(() => {
    const [starts] = map.packAll(queries.map(({ start }) => start));
    const [goals] = map.packAll(queries.map(({ goal }) => goal));
    const path = memory.reserve(SIZE.path);
    let sum = 0;
    const [bare, layered] = compare(() => {
      for (let i = 0; i < queries.length; i++) c.wend_find(address, starts + i * SIZE.place, goals + i * SIZE.place, 0, path);
    }, () => {
      for (const { start, goal } of queries) {
        const { cost, points } = grid.find(start, goal);
        sum += cost + (points.at(-1)?.x ?? NaN);
      }
    });
    if (!Number.isFinite(sum)) throw new Error('a query found no path');
    report('A query', layered / queries.length, `inside WebAssembly (${native} µs in C)`, bare / queries.length, 1.25);
  });
}

/** @type {(ground: string, map: typeof grid) => void} */
function benchField(ground, map) {
  const field = map.createField();
  const into = new Float64Array(grid.width * grid.height);
  const [computing, reading] = compare(() => field.flow(goal), () => field.costs({ into }));
  report(`Reading a ${grid.width}x${grid.height} field ${ground}`, reading, 'to compute it', computing, 0.1);
}

/** A flow crosses even ground a run of cells at a time. Here it has to weigh each cell. */
function withVariedCosts() {
  const map = wend.loadMap(saved, 'grid');
  map.pasteExtraCost(Float64Array.from({ length: map.width * map.height }, (_, i) => (Math.imul(i, 2654435761) >>> 30)));
  return map;
}

function benchPoses() {
  const crowd = grid.createCrowd({ mode: 'free' });
  for (let i = 0; i < UNITS; i++) crowd.add({ x: i % 60, y: Math.floor(i / 60) }, { speed: 4 }).go(goal);
  for (let frame = 0; frame < 60; frame++) crowd.update(1 / 60);
  const poses = crowd.poses();
  const [updating, reading] = compare(() => crowd.update(1 / 60), () => crowd.poses(poses));
  report(`Reading ${UNITS} poses`, reading, 'for the update', updating, 0.1);
}

benchQueries();
benchField('on even ground', grid);
benchField('with varied costs', withVariedCosts());
benchPoses();
