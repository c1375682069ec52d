// The grid scene in headless Chromium, as a visitor uses it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { batch, level } from '../native.js';
import { DETOUR, FIELD, visit } from './visit.js';

test('the path goes round a painted wall, is cut off by a whole one, and comes back', async (t) => {
  const { page, shows, drag, pathCrosses } = await visit(t);
  await shows('figure-1', '8.00');
  assert.deepEqual([await pathCrosses(5, 3), await pathCrosses(5, 5)], [true, false]);
  await drag([5, 0], [5, 4]);
  await shows('figure-1', DETOUR);
  assert.deepEqual([await pathCrosses(5, 3), await pathCrosses(5, 5)], [false, true]);
  await drag([5, 6], [5, 5]);
  await shows('outcome', 'No way through');
  // A stroke that begins on a wall still builds.
  await drag([5, 3], [6, 3]);
  await shows('probe', '6, 3: wall');
  await page.getByRole('radio', { name: 'Erase' }).check();
  await drag([6, 3], [6, 3]);
  await page.getByRole('radio', { name: 'Water' }).check();
  await drag([5, 3], [5, 3]);
  await shows('figure-1', '13.00');
  await drag([9, 3], [3, 3]);
  await shows('figure-1', '2.00');
});

test('the settings change the answer, and a link brings all of it back', async (t) => {
  const { page, shows, drag } = await visit(t);
  await drag([5, 0], [5, 4]);
  for (const [name, ran] of [['Jump', 'Jump points'], ['Baked', 'Baked labels']]) {
    await page.getByRole('radio', { name }).check();
    await shows('method', ran ?? '');
    await shows('figure-1', DETOUR);
  }
  await page.getByRole('radio', { name: '3×3' }).check();
  await shows('outcome', 'Goal is blocked');
  await page.fill('[name=speed]', '4');
  await page.getByRole('radio', { name: '2×2' }).check();
  await page.getByRole('radio', { name: '4 ways' }).check();
  await shows('figure-1', '12.00');
  await page.click('#share');
  const friend = await visit(t, new URL(await page.evaluate(() => location.href)).hash);
  await friend.shows('figure-1', '12.00');
  assert.equal(await friend.page.inputValue('[name=speed]'), '4');
  await friend.page.getByRole('radio', { name: '1×1' }).check();
  await friend.page.getByRole('radio', { name: 'Flow' }).check();
  await friend.shows('figure-1', '72');
  await friend.page.getByRole('radio', { name: 'Range' }).check();
  await friend.page.fill('[name=budget]', '1');
  await friend.shows('figure-1', '5');
});

test('the keyboard paints, places the goal, steps the search and releases units', async (t) => {
  const { page, shows, notes } = await visit(t);
  /** @param {string} keys */
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  await page.focus('#board');
  await press('Shift+ArrowRight ArrowLeft ArrowDown');
  await page.keyboard.down('Space');
  await press('ArrowUp ArrowUp ArrowUp ArrowUp');
  await page.keyboard.up('Space');
  await shows('figure-1', DETOUR);
  await press('n n n');
  await shows('outcome', 'Searching…');
  await page.getByText('Show costs').click();
  await page.focus('#board');
  await press('n');
  await shows('figure-2', '4');
  await press('w');
  await shows('figure-1', DETOUR);
  await press('ArrowLeft g');
  await shows('figure-1', '1.00');
  await press('u');
  await notes('release', /^\d+ steering, [1-9]\d* arrived/);
  assert.ok(await page.getByText('Stuck, or no path').isVisible());
});

test('a choice that is overridden says why', async (t) => {
  const { page, notes } = await visit(t);
  await page.getByRole('radio', { name: 'Cut' }).check();
  await notes('crowd', /Runs Tiles: discs cannot cut corners/);
  await page.selectOption('#example', 'maze');
  await page.getByRole('radio', { name: '3×3' }).check();
  await notes('size', /A 3×3 unit does not fit at the start/);
  await page.selectOption('[name=heuristic]', 'manhattan');
  await page.selectOption('#example', 'hexes');
  await notes('heuristic', /Runs Automatic/);
});

test('the wheel zooms round the pointer, and costs are written large enough to read', async (t) => {
  const { page, shows } = await visit(t, '', { viewport: { width: 1366, height: 657 } });
  await page.mouse.move(300, 300);
  await shows('probe', /^\d+, \d+: .* so far/);
  const under = await page.textContent('#probe') ?? '';
  await page.mouse.wheel(0, -300);
  await page.locator('#zoom-out:enabled').waitFor();
  await page.mouse.move(3, 3);
  await shows('probe', '');
  await page.mouse.move(300, 300);
  await shows('probe', under);
  await page.click('#zoom-fit');

  const heights = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const written = [];
    CanvasRenderingContext2D.prototype.fillText = function (/** @type {string} */ text) {
      const size = Number(/([\d.]+)px/.exec(this.font)?.[1]);
      if (/\d/.test(text)) written.push((size * this.getTransform().a) / devicePixelRatio);
    };
    return written;
  });
  await page.getByText('Show costs').click();
  await page.waitForFunction((written) => written.length > 50, heights);
  assert.ok(Math.min(...await heights.jsonValue()) > 10.9);
});

test('on a phone a finger paints, a pinch only zooms, and the cost is in sight', async (t) => {
  const { page, shows, spot } = await visit(t, FIELD, { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  const screen = await page.context().newCDPSession(page);
  /** @param {[number, number][][]} moments The cells under the fingers. */
  const touch = async (moments) => {
    const spots = await Promise.all(moments.map((fingers) => Promise.all(fingers.map((cell) => spot(...cell)))));
    for (const [i, fingers] of spots.entries()) {
      const type = fingers.length > (spots[i - 1]?.length ?? 0) ? 'touchStart' : 'touchMove';
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  await touch([[[5, 0]], [[5, 2]], [[5, 4]]]);
  await shows('figure-1', DETOUR);
  // The first finger has painted before the second lands.
  await touch([[[4, 5]], [[5, 5]], [[5, 5], [6, 6]], [[3, 4], [8, 6]]]);
  await page.locator('#zoom-out:enabled').waitFor();
  await page.tap('#undo');
  await shows('figure-1', '8.00');
  for (const tab of ['grid', 'mesh', 'armies', 'sight', 'floors']) {
    await page.tap(`[data-tab=${tab}]`);
    const box = await page.locator('#figure-1').boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= 640, tab);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, tab);
  }
  await page.tap('[data-tab=grid]');
  for (const [width, height] of /** @type {const} */ ([[360, 740], [740, 360]])) {
    await page.setViewportSize({ width, height });
    await page.tap('[data-command=release]');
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
  await shows('figure-1', batch(level('keep.txt'), [], [{ from: [2, 1], to: [45, 3] }])[0]?.cost?.toFixed(2) ?? '');
  await drop('type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n');
  await shows('figure-1', '4.00');
  await drop('...\n.?.\n');
  await shows('notice-text', /^dropped.map: line 2: '\?' is not a cell/);
  for (const name of ['hexes', 'graph']) {
    const before = await page.textContent('#figure-2');
    await page.selectOption('#example', name);
    await shows('figure-2', new RegExp(`^(?!${before}$)[1-9]`));
    await shows('outcome', 'Path found');
  }
});
