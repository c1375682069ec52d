// 3D volumes of cells, for flyers and walkers.
import { CellMap } from './cell-map.js';
import type { Core } from './core.js';
import { frameForC, type Frame } from './frame.js';
import { WALL } from './generated/names.js';
import { FRAME_KEYS, RULES_KEYS, VOLUME_OPTIONS_KEYS, writeVolumeOptions, type VolumeOptionsValues } from './generated/structs.js';
import { int64At } from './memory.js';
import { optionsCheck } from './options.js';
import { rulesForC, type Rules } from './rules.js';
import { packTriangles, type Triangles } from './triangles.js';
import { byte, integer, wholeCell, type Cell3 } from './values.js';

/** The rules are those of the volume's own mover, which flies unless it `walks`. */
export interface VolumeOptions extends VolumeOptionsValues, Omit<Frame, 'hexSide' | 'projection'>,
  Pick<Rules, 'moves' | 'corners' | 'diagonal' | 'size' | 'walks' | 'height' | 'step' | 'drop' | 'slope'> {
  /** The cell with the lowest x, y and z. The default is 0, 0, 0. */
  first?: Cell3;
}

/** FLOOR is air. WATER, SLIME, LAVA and LADDER have a meaning too, until a mover says otherwise. */
export class Volume extends CellMap<Cell3> {
  declare readonly type: 'volume';

  /** @internal */
  constructor(core: Core, address: number) {
    super(core, address, true);
  }

  /** Gives a terrain to the cells that the triangles pass through, and returns how many have changed. */
  addTriangles(triangles: Triangles, terrain = WALL): number {
    const { memory } = this;
    return this.change((map) => {
      const changed = memory.reserve(8);
      this.check(this.c.wend_volume_add_mesh(map, packTriangles(memory, triangles), byte('a terrain', terrain), changed));
      return int64At(memory.view, changed);
    });
  }

  /** @internal */
  cellOf(cell: Cell3): Cell3 {
    return wholeCell(cell);
  }

  /** @internal */
  placeOf(x: number, y: number, z: number): Cell3 {
    return { x, y, z };
  }
}

const checkOptions = optionsCheck(...RULES_KEYS, ...VOLUME_OPTIONS_KEYS, ...FRAME_KEYS, 'first');

function create(core: Core, given: VolumeOptions, make: (options: number) => number): Volume {
  const options = checkOptions(given);
  const first = options.first && wholeCell(options.first);
  return core.call(() => new Volume(core, core.explained((error) =>
    make(writeVolumeOptions(core.memory, options, { first, frame: frameForC(options), rules: rulesForC(options, 'volume'), error })))));
}

/** @internal */
export function createVolume(core: Core, x: number, y: number, z: number, options: VolumeOptions): Volume {
  return create(core, options, (packed) =>
    core.c.wend_volume_create(integer('sizeX', x), integer('sizeY', y), integer('sizeZ', z), packed));
}

/** @internal */
export function volumeFromTriangles(core: Core, triangles: Triangles, options: VolumeOptions): Volume {
  return create(core, options, (packed) => core.c.wend_volume_from_mesh(packTriangles(core.memory, triangles), packed));
}
