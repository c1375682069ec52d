// Pens that put the library's debug drawing on a canvas, and the page's colours.
import type { Cell, Ink, Pen, Vector } from '../lib/index.js';
import type { Place } from './world.js';

export type Context = CanvasRenderingContext2D;

/** By terrain, as 0xRRGGBBAA. The style sheet has the same for the brushes. */
const GROUND = [
  0xfbf9f3ff, 0x323c4dff, 0xcfe3b4ff, 0xa3cf94ff, 0x8dc3a6ff, 0x9ccbdcff, 0x86bfe8ff, 0x6fa8dcff, 0x5f90cbff, 0x5678b4ff,
  0xe6c893ff,
];

export function groundColor(terrain: number): number {
  return GROUND[terrain] ?? 0;
}

export function css(color: number): string {
  return `#${color.toString(16).padStart(8, '0')}`;
}

export function trace(context: Context, points: Vector[]): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
}

export function disc(context: Context, { x, y }: Vector, radius: number, color: string): void {
  context.fillStyle = color;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Browsers round or refuse a font that is a fraction of a pixel high, so it is scaled from a large one. */
export function label(context: Context, { x, y }: Vector, text: string, height: number, color: string, weight = 500): void {
  context.save();
  context.translate(x, y);
  context.scale(height / 20, height / 20);
  context.font = `${weight} 20px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = color;
  context.fillText(text, 0, 1);
  context.restore();
}

export type Palette = (ink: Ink<Place>) => number;

export function canvasPen(context: Context, palette: Palette): Required<Pen<Place>> {
  return {
    polygon(points, ink) {
      context.fillStyle = css(palette(ink));
      trace(context, points);
      context.fill();
    },
    line(from, to, ink) {
      context.strokeStyle = css(palette(ink));
      context.lineWidth = ink.size;
      trace(context, [from, to]);
      context.stroke();
    },
    circle(center, ink) {
      disc(context, center, ink.size, css(palette(ink)));
    },
    text(center, text, ink) {
      label(context, center, text, ink.size, css(ink.color));
    },
  };
}

/** Draws squares as an image with a pixel a cell, which is quick at any size. */
export function drawPixels(
  context: Context, { width, height }: { width: number; height: number }, fill: (set: (cell: Cell, color: number) => void) => void,
): void {
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  fill(({ x, y }, color) => { pixels.setUint32(4 * (y * width + x), color); });
  const sheet = new OffscreenCanvas(width, height);
  sheet.getContext('2d')?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = context.getTransform().a < 1;
  context.drawImage(sheet, 0, 0);
}
