// Starting the WebAssembly, from each kind of source.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { load } from '../dist/lib/node.js';
import { serve } from '../serve.js';
import { at, fails, walled, wend } from './common.js';

test('the WebAssembly imports nothing, and is of the version of the package', () => {
  const bytes = readFileSync(new URL('../dist/lib/wend.wasm', import.meta.url));
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), []);
  assert.equal(wend.version, JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
});

test('a source that is not the WebAssembly is named, with the reason', async (t) => {
  const server = await serve(fileURLToPath(new URL('../dist', import.meta.url)), 0);
  t.after(server.close);
  assert.equal((await load(`${server.url}lib/wend.wasm`)).version, wend.version);
  await assert.rejects(load(`${server.url}index.html`), { code: 'format', message: /index.html is not WebAssembly.*doctype/i });
  await assert.rejects(load(`${server.url}missing.wasm`), { code: 'file', message: /missing.wasm.*404/ });
  await assert.rejects(load('missing.wasm'), { code: 'file', message: /could not be read/ });
  await assert.rejects(load(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])), { code: 'format', message: /not the wend.wasm/ });
});

test('two instances do not mix', async () => {
  const other = await load();
  fails('argument', /another map/, () => walled().find(at(0, 0), at(1, 0), { mover: other.createGrid(9, 5).mover }));
  fails('argument', /another instance/, () => other.createNavmesh().addGrid(walled()));
});
