// The WebAssembly's memory: scratch space that lasts for one call, and checked writes into it.
// Growing the memory detaches every view of it, so nothing may keep one across a call.
import {
  byte, flag, integer, mistake, number, point, WendError, type Cell3, type Vector,
} from './values.js';

type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface ArrayType<T extends NumberArray> {
  new (length: number): T;
  new (buffer: ArrayBuffer, address: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

interface Heap {
  memory: WebAssembly.Memory;
  malloc: (size: number) => number;
  free: (address: number) => void;
}

const STACK_BYTES = 65536;
const MAX_BYTES = 2 ** 31 - 1;
const WORD = 2 ** 32;
const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** It is exact up to 2^53. */
export function int64At(view: DataView, at: number): number {
  return view.getInt32(at + 4, true) * WORD + view.getUint32(at, true);
}

/** An id is a string of digits, which suits JSON and is exact. C's 0 is the empty string. */
export function idAt(view: DataView, at: number): string {
  return view.getInt32(at, true) | view.getInt32(at + 4, true) ? view.getBigUint64(at, true).toString() : '';
}

export function idForC(id: unknown): bigint {
  if (typeof id !== 'string' || !/^\d{0,20}$/.test(id)) throw mistake('an id', 'a string that the library gave', id);
  return BigInt(id);
}

export class Memory {
  /** 64 bytes for a value that is used at once. */
  readonly spare: number;
  readonly #heap: Heap;
  readonly #end: number;
  readonly #cleanups: (() => void)[] = [];
  #top: number;
  #bytes: Uint8Array;
  #view: DataView;

  constructor(heap: Heap) {
    this.#heap = heap;
    this.spare = heap.malloc(STACK_BYTES);
    this.#top = this.spare + 64;
    this.#end = this.spare + STACK_BYTES;
    this.#bytes = new Uint8Array(heap.memory.buffer);
    this.#view = new DataView(heap.memory.buffer);
  }

  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#view;
  }

  /** Runs `body`, and then takes back the scratch space that it reserved. */
  scope<T>(body: (address: number) => T, address: number): T {
    const top = this.#top;
    const cleanups = this.#cleanups.length;
    try {
      return body(address);
    } finally {
      this.#top = top;
      while (this.#cleanups.length > cleanups) this.#cleanups.pop()?.();
    }
  }

  /** Runs `cleanup` at the end of the scope. */
  defer(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  /** Scratch space that is full of zeros. */
  reserve(size: number): number {
    const at = this.reserveDirty(size);
    this.bytes.fill(0, at, at + size);
    return at;
  }

  /** Scratch space that is about to be overwritten. */
  reserveDirty(size: number): number {
    const at = this.#top;
    if (at + size + 8 <= this.#end) {
      this.#top += (size + 7) & ~7;
      return at;
    }
    const block = size <= MAX_BYTES ? this.#heap.malloc(size + 1) >>> 0 : 0;
    if (!block) throw new WendError('memory', 'out of memory');
    this.defer(() => { this.#heap.free(block); });
    return block;
  }

  /** A view that lasts until the next allocation. */
  array<T extends NumberArray>(type: ArrayType<T>, at: number, length: number): T {
    return new type(this.#heap.memory.buffer, at >>> 0, length);
  }

  /** Copies numbers in. Unless they are of that type already, `check` sees each. */
  numbers<T extends NumberArray>(type: ArrayType<T>, values: ArrayLike<number>, check: (value: unknown) => number): number {
    const checked = values instanceof type ? values : Array.from(values, (value) => check(value));
    const at = this.reserveDirty(checked.length * type.BYTES_PER_ELEMENT);
    this.array(type, at, checked.length).set(checked);
    return at;
  }

  terrains(terrains: ArrayLike<number>): number {
    return this.numbers(Uint8Array, terrains, (terrain) => byte('a terrain', terrain));
  }

  /** Copies a file's contents in, and gives their address and size. */
  file(contents: ArrayBuffer | ArrayBufferView): [number, number] {
    const bytes = bytesOf(contents);
    return [this.numbers(Uint8Array, bytes, Number), bytes.length];
  }

  /** An array of structs, each of which `write` fills in. */
  structs<T>(items: readonly T[], size: number, write: (item: T, at: number) => unknown): number {
    const at = this.reserve(items.length * size);
    for (let i = 0; i < items.length; i++) write(items[i] as T, at + i * size);
    return at;
  }

  /** Reads an array of structs. */
  list<T>(at: number, count: number, size: number, read: (view: DataView, at: number) => T): T[] {
    const items = [];
    for (let i = 0; i < count; i++) items.push(read(this.view, (at >>> 0) + i * size));
    return items;
  }

  /** Calls a function that lists structs twice: for their count, and for them. */
  listed<T>(size: number, fill: (at: number, capacity: number) => number, read: (view: DataView, at: number) => T): T[] {
    const count = fill(0, 0);
    const at = this.reserveDirty(count * size);
    fill(at, count);
    return this.list(at, count, size, read);
  }

  /** Calls a function that saves bytes twice: for their size, and for them. */
  saved(save: (at: number, capacity: number, size: number) => unknown): Uint8Array<ArrayBuffer> {
    const sizeAt = this.reserve(4);
    save(0, 0, sizeAt);
    const size = this.view.getUint32(sizeAt, true);
    const at = this.reserveDirty(size);
    save(at, size, sizeAt);
    return this.bytes.slice(at, at + size);
  }

  string(what: string, text: unknown): number {
    if (typeof text !== 'string' || text === '' || text.includes('\0'))
      throw new WendError('argument', `${what} must be a string that is not empty and holds no NUL`);
    return this.numbers(Uint8Array, encoder.encode(`${text}\0`), Number);
  }

  /** NULL is an empty one. */
  stringAt(address: number): string {
    const { bytes } = this;
    return address ? decoder.decode(bytes.subarray(address >>> 0, bytes.indexOf(0, address >>> 0))) : '';
  }

  // Each of these leaves the memory as it is for `undefined`.

  putBool(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.view.setUint8(at, value === 0 || value === 1 ? value : Number(flag(what, value)));
  }

  putInt8(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.view.setInt8(at, integer(what, value, -128, 127));
  }

  putUint8(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.view.setUint8(at, byte(what, value));
  }

  putInt32(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.view.setInt32(at, integer(what, value), true);
  }

  /** JavaScript's bit operators and WebAssembly both give these with a sign. */
  putUint32(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.view.setUint32(at, integer(what, value, -(2 ** 31), WORD - 1), true);
  }

  putInt64(at: number, what: string, value: unknown): void {
    if (value === undefined || value === 0) return;
    this.view.setBigUint64(at, typeof value === 'bigint' ? value : BigInt(integer(what, value, 0, Number.MAX_SAFE_INTEGER)), true);
  }

  putId(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.putInt64(at, what, idForC(value));
  }

  putFloat32(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.view.setFloat32(at, number(what, value), true);
  }

  putFloat64(at: number, what: string, value: unknown): void {
    if (value !== undefined) this.view.setFloat64(at, number(what, value), true);
  }

  putVector(at: number, what: string, value: Vector | undefined): void {
    if (value === undefined) return;
    const { x, y, z = 0 } = point(what, value);
    const { view } = this;
    view.setFloat64(at, number(`${what}'s x`, x), true);
    view.setFloat64(at + 8, number(`${what}'s y`, y), true);
    view.setFloat64(at + 16, number(`${what}'s z`, z), true);
  }

  /** For a cell that has been checked. */
  putCell(at: number, _what: string, cell: Cell3 | undefined): void {
    if (!cell) return;
    const { view } = this;
    view.setInt32(at, cell.x, true);
    view.setInt32(at + 4, cell.y, true);
    view.setInt32(at + 8, cell.z, true);
  }

  putItems<T>(
    at: number, what: string, items: readonly T[] | undefined, count: number, size: number,
    put: (at: number, what: string, item: T) => void,
  ): void {
    if (items === undefined) return;
    if (items.length !== count) throw mistake(what, `a list of ${count}`, items);
    items.forEach((item, i) => { put(at + i * size, what, item); });
  }

  #renewViews(): void {
    this.#bytes = new Uint8Array(this.#heap.memory.buffer);
    this.#view = new DataView(this.#heap.memory.buffer);
  }
}

export function bytesOf(contents: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  if (Object.prototype.toString.call(contents) === '[object ArrayBuffer]') return new Uint8Array(contents);
  throw mistake('bytes', 'an ArrayBuffer or a Uint8Array', contents);
}

/** The caller's array for a result, or a new one. */
export function arrayFor<T extends NumberArray>(type: ArrayType<T>, length: number, into: T | undefined): T {
  if (into === undefined) return new type(length);
  if (!(into instanceof type) || into.length !== length) throw mistake('the array to fill', `a ${type.name} of ${length}`, into);
  return into;
}
