// What `npm pack` gives, installed in a game of its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../serve.js';
import { launch } from './browser.js';
import { batch, level } from './native.js';

const web = fileURLToPath(new URL('..', import.meta.url));
const game = mkdtempSync(join(tmpdir(), 'wend-game-'));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(game, { recursive: true });
});
/** Copied now, because Vite's server sets NODE_ENV, which would turn a later build into one for development. */
const env = { ...process.env, MAKEFLAGS: '' };
/** @type {(cwd: string, program: string, ...words: string[]) => string} */
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8', env });

const tarball = run(web, 'npm', 'pack', '--silent', '--pack-destination', game).trim();
writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
run(game, 'npm', 'install', '--offline', '--no-audit', '--silent', `./${tarball}`);

const rows = readFileSync(level('cave.map'), 'utf8').trim().split('\n').slice(4);
const [from, to] = [[rows[1]?.indexOf('.'), 1], [rows.at(-2)?.lastIndexOf('.'), rows.length - 2]];
const [native] = batch(level('cave.map'), [], [{ from, to }]);
const example = /```js\n(.*?)```/s.exec(readFileSync(join(web, 'README.md'), 'utf8'))?.[1] ?? '';
writeFileSync(join(game, 'example.ts'), example);
writeFileSync(join(game, 'game.ts'), `
  import { FLOOR, load, WALL, type Cell, type Grid } from 'wend';
  const rows = ${JSON.stringify(rows)};
  const cell = ([x, y]: number[]): Cell => ({ x, y });
  load().then((wend) => {
    const grid = wend.createGridFromRows(rows, { terrainOf: (letter) => ('.GS'.includes(letter) ? FLOOR : WALL) });
    const { points } = grid.find(cell([${from}]), cell([${to}]), { everyCell: true });
    console.log(JSON.stringify(points.map(({ x, y }) => [x, y])));
  });
  // @ts-expect-error A grid has no names.
  export const misuse = (grid: Grid) => grid.find('inn', 'mill');
`);
writeFileSync(join(game, 'index.html'), '<link rel="icon" href="data:,"><script type="module" src="/game.js"></script>');
// This checks the package's own types too, with none of Node's at hand.
run(game, join(web, 'node_modules/.bin/tsc'), '--strict', '--skipDefaultLibCheck', '--target', 'es2022', '--module', 'nodenext',
  'game.ts', 'example.ts');

test('it finds the native path in Node', () => {
  assert.equal(native?.status, 'found');
  assert.deepEqual(JSON.parse(run(game, process.execPath, 'game.js')), native?.path);
});

test('the first example of the README prints what it says', () => {
  assert.equal(run(game, process.execPath, 'example.js').trim(), /console\.log.*\/\/ (.*)/.exec(example)?.[1]);
});

/**
 * The first thing that a page logs, other than Vite's own messages, or the first error.
 * @param {string} url
 * @returns {Promise<string>}
 */
async function firstLog(url) {
  const page = await browser.newPage();
  try {
    const logged = page.waitForEvent('console', { predicate: (message) => !message.text().startsWith('[vite]'), timeout: 60000 });
    const failed = new Promise((resolve) => page.on('pageerror', (error) => resolve(String(error))));
    const [text] = await Promise.all([Promise.race([logged.then((message) => message.text()), failed]), page.goto(url)]);
    return text;
  } finally {
    await page.close();
  }
}

test('it finds the native path in a browser, with no bundler', async (t) => {
  writeFileSync(join(game, 'plain.html'), `<link rel="icon" href="data:,">
    <script type="importmap">{ "imports": { "wend": "./node_modules/wend/dist/lib/index.js" } }</script>
    <script type="module" src="game.js"></script>`);
  const server = await serve(game, 0);
  t.after(server.close);
  assert.equal(await firstLog(`${server.url}plain.html`), JSON.stringify(native?.path));
});

for (const vite of ['vite5', 'vite7']) {
  test(`it finds the native path under the development server of ${vite}`, async (t) => {
    const { createServer } = await import(vite);
    const server = await createServer({ root: game, logLevel: 'error', server: { host: '127.0.0.1' } });
    t.after(() => server.close());
    await server.listen();
    assert.equal(await firstLog(server.resolvedUrls.local[0]), JSON.stringify(native?.path));
  });

  test(`a production build by ${vite} finds it too, and holds the WebAssembly once`, async (t) => {
    run(game, process.execPath, join(web, 'node_modules', vite, 'bin/vite.js'), 'build', '--logLevel', 'error', '--outDir', vite);
    assert.deepEqual(readdirSync(join(game, vite, 'assets')).map((name) => extname(name)).sort(), ['.js', '.wasm']);
    const server = await serve(join(game, vite), 0);
    t.after(server.close);
    assert.equal(await firstLog(server.url), JSON.stringify(native?.path));
  });
}
