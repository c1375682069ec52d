// The entry for a bundler's development server, which may move this module away from wend.wasm and
// so gets the WebAssembly as JavaScript. A production build never sees it.
import { load as loadAnywhere, type Source } from './load.js';
import type { Wend } from './wend.js';

export * from './index.js';

export async function load(source?: Source): Promise<Wend> {
  if (source !== undefined) return loadAnywhere(source);
  const text = atob((await import('./embedded.js')).default);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return loadAnywhere(bytes);
}
