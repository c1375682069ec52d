// Links between any two places, and the edges of graphs.
import type { Name } from './core.js';
import type { WendMap } from './map.js';
import type { Resource } from './resource.js';
import { byte, flag, IMPASSABLE, itemAt, mistake, number, WendError } from './values.js';

/** C's WEND_BY_LENGTH. */
const BY_LENGTH = -IMPASSABLE;

/** C refuses every other negative cost itself. */
function statedCost(cost: number): number {
  if (cost === BY_LENGTH) throw mistake('a cost', 'at least 0', cost);
  return number('a cost', cost);
}

export interface LinkOptions {
  /** From 0 to 10⁹. The default is the distance between its ends. */
  cost?: number;
  oneWay?: boolean;
  /** The game's own class for it, from 0 to 255, which `Mover.setKindCost()` prices. */
  kind?: number;
  /** The largest size of mover that may take it. The default is any. */
  width?: number;
}

/** A link or an edge. It lasts until it or one of its nodes is removed, or its map is disposed of. */
export class Link {
  readonly #map: Resource;
  readonly #id: bigint;
  #removed = false;

  private constructor(map: Resource, id: bigint) {
    this.#map = map;
    this.#id = id;
  }

  /** @internal */
  static add<Place>(map: WendMap<Place>, name: Name, from: Place, to: Place, options: LinkOptions): Link {
    const { cost, oneWay, kind = 0, width = 0 } = options;
    const packed = map.core.call('wend_js_link_options', oneWay, byte('kind', kind), byte('width', width));
    const id = new BigUint64Array(1);
    map.run(name, map.pack(from), map.pack(to), cost === undefined ? BY_LENGTH : statedCost(cost), packed, id);
    return new Link(map, itemAt(id, 0));
  }

  /** Shuts it, or opens it again. */
  enable(enabled: boolean): void {
    this.#change('wend_link_set_enabled', flag('enabled', enabled));
  }

  setCost(cost: number): void {
    this.#change('wend_link_set_cost', statedCost(cost));
  }

  /** It does nothing if the link has gone already. */
  remove(): void {
    // The library refuses only a link that it no longer has.
    if (!this.#map.disposed) this.#map.core.call('wend_link_remove', this.#map.address, this.#id);
    this.#removed = true;
  }

  #change(name: Name, value: number | boolean): void {
    if (this.#removed) throw new WendError('state', 'this link has been removed');
    this.#map.run(name, this.#id, value);
  }
}
