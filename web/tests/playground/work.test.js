// The page loses no work: reloads, history, undo, links, files, other tabs and storage that fails.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ADDRESS, DETOUR, drive, FIELD, visit } from './visit.js';

/** @param {import('playwright-core').Page} page */
const shownLink = (page) => page.evaluate(() => location.hash);

test('an edit outlasts a reload, another example and a new visit', async (t) => {
  const { page, shows, drag } = await visit(t);
  await drag([5, 0], [5, 4]);
  await page.reload();
  await shows('figure-1', DETOUR);
  await page.focus('#example');
  await page.keyboard.press('ArrowDown');
  await shows('figure-1', '48.14');
  await page.selectOption('#example', { label: 'Your map' });
  await shows('figure-1', DETOUR);
  const later = drive(await page.context().newPage());
  await later.page.goto(ADDRESS);
  await later.shows('figure-1', DETOUR);
});

test('undo and redo take whole strokes, by button and by key', async (t) => {
  const { page, shows, drag } = await visit(t);
  assert.ok(await page.isDisabled('#undo'));
  await drag([5, 0], [5, 4]);
  await drag([5, 6], [5, 5]);
  await shows('outcome', 'No way through');
  await page.click('#undo');
  await shows('figure-1', DETOUR);
  await page.keyboard.press('Control+z');
  await shows('figure-1', '8.00');
  await page.keyboard.press('Control+Shift+z');
  await shows('figure-1', DETOUR);
  await drag([9, 3], [3, 3]);
  await shows('figure-1', '2.00');
  assert.ok(await page.isDisabled('#redo'));
  await page.click('#undo');
  await page.reload();
  await shows('figure-1', DETOUR);
});

test('Back and Forward go between a drawing, a link and a scene, and undo a deletion', async (t) => {
  const { page, shows, drag } = await visit(t);
  await drag([5, 0], [5, 4]);
  await page.goto(ADDRESS + FIELD.replace('goal=9', 'goal=4'));
  await shows('figure-1', '3.00');
  await page.click('[data-tab=mesh]');
  await shows('method', 'Polyanya');
  await page.goBack();
  await shows('figure-1', '3.00');
  await page.goBack();
  await shows('figure-1', DETOUR);
  await page.goForward();
  await shows('figure-1', '3.00');
  await page.selectOption('#example', { label: 'Your map' });
  await page.click('#delete');
  await shows('figure-1', '48.14');
  await page.getByRole('button', { name: 'Bring it back' }).click();
  await shows('figure-1', DETOUR);
});

test('the address holds a shared map only until it is edited', async (t) => {
  const { page, drag } = await visit(t, '');
  await page.click('#share');
  assert.match(await shownLink(page), /map=48x30/);
  await drag([2, 2], [4, 2]);
  assert.equal(await shownLink(page), '');
});

test('links from release 0.1.0 open whole', async (t) => {
  const links = /** @type {{ link: string, figure: string }[]} */ (
    /** @type {unknown} */ (JSON.parse(readFileSync(new URL('released-links.json', import.meta.url), 'utf8'))));
  const { page, shows } = await visit(t);
  for (const { link, figure } of links) {
    await page.goto(ADDRESS + link);
    await shows('figure-1', figure);
    await page.click('#share');
    const now = new URLSearchParams((await shownLink(page)).slice(1));
    for (const [name, value] of new URLSearchParams(link.slice(1))) assert.equal(now.get(name), value, name);
  }
});

test('a map that is too large for a link is offered as a file, which opens with its settings', async (t) => {
  const { page, shows } = await visit(t);
  const rows = Array.from({ length: 300 }, (_, y) => (y % 2 ? '.3' : '5.').repeat(150)).join('\n');
  await page.setInputFiles('#file', { name: '<b>big.txt', mimeType: 'text/plain', buffer: Buffer.from(rows) });
  await shows('notice-text', 'Opened <b>big.txt.');
  await page.getByRole('radio', { name: '4 ways' }).check();
  await page.click('#share');
  await shows('notice-text', /too large for a link, so nothing was copied/);
  assert.equal(await shownLink(page), '');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#notice-action')]);
  const friend = await visit(t);
  await friend.page.setInputFiles('#file', await download.path());
  await friend.shows('figure-1', await page.textContent('#figure-1') ?? '');
  assert.ok(await friend.page.getByRole('radio', { name: '4 ways' }).isChecked());
});

test('two tabs that edit one map keep both versions', async (t) => {
  const first = await visit(t);
  await first.drag([5, 0], [5, 4]);
  const second = drive(await first.page.context().newPage());
  await second.page.goto(ADDRESS);
  await second.shows('figure-1', DETOUR);
  await second.drag([9, 3], [3, 3]);
  await first.page.getByRole('option', { name: 'Your map (earlier version)' }).waitFor({ state: 'attached' });
  await first.drag([5, 6], [5, 5]);
  await first.shows('notice-text', /Both are kept/);
  await first.page.selectOption('#example', { label: 'Your map' });
  await first.shows('figure-1', '2.00');
  await first.page.selectOption('#example', { label: 'Your map 2' });
  await first.shows('outcome', 'No way through');
});

test('a setting changed in another tab makes no second map', async (t) => {
  const first = await visit(t);
  await first.drag([5, 0], [5, 4]);
  const second = drive(await first.page.context().newPage());
  await second.page.goto(ADDRESS);
  await second.page.getByLabel('Show costs').check();
  await first.drag([5, 6], [5, 5]);
  await first.shows('outcome', 'No way through');
  assert.deepEqual(await first.page.locator('[label="Your work"] option').allTextContents(), ['Your map']);
});

test('the last of many quick edits outlasts a reload', async (t) => {
  const { page, shows, drag, spot } = await visit(t);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60000);
  const corner = await spot(0, 0);
  for (let i = 0; i < 22; i++) {
    await page.mouse.click(...corner);
    await page.keyboard.press('Control+z');
  }
  await drag([5, 0], [5, 4]);
  await page.reload();
  await page.clock.resume();
  await shows('figure-1', DETOUR);
});

test('full storage is said, and the work still outlasts a reload', async (t) => {
  const { page, shows, drag } = await visit(t);
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1;) {
      try {
        localStorage.setItem(String(key++), 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await drag([5, 0], [5, 4]);
  await shows('warning-text', /storage is full, so “Your map” will be lost/);
  await page.reload();
  await shows('figure-1', DETOUR);
  await page.selectOption('#example', 'rooms');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  assert.equal(download.suggestedFilename(), 'Your map.wend.txt');
});
