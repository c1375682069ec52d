// What `npm pack` gives, installed in a game of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../serve.js';
import { launch } from './browser.js';
import { batch, level } from './native.js';

const web = fileURLToPath(new URL('..', import.meta.url));
const game = mkdtempSync(join(tmpdir(), 'wend-game-'));
after(() => rmSync(game, { recursive: true }));
/** @type {(cwd: string, program: string, ...words: string[]) => string} */
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8', env: { ...process.env, MAKEFLAGS: '' } });

const tarball = run(web, 'npm', 'pack', '--silent', '--pack-destination', game).trim();
writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
run(game, 'npm', 'install', '--offline', '--no-audit', '--silent', `./${tarball}`);

const rows = readFileSync(level('cave.map'), 'utf8').trim().split('\n').slice(4);
const [from, to] = [[rows[1]?.indexOf('.'), 1], [rows.at(-2)?.lastIndexOf('.'), rows.length - 2]];
const [native] = batch(level('cave.map'), [], [{ from, to }]);
const example = /```js\n(.*?)```/s.exec(readFileSync(join(web, '../docs/web.md'), 'utf8'))?.[1] ?? '';
writeFileSync(join(game, 'example.ts'), example);
writeFileSync(join(game, 'game.ts'), `
  import { FLOOR, load, WALL, type Cell } from 'wend';
  const rows = ${JSON.stringify(rows)};
  const grid = (await load()).createGrid(rows[0].length, rows.length);
  grid.pasteTerrain([...rows.join('')].map((letter) => ('.GS'.includes(letter) ? FLOOR : WALL)));
  const cell = ([x, y]: number[]): Cell => ({ x, y });
  const { points } = grid.find(cell([${from}]), cell([${to}]), { everyCell: true });
  console.log(JSON.stringify(points.map(({ x, y }) => [x, y])));
  // @ts-expect-error A grid has no names.
  export const misuse = () => grid.find('inn', 'mill');
`);
// This checks the package's own types too, with none of Node's at hand.
run(game, join(web, 'node_modules/.bin/tsc'), '--strict', '--skipDefaultLibCheck', '--target', 'es2022', '--module', 'nodenext',
  'game.ts', 'example.ts');

test('it finds the native path in Node', () => {
  assert.equal(native?.status, 'found');
  assert.deepEqual(JSON.parse(run(game, process.execPath, 'game.js')), native?.path);
});

test('the example in the manual prints what it says', () => {
  assert.equal(run(game, process.execPath, 'example.js').trim(), /console\.log.*\/\/ (.*)/.exec(example)?.[1]);
});

test('it finds the native path in a browser', async (t) => {
  writeFileSync(join(game, 'index.html'), `<link rel="icon" href="data:,">
    <script type="importmap">{ "imports": { "wend": "./node_modules/wend/dist/lib/index.js" } }</script>
    <script type="module" src="game.js"></script>`);
  const server = await serve(game, 0);
  t.after(server.close);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const [message] = await Promise.all([page.waitForEvent('console'), page.goto(server.url)]);
  assert.equal(message.text(), JSON.stringify(native?.path));
});
