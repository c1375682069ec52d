// Waypoint graphs, whose nodes go by name.
import type { Core } from './core.js';
import { Link, type LinkOptions } from './link.js';
import { WendMap } from './map.js';
import { flag, itemAt, vector, WendError, type Vector } from './values.js';

const encoder = new TextEncoder();

function nodeName(name: unknown): Uint8Array {
  if (typeof name !== 'string' || name === '' || name.includes('\0'))
    throw new WendError('argument', "a node's name must be a string that is not empty and holds no NUL");
  return encoder.encode(`${name}\0`);
}

export class Graph extends WendMap<string> {
  /** @internal */
  constructor(core: Core) {
    super(core, core.create('wend_graph_create', 0));
  }

  /** The name must be unique. Searches are faster while every node has a position. */
  addNode(name: string, position?: Vector): void {
    this.run('wend_graph_add_node', nodeName(name), position && vector(position), 0);
  }

  /** Removes a node with its edges. Until they are updated, a field or a unit that was on it calls it ''. */
  removeNode(name: string): void {
    this.run('wend_graph_remove_node', this.pack(name));
  }

  /** Blocks a node, or opens it again. */
  enableNode(name: string, enabled: boolean): void {
    this.run('wend_graph_set_node_enabled', this.pack(name), flag('enabled', enabled));
  }

  addEdge(from: string, to: string, options: LinkOptions = {}): Link {
    return Link.add(this, 'wend_graph_add_edge', from, to, options);
  }

  /** @internal */
  pack(name: string): Int32Array {
    const node = new Int32Array(3);
    if (this.core.call('wend_graph_find_node', this.address, nodeName(name), node))
      throw new WendError('not_found', `no node is called '${name}'`);
    return node;
  }

  /** @internal */
  unpack(numbers: ArrayLike<number>, index = 0): string {
    const node = Int32Array.of(itemAt(numbers, index), itemAt(numbers, index + 1), 0);
    return this.core.text('wend_graph_node_name', this.address, node);
  }
}
