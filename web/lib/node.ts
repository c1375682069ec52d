// The entry for Node, whose fetch() does not read files. It is apart so that bundlers never see it.
import { readFile } from 'node:fs/promises';
import { load as loadAnywhere, start, unreadable, type Source } from './load.js';
import type { Wend } from './wend.js';

export * from './index.js';

export async function load(source: Source = new URL('wend.wasm', import.meta.url)): Promise<Wend> {
  const isFile = source instanceof URL ? source.protocol === 'file:' : typeof source === 'string' && !/^https?:/.test(source);
  if (!isFile) return loadAnywhere(source);
  const file = source as string | URL;
  return start(await readFile(file).catch((error: unknown) => { throw unreadable(file, 'read', error); }), file.toString());
}
