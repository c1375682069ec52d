// The wend command as an oracle: WEND names it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const COMMAND = process.env.WEND ?? fileURLToPath(new URL('../../build/wend', import.meta.url));

/** @param {string} name */
export function level(name) {
  return fileURLToPath(new URL(`../../levels/${name}`, import.meta.url));
}

/** @typedef {{ status: string, cost?: number, expanded?: number, path?: unknown[], cells?: [number, number, number][] }} Answer */

/**
 * Runs `wend batch`.
 * @param {string} file
 * @param {string[]} options
 * @param {object[]} requests
 * @returns {Answer[]}
 */
export function batch(file, options, requests) {
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join('');
  const output = execFileSync(COMMAND, ['batch', file, ...options], { input, encoding: 'utf8', maxBuffer: 2 ** 26 });
  return output.trim().split('\n').map((line) => JSON.parse(line));
}

/**
 * The .wend file that `wend bake` makes of a level.
 * @param {string} name
 * @param {string[]} options
 */
export function baked(name, ...options) {
  const folder = mkdtempSync(join(tmpdir(), 'wend-level-'));
  try {
    execFileSync(COMMAND, ['bake', level(name), '-o', join(folder, 'level.wend'), ...options], { stdio: 'pipe' });
    return readFileSync(join(folder, 'level.wend'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
