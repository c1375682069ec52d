// Waypoint graphs, whose nodes go by name.
import type { Core } from './core.js';
import { readPlace, writeGraphOptions, type FrameValues } from './generated/structs.js';
import { addLink, type Link, type LinkOptions } from './link.js';
import { WendMap } from './map.js';
import { optionsCheck } from './options.js';
import { flag, integer, WendError, type Cell3, type Vector } from './values.js';

const NOWHERE = { x: -1, y: -1, z: 0 };

/** `axes` and `flipRows` are for compass directions. */
export interface GraphOptions extends Pick<FrameValues, 'axes' | 'flipRows'> {
  /** With 3, the positions of its nodes have a z. */
  dimensions?: 2 | 3;
}

/** A node that was saved with no name is called by its slot and generation, such as '3,0'. */
export class Graph extends WendMap<string> {
  declare readonly type: 'graph';

  /** The name must be unique. Searches are faster while every node has a position. */
  addNode(name: string, position?: Vector): void {
    this.apply((map) =>
      this.c.wend_graph_add_node(map, this.memory.string("a node's name", name), position ? this.packPosition(position) : 0, 0));
  }

  /** Removes a node with its edges. Until they are updated, a field or a unit that was on it calls it ''. */
  removeNode(name: string): void {
    this.apply((map) => this.c.wend_graph_remove_node(map, this.pack(name)));
  }

  /** Blocks a node, or opens it again. */
  enableNode(name: string, enabled: boolean): void {
    this.apply((map) => this.c.wend_graph_set_node_enabled(map, this.pack(name), flag('enabled', enabled)));
  }

  addEdge(from: string, to: string, options: LinkOptions = {}): Link {
    return addLink(this, this.c.wend_graph_add_edge, from, to, options);
  }

  get nodes(): string[] {
    return this.read((map) => this.listPlaces((at, capacity) => this.c.wend_graph_nodes(map, at, capacity)));
  }

  /** @internal */
  cellOf(name: string): Cell3 {
    const node = this.formerCellOf(name);
    if (node === NOWHERE) throw new WendError('not_found', `no node is called '${name}'`);
    return node;
  }

  /** @internal */
  override formerCellOf(name: string): Cell3 {
    const { c, memory } = this;
    if (!c.wend_graph_find_node(this.address, memory.string("a node's name", name), memory.spare))
      return readPlace(memory.view, memory.spare);
    const [x = -1, y = -1] = /^\d{1,9},\d{1,9}$/.test(name) ? name.split(',').map(Number) : [];
    return this.placeOf(x, y) === name ? { x, y, z: 0 } : NOWHERE;
  }

  /** @internal */
  placeOf(x: number, y: number): string {
    const { address, c, memory } = this;
    const node = this.packCell({ x, y, z: 0 }, memory.spare);
    return memory.stringAt(c.wend_graph_node_name(address, node)) || (c.wend_map_contains(address, node) ? `${x},${y}` : '');
  }
}

const checkOptions = optionsCheck('dimensions', 'axes', 'flipRows');

/** @internal */
export function createGraph(core: Core, options: GraphOptions): Graph {
  const { axes, flipRows, dimensions = 2 } = checkOptions(options);
  const hasZ = integer('dimensions', dimensions, 2, 3) === 3;
  return core.call(() => new Graph(core, core.explained((error) =>
    core.c.wend_graph_create(writeGraphOptions(core.memory, { frame: { axes, flipRows }, error }))), hasZ));
}
