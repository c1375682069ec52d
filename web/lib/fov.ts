// Field of view on a grid, by symmetric shadowcasting.
import { created } from './core.js';
import { SIZE, VIEWER_KEYS, writeViewer, type ViewerValues } from './generated/structs.js';
import type { CellsOptions, WendMap } from './map.js';
import { arrayFor } from './memory.js';
import { Mover } from './mover.js';
import { optionsCheck } from './options.js';
import { packOverlay, type QueryOptions } from './query.js';
import { addressOn, Resource } from './resource.js';
import { listOf, refuseZero, type Cell } from './values.js';

/** What is impassable for the mover blocks sight. The default radius is any distance. */
export interface LookOptions extends ViewerValues, Pick<QueryOptions<Cell>, 'mover' | 'overlay' | 'blocked'> {}

export interface Viewer extends LookOptions {
  place: Cell;
}

const checkViewer = optionsCheck(...VIEWER_KEYS, 'place', 'mover', 'overlay', 'blocked');

/** It holds the last view that it was asked for, as the map was then. */
export class Fov extends Resource {
  readonly #map: WendMap<Cell>;

  /** @internal */
  constructor(map: WendMap<Cell>) {
    super(map.core, created(map.c.wend_fov_create(map.address, 0)), map.c.wend_fov_destroy, map);
    this.#map = map;
    this.messageAt = this.c.wend_fov_error(this.address);
  }

  /** Finds what can be seen from a cell. The walls at the edge of the view show too. */
  look(place: Cell, options: LookOptions = {}): this {
    this.apply((fov) => this.c.wend_fov_look(fov, this.#packViewer({ ...checkViewer(options), place })));
    return this;
  }

  /** For fog of war: how many of the viewers see each cell of the map, up to 255, row by row. `into` is overwritten. */
  count(viewers: Iterable<Viewer>, into?: Uint8Array): Uint8Array {
    const [{ memory }, list] = [this, listOf('viewers', viewers)];
    return this.change((fov) => {
      const counts = arrayFor(Uint8Array, this.#map.packBox().cells, into);
      const packed = memory.structs(list, SIZE.viewer, (viewer, at) => this.#packViewer(checkViewer(viewer), at));
      const at = memory.reserve(counts.length);
      this.check(this.c.wend_fov_add(fov, packed, list.length, at));
      counts.set(memory.array(Uint8Array, at, counts.length));
      return counts;
    });
  }

  sees(place: Cell): boolean {
    return this.read((fov) => this.c.wend_fov_sees(fov, this.#map.pack(place)) !== 0);
  }

  /** The cells that are in view. */
  places(): Cell[] {
    return this.read((fov) => this.#map.listPlaces((at, capacity) => this.c.wend_fov_places(fov, at, capacity)));
  }

  /** 1 for each cell that is in view and 0 for the others, row by row. */
  cells(options?: CellsOptions<Cell, Uint8Array>): Uint8Array {
    return this.#map.copyCells(this, Uint8Array, options, this.c.wend_fov_copy);
  }

  #packViewer(viewer: Viewer, at?: number): number {
    const map = this.#map;
    refuseZero(viewer, 'cone');
    return writeViewer(this.memory, { ...viewer, radius: viewer.radius ?? Infinity }, {
      place: map.cellOf(viewer.place), mover: addressOn(map, viewer.mover, Mover), overlay: packOverlay(map, viewer),
    }, at);
  }
}
