// Times the library's calls, and puts figures into words.

/** A browser's clock is coarse, so a batch repeats a quick query for this long. */
const BATCH_MILLISECONDS = 1;
const MOST_BATCHES = 5;
const MOST_MILLISECONDS = 30;

/** The browser is still compiling during the page's first query, which is on a small map. */
const FIRST_BATCHES = 20;
let first = true;

/** The mean time in the quickest batch, which leaves out the browser's compiling and pauses. */
export function timed<T>(query: () => T): [T, number] {
  const [batches, deadline] = first ? [FIRST_BATCHES, Infinity] : [MOST_BATCHES, performance.now() + MOST_MILLISECONDS];
  first = false;
  let best = Infinity;
  for (let batch = 1, runs = 1, began = performance.now(); ; runs++) {
    const result = query();
    const now = performance.now();
    if (now - began < BATCH_MILLISECONDS) continue;
    best = Math.min(best, (now - began) / runs);
    if (batch++ === batches || now > deadline) return [result, best];
    [runs, began] = [0, now];
  }
}

/** Times a call that is made once a frame, as a running mean. */
export class FrameTimer {
  milliseconds = 0;

  run<T>(work: () => T): T {
    const began = performance.now();
    const result = work();
    this.milliseconds += (performance.now() - began - this.milliseconds) / 16;
    return result;
  }
}

export function count(value: number): string {
  return value < 1e6 ? value.toLocaleString('en') : `${(value / 1e6).toFixed(2)} M`;
}

export function duration(milliseconds: number | undefined): string {
  if (milliseconds === undefined) return '–';
  return milliseconds < 1 ? `${Math.round(milliseconds * 1000)} µs` : `${milliseconds.toFixed(1)} ms`;
}
