// Opens the page in headless Chromium, and reads and drives it.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Camera } from '../../dist/playground/ui/camera.js';
import { serve } from '../../serve.js';
import { launch } from '../browser.js';

const browser = await launch();
const server = await serve(fileURLToPath(new URL('../../dist', import.meta.url)), 0);
after(async () => {
  await browser.close();
  server.close();
});

export const ADDRESS = server.url;
/** An empty field of 11 by 7, with the start and the goal 8 apart on its middle row. */
export const FIELD = '#kind=square&map=11x7&start=1x3&goal=9x3&cells=a77';
/** With a wall on column 5 from the top to row 4: 2 diagonals down, 4 steps across and 2 up. */
export const DETOUR = (4 + 4 * Math.SQRT2).toFixed(2);

/** @param {import('playwright-core').Page} page */
export function drive(page) {
  /** @type {(selector: string, text: string | RegExp) => Promise<void>} */
  const holds = (selector, text) => page.locator(selector).and(page.getByText(text, { exact: true }))
    .waitFor({ state: 'attached', timeout: 30000 })
    .catch(async () => assert.fail(`${selector} shows '${await page.textContent(selector)}' rather than ${text}`));
  /** @type {(id: string, text: string | RegExp) => Promise<void>} */
  const shows = (id, text) => holds(`#${id}`, text);
  /** @type {(row: string, text: RegExp) => Promise<void>} */
  const notes = (row, text) => holds(`[data-note=${row}]`, text);

  /**
   * Where the middle of a cell is in the window, while the whole picture shows.
   * @type {(x: number, y: number) => Promise<[number, number]>}
   */
  const spot = async (x, y) => {
    const box = await page.locator('#board').boundingBox();
    assert.ok(box);
    const shape = await page.locator('#stage').evaluate((stage) => stage.style.getPropertyValue('--shape'));
    const [width = 0, height = 0] = shape.split('/').map(Number);
    const camera = Object.assign(new Camera(), { size: { x: box.width, y: box.height }, extent: { x: width, y: height } });
    camera.aim(1);
    const point = camera.toWindow({ x: x + 0.5, y: y + 0.5 });
    return [box.x + point.x, box.y + point.y];
  };
  /** @type {(from: [number, number], to: [number, number]) => Promise<void>} */
  const drag = async (from, to) => {
    await page.mouse.move(...await spot(...from));
    await page.mouse.down();
    await page.mouse.move(...await spot(...to));
    await page.mouse.up();
  };
  /** @type {(x: number, y: number) => Promise<boolean>} */
  const pathCrosses = async (x, y) => page.locator('#answer').evaluate((/** @type {HTMLCanvasElement} */ canvas, [across, down]) => {
    const { left, top } = canvas.getBoundingClientRect();
    return canvas.getContext('2d')?.getImageData(across - left, down - top, 1, 1).data.join() === '232,84,47,255';
  }, await spot(x, y));
  return { page, shows, notes, spot, drag, pathCrosses };
}

/**
 * Each visit has storage of its own, and fails the test if the page throws.
 * @param {import('node:test').TestContext} t
 * @param {import('playwright-core').BrowserContextOptions} options
 */
export async function visit(t, fragment = FIELD, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 800 }, ...options });
  /** @type {Error[]} */
  const errors = [];
  context.on('weberror', (thrown) => errors.push(thrown.error()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const visitor = drive(await context.newPage());
  await visitor.page.goto(ADDRESS + fragment);
  await visitor.shows('outcome', /^(?!Loading)/);
  return visitor;
}
