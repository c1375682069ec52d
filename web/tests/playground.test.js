// The page in headless Chromium, as a visitor uses it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../serve.js';
import { launch } from './browser.js';
import { batch, level } from './native.js';

const browser = await launch();
const server = await serve(fileURLToPath(new URL('../dist', import.meta.url)), 0);
after(async () => {
  await browser.close();
  server.close();
});

/** An empty field of 11 by 7, with the start and the goal 8 apart on its middle row. */
const FIELD = '#kind=square&map=11x7&start=1x3&goal=9x3&cells=a77';
/** With a wall on column 5 from the top to row 4: 2 diagonals down, 4 steps across and 2 up. */
const DETOUR = (4 + 4 * Math.SQRT2).toFixed(2);

/**
 * @param {import('node:test').TestContext} t
 * @param {import('playwright-core').BrowserContextOptions} options
 */
async function visit(t, fragment = FIELD, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 }, ...options });
  /** @type {Error[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  /** @type {(id: string, text: string | RegExp) => Promise<void>} */
  const shows = (id, text) => page.locator(`#${id}`).and(page.getByText(text, { exact: true })).waitFor({ timeout: 20000 })
    .catch(async () => assert.fail(`#${id} shows '${await page.textContent(`#${id}`)}' rather than ${text}`));
  await page.goto(server.url + fragment);
  await shows('outcome', 'Path found');

  const box = await page.locator('#board').boundingBox();
  assert.ok(box);
  /** @type {(x: number, y: number) => [number, number]} */
  const spot = (x, y) => [box.x + ((x + 0.5) * box.width) / 11, box.y + ((y + 0.5) * box.height) / 7];
  /** @type {(from: [number, number], to: [number, number]) => Promise<void>} */
  const drag = async (from, to) => {
    await page.mouse.move(...spot(...from));
    await page.mouse.down();
    await page.mouse.move(...spot(...to));
    await page.mouse.up();
  };
  /** @type {(x: number, y: number) => Promise<boolean>} */
  const pathCrosses = (x, y) => page.evaluate((cell) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('answer'));
    const side = canvas.width / 11;
    return canvas.getContext('2d')?.getImageData((cell.x + 0.5) * side, (cell.y + 0.5) * side, 1, 1).data.join() === '232,84,47,255';
  }, { x, y });
  return { page, shows, spot, drag, pathCrosses };
}

test('the path goes round a painted wall, is cut off by a whole one, and comes back', async (t) => {
  const { page, shows, drag, pathCrosses } = await visit(t);
  await shows('cost', '8.00');
  assert.deepEqual([await pathCrosses(5, 3), await pathCrosses(5, 5)], [true, false]);
  await drag([5, 0], [5, 4]);
  await shows('cost', DETOUR);
  assert.deepEqual([await pathCrosses(5, 3), await pathCrosses(5, 5)], [false, true]);
  await drag([5, 6], [5, 5]);
  await shows('outcome', 'No way through');
  await page.getByRole('radio', { name: 'Water' }).check();
  await drag([5, 3], [5, 3]);
  await shows('cost', '13.00');
  await drag([9, 3], [3, 3]);
  await shows('cost', '2.00');
});

test('the settings change the answer, and a link brings all of it back', async (t) => {
  const { page, shows, drag } = await visit(t);
  await drag([5, 0], [5, 4]);
  for (const [name, ran] of [['Jump', 'Jump points'], ['Baked', 'Baked labels']]) {
    await page.getByRole('radio', { name }).check();
    await shows('ran', ran ?? '');
    await shows('cost', DETOUR);
  }
  await page.getByRole('radio', { name: '3×3' }).check();
  await shows('outcome', 'Goal is blocked');
  await page.getByRole('radio', { name: '2×2' }).check();
  await page.getByRole('radio', { name: '4 ways' }).check();
  await shows('cost', '12.00');
  await page.click('#share');
  const friend = await visit(t, new URL(await page.evaluate(() => location.href)).hash);
  await friend.shows('cost', '12.00');
  await friend.page.getByRole('radio', { name: '1×1' }).check();
  await friend.page.getByRole('radio', { name: 'Flow' }).check();
  await friend.shows('cost', '72');
  await friend.page.getByRole('radio', { name: 'Range' }).check();
  await friend.page.fill('[name=budget]', '1');
  await friend.shows('cost', '5');
});

test('the keyboard paints, places the goal, steps the search and releases units', async (t) => {
  const { page, shows } = await visit(t);
  /** @param {string} keys */
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  await page.focus('#board');
  await press('Shift+ArrowRight ArrowLeft ArrowDown');
  await page.keyboard.down('Space');
  await press('ArrowUp ArrowUp ArrowUp ArrowUp');
  await page.keyboard.up('Space');
  await shows('cost', DETOUR);
  await press('n n n');
  await shows('outcome', 'Searching…');
  await shows('expanded', '3');
  await press('w');
  await shows('cost', DETOUR);
  await press('Shift+ArrowLeft ArrowDown ArrowDown ArrowDown g');
  await shows('cost', '1.00');
  await press('u');
  await shows('units', /^\d+ steering, [1-9]\d* arrived/);
});

test('a finger paints on a phone, where nothing is wider than the screen', async (t) => {
  const { page, shows, spot } = await visit(t, FIELD, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  const screen = await page.context().newCDPSession(page);
  for (const [type, row] of /** @type {const} */ ([['touchStart', 0], ['touchMove', 2], ['touchMove', 4]])) {
    const [x, y] = spot(5, row);
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
  }
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await shows('cost', DETOUR);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  for (const [width, height] of /** @type {const} */ ([[360, 740], [740, 360]])) {
    await page.setViewportSize({ width, height });
    await page.tap('#release');
    const box = await page.locator('#board').boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= height, 'the map stays in sight of the last control');
  }
});

test('it opens maps and its other worlds, and says why it cannot read a file', async (t) => {
  const { page, shows } = await visit(t, '');
  /** @param {string} text */
  const drop = (text) => page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([contents], 'dropped.map'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
  await page.setInputFiles('#file', level('keep.txt'));
  await shows('cost', batch(level('keep.txt'), [], [{ from: [2, 1], to: [45, 3] }])[0]?.cost?.toFixed(2) ?? '');
  await drop('type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n');
  await shows('cost', '4.00');
  await drop('...\n.?.\n');
  await shows('notice-text', /^dropped.map: line 2: '\?' has no meaning/);
  for (const name of ['hexes', 'graph']) {
    const before = await page.textContent('#expanded');
    await page.selectOption('#example', name);
    await shows('expanded', new RegExp(`^(?!${before}$)[1-9]`));
    await shows('outcome', 'Path found');
  }
});
