// Maps from saved bytes.
import type { Core } from './core.js';
import { MAP_TYPE_NAMES } from './generated/names.js';
import { readAttachment, readVec, SIZE, writeLoadOptions } from './generated/structs.js';
import { Graph } from './graph.js';
import { Grid } from './grid.js';
import { Navmesh } from './navmesh.js';
import { WendError } from './values.js';
import { Volume } from './volume.js';

/** The class of each type of map that can be saved. */
export interface SavedMaps {
  /** Of squares or of hexes. */
  grid: Grid;
  volume: Volume;
  graph: Graph;
  navmesh: Navmesh;
}

export type SavedMap = SavedMaps[keyof SavedMaps];

function hasRaisedNode({ c, memory }: Core, map: number): boolean {
  return memory.listed(SIZE.place, (at, capacity) => c.wend_graph_nodes(map, at, capacity), (_, node) => {
    c.wend_map_to_world(memory.spare, map, node);
    return readVec(memory.view, memory.spare).z;
  }).some(Boolean);
}

function wrap(core: Core, address: number, expected: keyof SavedMaps | undefined): SavedMap {
  const type = MAP_TYPE_NAMES[core.c.wend_map_type_of(address)]?.replace('hex', 'grid');
  if (expected !== undefined && type !== expected) {
    core.c.wend_map_destroy(address);
    throw new WendError('format', `this saved map is a ${String(type)}, not a ${expected}`);
  }
  if (type === 'volume') return new Volume(core, address);
  if (type === 'graph') return new Graph(core, address, hasRaisedNode(core, address));
  return type === 'navmesh' ? new Navmesh(core, address) : new Grid(core, address);
}

/** @internal */
export function loadMap(core: Core, contents: ArrayBuffer | ArrayBufferView, expected: keyof SavedMaps | undefined): SavedMap {
  const { c, memory } = core;
  return core.call(() => {
    const attachment = memory.reserve(SIZE.attachment);
    const address = core.explained((error) => c.wend_map_load(...memory.file(contents), writeLoadOptions(memory, { attachment, error })));
    const map = wrap(core, address, expected);
    const { bytes, size } = readAttachment(memory.view, attachment);
    if (size > 0) map.attachment = memory.bytes.slice(bytes, bytes + size);
    return map;
  });
}
