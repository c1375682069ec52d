// One instance of the WebAssembly module: its functions, and the way back out of them to the game.
import { CALLBACK_NAMES, TRAMPOLINES, type Callbacks, type Functions } from './generated/functions.js';
import { ERROR_OFFSETS, SIZE } from './generated/structs.js';
import { Memory } from './memory.js';
import { failure, WendError } from './values.js';

/** The functions of glue/. The build exports each that is named here. */
interface Glue {
  wend_js_record: (canvas: number, forms: number) => void;
  wend_js_shapes_length: () => number;
  wend_js_shapes: () => number;
  wend_js_mark_infinite: (costs: number, count: number) => void;
  wend_js_level_create: (map: number, attachment: number, error: number) => number;
  wend_js_level_destroy: (level: number) => void;
  wend_js_level_attachment: (level: number, attachment: number) => number;
}

export type Native = Functions & Glue;
type CallbackName = keyof Callbacks;

/** Once a callback has thrown, these answers end the call soonest. For the others it is 0. */
const AFTER_FAILURE: Partial<Record<CallbackName, number>> = {
  callbackNeighbors: -1, callbackTerrain: 1, callbackHasFailed: 1, placeTest: 1,
};

/** Callbacks that query again use up the WebAssembly's stack, which has no guard. */
const MAX_NESTING = 32;

export class Core {
  readonly c: Native;
  readonly memory: Memory;
  /** What C is given for each callback. */
  readonly pointers = {} as Record<CallbackName, number>;
  /** Frees what the game has dropped. */
  readonly collector = new FinalizationRegistry<{ dispose(): void }>((allocation) => { allocation.dispose(); });
  #nesting = 0;
  /** Those of the call in progress. No other has any, so the instance keeps no map alive through them. */
  #callbacks: Callbacks = {};
  #thrown: { error: unknown } | undefined;

  private constructor(exports: WebAssembly.Exports) {
    this.c = exports as unknown as Native;
    this.memory = new Memory(exports as unknown as ConstructorParameters<typeof Memory>[0]);
  }

  static async start(module: WebAssembly.Module): Promise<Core> {
    const { exports } = await WebAssembly.instantiate(module);
    const core = new Core(exports);
    const game = Object.fromEntries(CALLBACK_NAMES.map((name) => [name, core.#dispatcher(name)]));
    const { instance } = await WebAssembly.instantiate(TRAMPOLINES, { game });
    const table = exports.__indirect_function_table as WebAssembly.Table;
    for (const name of CALLBACK_NAMES) table.set((core.pointers[name] = table.grow(1)), instance.exports[name]);
    return core;
  }

  /** Runs `body` with scratch memory and `callbacks`, and then throws whatever one of those threw. */
  call<T>(body: (address: number) => T, callbacks: Callbacks = {}, address = 0): T {
    const outer = this.#callbacks;
    this.#callbacks = callbacks;
    try {
      return this.memory.scope(body, address);
    } finally {
      this.#callbacks = outer;
      this.#rethrow();
    }
  }

  /** Adds a callback for the rest of the call, and gives the pointer to it. */
  listen<Name extends CallbackName>(name: Name, callback: Callbacks[Name]): number {
    this.#callbacks = { ...this.#callbacks, [name]: callback };
    return this.pointers[name];
  }

  /** Calls a function that explains a failure in a wend_error. By default that is a result of NULL. */
  explained(run: (error: number) => number, failed = (result: number): boolean => result === 0): number {
    const { memory } = this;
    const error = memory.reserve(SIZE.error);
    const result = run(error);
    if (!failed(result)) return result;
    throw failure(memory.view.getInt32(error + ERROR_OFFSETS.status, true), memory.stringAt(error + ERROR_OFFSETS.message));
  }

  /** The same, for a function that returns a status. */
  explainedStatus(run: (error: number) => number): number {
    return this.explained(run, (status) => status < 0);
  }

  /** No exception may pass through C, which would be left halfway. Progress with no listener goes on. */
  #dispatcher(name: CallbackName): (...values: number[]) => unknown {
    return (...values) => {
      try {
        if (++this.#nesting > MAX_NESTING) throw new WendError('limit', `callbacks can be nested ${MAX_NESTING} deep`);
        const callback: ((...values: number[]) => unknown) | undefined = this.#callbacks[name];
        if (!this.#thrown) return callback ? callback(...values) : 1;
      } catch (error) {
        this.#thrown ??= { error };
      } finally {
        this.#nesting--;
      }
      return AFTER_FAILURE[name] ?? 0;
    };
  }

  #rethrow(): void {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
  }
}

/** For a function whose only failure is to return NULL for a lack of memory. */
export function created(address: number): number {
  if (!address) throw new WendError('memory', 'out of memory');
  return address;
}
