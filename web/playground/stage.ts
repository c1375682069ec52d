// Three canvases, one over the other, that fit the world into the page. Each is redrawn only when
// what it shows has changed.
import type { Vector } from '../lib/index.js';
import { element } from './dom.js';
import type { Context } from './pens.js';

export const LAYERS = ['ground', 'answer', 'actors'] as const;
export type Layer = (typeof LAYERS)[number];

/** In CSS pixels, as in the style sheet: the top layer juts out, so that a marker on the edge is whole. */
const MARGIN = 12;

export class Stage {
  readonly board = element('board', HTMLElement);
  /** The size of a CSS pixel in world units. */
  pixel = 1;
  readonly #frame = element('stage', HTMLElement);
  #extent: Vector = { x: 1, y: 1 };

  constructor(onResize: () => void) {
    new ResizeObserver(() => {
      this.fit(this.#extent);
      onResize();
    }).observe(this.#frame);
  }

  fit(extent: Vector): void {
    this.#extent = extent;
    this.#frame.style.setProperty('--shape', `${extent.x} / ${extent.y}`);
    const scale = Math.max(Math.min(this.#frame.clientWidth / extent.x, this.#frame.clientHeight / extent.y), 0.01);
    this.pixel = 1 / scale;
    this.board.style.width = `${extent.x * scale}px`;
    this.board.style.height = `${extent.y * scale}px`;
  }

  /** Clears a layer, and gives its context in world units. */
  begin(layer: Layer): Context {
    const canvas = element(layer, HTMLCanvasElement);
    const margin = layer === 'actors' ? MARGIN * this.pixel : 0;
    const [x, y] = [this.#extent.x + 2 * margin, this.#extent.y + 2 * margin];
    const pixels = (length: number) => Math.max(Math.round((length / this.pixel) * devicePixelRatio), 1);
    if (canvas.width !== pixels(x)) canvas.width = pixels(x);
    if (canvas.height !== pixels(y)) canvas.height = pixels(y);
    const context = canvas.getContext('2d');
    if (!context) throw new Error('this browser gives no canvas to draw on');
    context.setTransform(canvas.width / x, 0, 0, canvas.height / y, 0, 0);
    context.clearRect(0, 0, x, y);
    context.translate(margin, margin);
    context.lineCap = context.lineJoin = 'round';
    return context;
  }

  /** The world position under a pointer. */
  locate({ clientX, clientY }: PointerEvent): Vector {
    const { left, top } = this.board.getBoundingClientRect();
    return { x: (clientX - left) * this.pixel, y: (clientY - top) * this.pixel };
  }
}
