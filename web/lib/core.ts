// One instance of the WebAssembly module, and the way into its functions.
import { checked, failure, mistake, WendError } from './values.js';

/** A name in C. The build exports each one that is written in this folder. */
export type Name = `wend_${string}`;

/**
 * A typed array goes as a pointer to a copy, which is also how a struct goes by value. What the
 * function writes there comes back into the array. A struct that it returns is written to an extra,
 * first argument. A string is refused, so that a caller's '3' never becomes an address.
 */
export type Argument = number | bigint | boolean | ArrayBufferView | undefined;

type Native = (...values: (number | bigint)[]) => number | bigint | undefined;

const decoder = new TextDecoder();

function bytesOf(value: ArrayBufferView): Uint8Array {
  if (!ArrayBuffer.isView(value)) throw mistake('a value', 'a number or a boolean', value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

export class Core {
  readonly #functions: Record<string, Native | undefined>;
  readonly #memory: WebAssembly.Memory;

  constructor({ exports }: WebAssembly.Instance) {
    this.#functions = exports as Record<string, Native>;
    this.#memory = exports.memory as WebAssembly.Memory;
  }

  call(name: Name | 'malloc' | 'free', ...values: Argument[]): number {
    const native = this.#functions[name];
    if (!native) throw new WendError('format', `the WebAssembly is of another version: it lacks ${name}`);
    const copies: [number, Uint8Array][] = [];
    try {
      const result = native(...values.map((value = 0) => {
        if (typeof value === 'number' || typeof value === 'bigint') return value;
        if (typeof value === 'boolean') return Number(value);
        const bytes = bytesOf(value);
        const address = this.allocate(bytes.length);
        copies.push([address, bytes]);
        this.#bytes(address).set(bytes);
        return address;
      }));
      for (const [address, bytes] of copies) bytes.set(this.#bytes(address, bytes.length));
      return Number(result);
    } finally {
      for (const [address] of copies) this.call('free', address);
    }
  }

  /** Calls a function whose only failure is to return NULL for a lack of memory. */
  create(name: Name | 'malloc', ...values: Argument[]): number {
    const address = this.call(name, ...values);
    if (!address) throw new WendError('memory', 'out of memory');
    return address;
  }

  /** Calls a function that explains a NULL through the error in its options. */
  createWithOptions(name: Name, ...values: Argument[]): number {
    const address = this.call(name, ...values);
    if (!address) throw failure(this.call('wend_js_error_status'), this.text('wend_js_error_message'));
    return address;
  }

  allocate(size: number): number {
    return this.create('malloc', Math.max(size, 1));
  }

  /** Calls a function that returns a string. NULL is an empty one. */
  text(name: Name, ...values: Argument[]): string {
    const address = this.call(name, ...values);
    if (!address) return '';
    const bytes = this.#bytes(address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Calls a function of the glue that fills its list, and gives a copy of that. */
  list(name: Name, ...values: Argument[]): Float64Array {
    const length = checked(this.call(name, ...values));
    const address = this.call('wend_js_list') >>> 0;
    return new Float64Array(this.#memory.buffer, address, length).slice();
  }

  // Growing the memory detaches every view of it, so none is kept.
  #bytes(address: number, length?: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, address >>> 0, length);
  }
}
