// Undo and redo, as a list of whole states.

/** The oldest steps are dropped once all of them take more characters than this. */
const MOST_CHARACTERS = 2 ** 25;

export class UndoStack {
  readonly #past: string[] = [];
  #future: string[] = [];

  constructor(public present: string) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Returns whether the state is a new one. */
  record(state: string): boolean {
    if (state === this.present) return false;
    this.#past.push(this.present);
    this.present = state;
    this.#future = [];
    let characters = this.#past.reduce((sum, { length }) => sum + length, 0);
    while (characters > MOST_CHARACTERS && this.#past.length > 1) characters -= this.#past.shift()?.length ?? 0;
    return true;
  }

  /** Returns whether there was a step to take. */
  step(direction: 'undo' | 'redo'): boolean {
    const [from, to] = direction === 'undo' ? [this.#past, this.#future] : [this.#future, this.#past];
    const state = from.pop();
    if (state === undefined) return false;
    to.push(this.present);
    this.present = state;
    return true;
  }
}
