// Links between any two places, and the edges of graphs.
import type { Functions } from './generated/functions.js';
import { BY_LENGTH } from './generated/names.js';
import { readLinkInfo, SIZE, writeLinkOptions, type LinkInfoStruct } from './generated/structs.js';
import type { WendMap } from './map.js';
import { idForC } from './memory.js';
import { optionsCheck } from './options.js';
import type { Resource } from './resource.js';
import { flag, mistake, number, refuseZero, WendError } from './values.js';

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

/** A link or an edge as it is now. `map.link(id)` can change it. */
export interface LinkInfo<Place> extends Omit<LinkInfoStruct, 'from' | 'to'> {
  from: Place;
  to: Place;
}

/** A link or an edge. It lasts until it or one of its nodes is removed, or its map is disposed of. */
export class Link {
  /** The same as in the steps of paths, and after saving and loading. */
  readonly id: string;
  readonly #map: Resource;
  readonly #id: bigint;
  #removed = false;

  /** @internal */
  constructor(map: Resource, id: string) {
    this.id = id;
    this.#map = map;
    this.#id = idForC(id);
  }

  /** Shuts it, or opens it again. */
  enable(enabled: boolean): void {
    this.#map.apply((map) => this.#map.c.wend_link_set_enabled(map, this.#liveId(), flag('enabled', enabled)));
  }

  setCost(cost: number): void {
    this.#map.apply((map) => this.#map.c.wend_link_set_cost(map, this.#liveId(), statedCost(cost)));
  }

  /** It does nothing if the link has gone already. */
  remove(): void {
    // The library refuses only a link that it no longer has.
    if (!this.#map.disposed) this.#map.change((map) => this.#map.c.wend_link_remove(map, this.#id));
    this.#removed = true;
  }

  #liveId(): bigint {
    if (this.#removed) throw new WendError('state', 'this link has been removed');
    return this.#id;
  }
}

const checkOptions = optionsCheck('cost', 'oneWay', 'kind', 'width');

/** @internal */
export function addLink<Place>(map: WendMap<Place>, add: Functions['wend_link_add'], from: Place, to: Place, options: LinkOptions): Link {
  refuseZero(checkOptions(options), 'width');
  const cost = options.cost === undefined ? BY_LENGTH : statedCost(options.cost);
  return new Link(map, map.addWithId((address, id) =>
    add(address, map.pack(from), map.pack(to), cost, writeLinkOptions(map.memory, options), id)));
}

/** @internal */
export function listLinks<Place>(map: WendMap<Place>, end: Place | undefined): LinkInfo<Place>[] {
  return map.read((address) => {
    const place = end === undefined ? 0 : map.pack(end);
    const links = map.memory.listed(SIZE.linkInfo,
      (at, capacity) => map.check(Number(map.c.wend_map_links(address, place, at, BigInt(capacity)))), readLinkInfo);
    return links.map((link) => ({ ...link, from: map.placeFrom(link.from), to: map.placeFrom(link.to) }));
  });
}
