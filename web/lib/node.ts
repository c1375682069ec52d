// The entry for Node, whose fetch() does not read files. It is apart so that bundlers never see it.
import { readFile } from 'node:fs/promises';
import { load as loadAnywhere, type Source, type Wend } from './index.js';

export * from './index.js';

export async function load(source: Source = new URL('wend.wasm', import.meta.url)): Promise<Wend> {
  const isFile = source instanceof URL ? source.protocol === 'file:' : typeof source === 'string' && !/^https?:/.test(source);
  return loadAnywhere(isFile ? await readFile(source as string | URL) : source);
}
