// Wend for JavaScript: `const wend = await load()`, and then `wend.createGrid(64, 64)`.
import { Core } from './core.js';
import { Graph } from './graph.js';
import { Grid, type GridOptions } from './grid.js';
import { WendError } from './values.js';

export { FLOOR, WALL } from './grid.js';
export { WendError };
export type { Graph, Grid, GridOptions };
export type { Crowd, CrowdEvent, CrowdOptions, CrowdStats, Pose, Unit, UnitOptions } from './crowd.js';
export type { DrawOptions, Ink, Pen } from './draw.js';
export type { Field, FieldStatus, FlowOptions } from './field.js';
export type { Link, LinkOptions } from './link.js';
export type { WendMap } from './map.js';
export type { BakedIndex, Mover, Rules } from './mover.js';
export type { QueryOptions } from './query.js';
export type { FindOptions, Path, PathOptions, Search } from './search.js';
export type { Cell, Direction, ErrorCode, Vector } from './values.js';

/** One instance of the library, with memory of its own. */
export interface Wend {
  readonly version: string;
  /** A grid of FLOOR. */
  createGrid(width: number, height: number, options?: GridOptions): Grid;
  createGraph(): Graph;
}

/** The address of wend.wasm, or its bytes. */
export type Source = string | URL | ArrayBuffer | Uint8Array;

async function download(address: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new WendError('file', `${address.toString()} could not be fetched: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** Starts the library. By default it takes the wend.wasm that lies beside this module. */
export async function load(source: Source = new URL('wend.wasm', import.meta.url)): Promise<Wend> {
  const bytes = typeof source === 'string' || source instanceof URL ? await download(source) : source;
  const core = new Core((await WebAssembly.instantiate(new Uint8Array(bytes))).instance);
  return {
    version: core.text('wend_version'),
    createGrid: (width, height, options = {}) => new Grid(core, width, height, options),
    createGraph: () => new Graph(core),
  };
}
