// Fetches and starts the WebAssembly.
import { Core } from './core.js';
import { VERSION } from './generated/names.js';
import { bytesOf } from './memory.js';
import { WendError } from './values.js';
import { createWend, type Wend } from './wend.js';

/** The address of wend.wasm, or its bytes. */
export type Source = string | URL | ArrayBuffer | Uint8Array;

const MAGIC = '\0asm';

async function download(address: string | URL): Promise<ArrayBuffer> {
  try {
    const response = await fetch(address);
    if (response.ok) return await response.arrayBuffer();
    throw new Error(`HTTP ${response.status}`);
  } catch (error) {
    throw unreadable(address, 'fetched', error);
  }
}

/** @internal */
export function unreadable(address: string | URL, verb: string, error: unknown): WendError {
  return new WendError('file', `${address.toString()} could not be ${verb}: ${error instanceof Error ? error.message : String(error)}`);
}

/** @internal `name` says where the bytes came from. */
export async function start(contents: ArrayBuffer | Uint8Array, name: string): Promise<Wend> {
  const bytes = bytesOf(contents).slice();
  const head = new TextDecoder().decode(bytes.subarray(0, 40));
  if (!head.startsWith(MAGIC))
    throw new WendError('format', `${name} is not WebAssembly: its ${bytes.length} bytes begin with ${JSON.stringify(head)}`);
  const module = await WebAssembly.compile(bytes).catch((error: unknown) => {
    throw new WendError('format', `${name} could not be compiled: ${String(error)}`);
  });
  const exported = new Set(WebAssembly.Module.exports(module).map((each) => each.name));
  if (!exported.has('wend_js_record')) throw new WendError('format', `${name} is not the wend.wasm of Wend ${VERSION}`);
  const wend = createWend(await Core.start(module));
  if (wend.version !== VERSION) throw new WendError('format', `${name} is of Wend ${wend.version}, but this module is of ${VERSION}`);
  return wend;
}

/** Starts the library. By default it takes the wend.wasm that lies beside this module. */
export async function load(source: Source = new URL('wend.wasm', import.meta.url)): Promise<Wend> {
  if (typeof source === 'string' || source instanceof URL) return start(await download(source), source.toString());
  return start(source, 'the source');
}
