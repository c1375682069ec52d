// The navigation mesh, the armies, the field of view and the floors, each a click from the first screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Projection } from '../../dist/playground/scenes/floors/projection.js';
import { visit } from './visit.js';

/** @type {(t: import('node:test').TestContext, tab: string) => ReturnType<typeof visit>} */
async function open(t, tab) {
  const visitor = await visit(t, '', { viewport: { width: 900, height: 560 } });
  await visitor.page.getByRole('button', { name: tab }).click();
  return visitor;
}

test('the shortest path follows an obstacle that is dragged, and the radius', async (t) => {
  const { page, shows, notes, drag } = await open(t, 'Navmesh');
  await shows('method', 'Polyanya');
  await page.fill('[name=radius]', '0');
  await drag([2.5, 20.5], [0.5, 24.5]);
  await drag([34.5, 4.5], [20.5, 24.5]);
  await shows('figure-1', '20.00');
  await drag([15, 5], [14, 24]);
  await shows('figure-1', /^2(?!0\.00)\d\.\d\d$/);
  const detour = await page.textContent('#figure-1') ?? '';
  await page.click('#undo');
  await shows('figure-1', '20.00');
  await page.click('#redo');
  await page.reload();
  await shows('figure-1', detour);
  await page.fill('[name=radius]', '2');
  await notes('radius', /does not fit at the start/);
});

test('a box selects part of an army, which marches off in formation', async (t) => {
  const { page, shows, drag } = await open(t, 'Armies');
  await shows('outcome', 'In formation');
  await drag([1, 1], [2, 2]);
  await shows('figure-1', '0');
  await drag([32, 10], [52, 34]);
  await shows('figure-1', '45');
  assert.ok(await page.getByRole('radio', { name: 'Wedge' }).isChecked());
  await page.getByRole('radio', { name: 'Column' }).check();
  await drag([44, 14], [44, 14]);
  await shows('figure-2', '45');
  await shows('outcome', 'In formation');
  await drag([32, 26], [52, 34]);
  await shows('figure-1', '0');
  await drag([32, 1], [58, 25]);
  await shows('figure-1', '45');
});

test('a selection of two formations marks neither, and takes the one that is picked', async (t) => {
  const { page, shows, drag } = await open(t, 'Armies');
  const box = page.getByRole('radio', { name: 'Box' });
  assert.ok(await box.isChecked());
  await shows('outcome', 'In formation');
  await drag([1, 1], [58, 34]);
  await shows('figure-1', '90');
  assert.equal(await page.locator('[name=formation]:checked').count(), 0);
  await box.check();
  await page.getByRole('button', { name: 'Select gold' }).click();
  await shows('figure-1', '45');
  assert.ok(await box.isChecked());
});

test('a wall hides what is behind it, and the viewer can walk round it', async (t) => {
  const { page, shows, drag, spot } = await open(t, 'Sight');
  await shows('method', 'Field of view');
  /** @type {(x: number, y: number, text: RegExp) => Promise<void>} */
  const look = async (x, y, text) => {
    await page.mouse.move(...await spot(x, y));
    await shows('probe', text);
  };
  await look(26, 16, /^26, 16: in view/);
  await drag([23, 15], [23, 17]);
  await look(26, 16, /^26, 16: hidden/);
  await drag([19, 16], [25, 16]);
  await look(27, 16, /^27, 16: in view/);
  await page.fill('[name=reach]', '2');
  await look(28, 16, /^28, 16: hidden/);
});

test('bots climb to the floor that is clicked, and not to the one under it', async (t) => {
  const { page, shows, spot } = await open(t, '3D floors');
  await shows('outcome', 'Roaming');
  const { x, y } = new Projection(24).project({ x: 22, y: 13, z: 5 });
  await page.mouse.click(...await spot(x - 0.5, y - 0.5));
  await shows('probe', 'First floor, 5.0 m up');
  await shows('outcome', 'All at the flag');
  await shows('figure-1', '0 · 18 · 0');
});
