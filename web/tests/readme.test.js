// The code blocks of README.md, run in order as one program.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const web = new URL('..', import.meta.url);
const program = [...readFileSync(new URL('README.md', web), 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code).join('\n');
/** @type {(code: string) => string[]} */
const run = (code) =>
  execFileSync(process.execPath, ['--input-type=module'], { cwd: web, input: code, encoding: 'utf8' }).trim().split('\n');

test('the examples print what their comments say', () => {
  assert.deepEqual(run(program), [...program.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, printed]) => printed));
});

test('the Phaser recipe leads round the tiles that collide, in pixels', () => {
  const data = [[false, true, false], [false, false, false]].map((row) => row.map((collides) => ({ collides })));
  const layer = { x: 100, y: 0, scaleX: 2, scaleY: 2, layer: { data, tileWidth: 16, tileHeight: 16 } };
  const printed = run(`${program}
    const tiles = gridFromLayer(${JSON.stringify(layer)});
    console.log(waypoints(tiles, { x: 101, y: 1, z: 0 }, { x: 190, y: 1 }).map(({ x, y }) => x + ',' + y).join(' '));`);
  assert.equal(printed.at(-1), '116,16 116,48 180,48 180,16');
});
