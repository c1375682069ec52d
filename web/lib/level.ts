// A .wend file as the wend command writes it: a map, and the names that its source gave to things.
import { TILING_NAMES, type Tiling } from './generated/names.js';
import { readAttachment, readBox, readDoorInfo, readPlace, SIZE, writeAttachment } from './generated/structs.js';
import type { WendMap } from './map.js';
import { int64At } from './memory.js';
import { Resource } from './resource.js';
import { flag, itemAt, wholeCell, type Box, type Cell, type Position } from './values.js';

/** A terrain, or a kind of link. `count` is how many cells, triangles or links had it in the source. */
export interface Named {
  name: string;
  number: number;
  count: number;
}

export interface Door<Place> extends Box<Position<Place>> {
  name: string;
  isShut: boolean;
}

/** Disposing of the level disposes of its map. */
export class Level<Place, Kind extends WendMap<Place> = WendMap<Place>> extends Resource {
  readonly map: Kind;

  /** @internal */
  constructor(map: Kind) {
    const { c, core, memory } = map;
    const [bytes, size] = memory.file(map.attachment ?? new Uint8Array());
    const address = core.explained((error) => c.wend_js_level_create(map.address, writeAttachment(memory, { bytes, size }), error));
    super(core, address, c.wend_js_level_destroy, map);
    this.map = map;
  }

  override dispose(): void {
    this.map.dispose();
  }

  /** That of the file that it was made from, such as 'tiled'. */
  get format(): string {
    return this.memory.stringAt(this.read(this.c.wend_level_format));
  }

  /** A named place, such as 'start' or 'goal', or a graph's node. Places that share a name are 'name#1', 'name#2' and so on. */
  place(name: string): Place {
    const { memory } = this;
    return this.read((level) => {
      const at = memory.reserve(SIZE.place);
      this.core.explainedStatus((error) => this.c.wend_level_place(level, memory.string('a name', name), at, error));
      return this.map.placeAt(at);
    });
  }

  /** A graph's nodes are not among them. */
  get placeNames(): string[] {
    return this.#list(0, this.c.wend_level_place_name, (name) => name);
  }

  /** The source's letters, numbers or words for terrains. */
  get terrains(): Named[] {
    return this.#named(this.c.wend_level_terrain_name, this.c.wend_level_terrain_count);
  }

  /** The same for kinds of links and edges. */
  get kinds(): Named[] {
    return this.#named(this.c.wend_level_kind_name, this.c.wend_level_kind_count);
  }

  /** The source's layers or materials, and how many cells or triangles each had. */
  get layers(): { name: string; count: number }[] {
    return this.#list(8, this.c.wend_level_layer, (name, at) => ({ name, count: int64At(this.memory.view, at) }));
  }

  /** Sentences on how the source was understood. A person should look at those that warn. */
  get notes(): { text: string; warns: boolean }[] {
    return this.#list(1, this.c.wend_level_note, (text, at) => ({ text, warns: this.memory.bytes[at] === 1 }));
  }

  /** Those of a Quake 2 level that was read as a navigation mesh. */
  get doors(): Door<Place>[] {
    return this.#list(SIZE.doorInfo, this.c.wend_level_door, (name, at) => {
      const { min, max, isShut } = readDoorInfo(this.memory.view, at);
      return { name, isShut, min: this.map.positionFrom(min), max: this.map.positionFrom(max) };
    });
  }

  /** A shut door is an obstacle, and disables the links that pass through it. */
  setDoor(name: string, shut: boolean): void {
    this.#edit((level, error) => this.c.wend_level_set_door(level, this.memory.string('a name', name), flag('shut', shut), error));
  }

  /** Sets a cell as if the source had that letter or number there. */
  set(place: Place, terrain: string): void {
    this.#edit((level, error) => this.c.wend_level_set(level, this.map.pack(place), this.memory.string('a terrain', terrain), error));
  }

  /** The cells as the level's editor numbers them. These are the map's own, unless `stagger` says which lines it shifts. */
  get cells(): Box<Cell> & { stagger: Tiling } {
    const { memory } = this;
    const stagger = memory.spare + SIZE.box;
    this.read((level) => { this.c.wend_level_cells(memory.spare, level, stagger); });
    const { min, max } = readBox(memory.view, memory.spare);
    return { min: { x: min.x, y: min.y }, max: { x: max.x, y: max.y }, stagger: itemAt(TILING_NAMES, memory.view.getUint8(stagger)) };
  }

  /** From the editor's cell to the map's place, which differ in a staggered Tiled map. */
  fromCell(cell: Cell): Cell {
    return this.#convert(this.c.wend_level_from_cell, cell);
  }

  toCell(place: Cell): Cell {
    return this.#convert(this.c.wend_level_to_cell, place);
  }

  /** The contents of a .wend file, with the map as it is now. */
  save(): Uint8Array<ArrayBuffer> {
    const { memory } = this;
    this.apply((level) => this.c.wend_js_level_attachment(level, memory.spare));
    const { bytes, size } = readAttachment(memory.view, memory.spare);
    return this.map.save(memory.bytes.slice(bytes, bytes + size));
  }

  #edit(edit: (level: number, error: number) => number): void {
    const { address } = this;
    this.map.change(() => this.core.explainedStatus((error) => edit(address, error)));
  }

  #convert(convert: (result: number, level: number, cell: number) => void, cell: Cell): Cell {
    const { memory } = this;
    this.read((level) => { convert(memory.spare, level, this.map.packCell(wholeCell(cell, 0))); });
    const { x, y } = readPlace(memory.view, memory.spare);
    return { x, y };
  }

  #named(nameOf: (level: number, number: number) => number, countOf: (level: number, number: number) => bigint): Named[] {
    return this.read((level) => Array.from({ length: 256 }, (_, number) =>
      ({ name: this.memory.stringAt(nameOf(level, number)), number, count: Number(countOf(level, number)) })).filter(({ name }) => name));
  }

  /** Reads names until one is NULL. Each comes with details of `size` bytes. */
  #list<T>(
    size: number, nameOf: (level: number, index: number, details: number) => number, read: (name: string, details: number) => T,
  ): T[] {
    return this.read((level) => {
      const details = this.memory.reserve(size);
      const items: T[] = [];
      for (let name; (name = nameOf(level, items.length, details));) items.push(read(this.memory.stringAt(name), details));
      return items;
    });
  }
}
