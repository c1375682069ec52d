// The board: a canvas for each layer, seen through one camera, and the keyboard's cursor over them.
import type { Box, Vector } from '../../lib/index.js';
import { clamp } from '../scenes/math.js';
import type { Context } from '../scenes/pens.js';
import { LAYERS, type Layer, type View } from '../scenes/scene.js';
import { Camera } from './camera.js';
import { element } from './dom.js';

/** In CSS pixels: how near the keyboard's cursor comes to the edge before the view follows it. */
const CURSOR_MARGIN = 40;

export class Stage implements View {
  readonly board = element('board', HTMLElement);
  readonly #camera = new Camera();
  readonly #dirty = new Set<Layer>();
  readonly #wake: () => void;
  #cursor: Vector | undefined;

  constructor(wake: () => void) {
    this.#wake = wake;
    new ResizeObserver(() => { this.#measure(); }).observe(this.board);
  }

  get pixel(): number {
    return 1 / this.#camera.scale;
  }

  get visible(): Box<Vector> {
    return this.#camera.visible;
  }

  get cursor(): Vector | undefined {
    return this.#cursor;
  }

  /** Fits a new picture into the board. */
  show(extent: Vector): void {
    this.#camera.extent = extent;
    this.#camera.zoom = 1;
    this.#cursor = undefined;
    element('stage', HTMLElement).style.setProperty('--shape', `${extent.x} / ${extent.y}`);
    this.#measure();
  }

  holds({ x, y }: Vector): boolean {
    return x >= 0 && y >= 0 && x <= this.#camera.extent.x && y <= this.#camera.extent.y;
  }

  invalidate(...layers: Layer[]): void {
    for (const layer of layers) this.#dirty.add(layer);
    this.#wake();
  }

  /** The point of the board that a pointer is at, in CSS pixels. */
  pointOf({ clientX, clientY }: MouseEvent): Vector {
    const { left, top } = this.board.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  positionAt(point: Vector): Vector {
    return this.#camera.toPicture(point);
  }

  /** Zooms by a factor, while what is at one point of the board moves to another. */
  transform(factor: number, from: Vector, to = from): void {
    this.#aim(this.#camera.zoom * factor, this.positionAt(from), to);
  }

  /** Zooms around the keyboard's cursor, or else the middle. A factor of 0 fits the whole picture. */
  zoom(factor: number): void {
    if (this.#cursor) this.transform(factor, this.#camera.toWindow(this.#cursor));
    else this.#aim(this.#camera.zoom * factor);
  }

  pan(by: Vector): void {
    this.transform(1, by, { x: 0, y: 0 });
  }

  magnify(pixel: number, center: Vector): void {
    if (this.pixel > pixel) this.#aim((this.#camera.zoom * this.pixel) / pixel, center);
  }

  /** Shows the keyboard's cursor and keeps it in sight, or hides it. */
  moveCursor(position: Vector | undefined): void {
    this.#cursor = position;
    this.#wake();
    if (!position || this.#camera.zoom === 1) return;
    const [point, { size }] = [this.#camera.toWindow(position), this.#camera];
    const inside = (axis: 'x' | 'y') => clamp(point[axis], CURSOR_MARGIN, size[axis] - CURSOR_MARGIN);
    this.transform(1, point, { x: inside('x'), y: inside('y') });
  }

  /** Calls `paint` for each layer that has changed, with a clear context in the picture's units. */
  draw(paint: (layer: Layer, context: Context) => void): void {
    for (const layer of this.#dirty) {
      const context = this.#clear(element(layer, HTMLCanvasElement));
      paint(layer, context);
    }
    this.#dirty.clear();
    const cursor = element('cursor', HTMLElement);
    cursor.hidden = !this.#cursor;
    if (!this.#cursor) return;
    const { x, y } = this.#camera.toWindow(this.#cursor);
    cursor.style.cssText = `left: ${x}px; top: ${y}px; width: ${clamp(this.#camera.scale, 14, 80)}px`;
  }

  #clear(canvas: HTMLCanvasElement): Context {
    const { size, scale } = this.#camera;
    const [width, height] = [Math.max(Math.round(size.x * devicePixelRatio), 1), Math.max(Math.round(size.y * devicePixelRatio), 1)];
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    const context = canvas.getContext('2d');
    if (!context) throw new Error('this browser gives no canvas to draw on');
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    const origin = this.#camera.toWindow({ x: 0, y: 0 });
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(scale, 0, 0, scale, origin.x, origin.y);
    context.lineCap = context.lineJoin = 'round';
    context.globalAlpha = 1;
    return context;
  }

  #measure(): void {
    const { width, height } = this.board.getBoundingClientRect();
    this.#camera.size = { x: width, y: height };
    this.#aim(this.#camera.zoom);
  }

  #aim(zoom: number, position?: Vector, point?: Vector): void {
    const camera = this.#camera;
    const wasZoomed = camera.zoom !== 1;
    camera.aim(zoom, position, point);
    element('zoom-in', HTMLButtonElement).disabled = camera.zoom === camera.mostZoom;
    for (const id of ['zoom-out', 'zoom-fit']) element(id, HTMLButtonElement).disabled = camera.zoom === 1;
    if (wasZoomed && camera.zoom === 1) element('pan', HTMLButtonElement).ariaPressed = 'false';
    this.invalidate(...LAYERS);
  }
}
