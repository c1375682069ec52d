// Drawing that the scenes share. Contexts are in the picture's units, and `pixel` is the size of a CSS pixel in those.
import type { Cell, Vector } from '../../lib/index.js';

export type Context = CanvasRenderingContext2D;

/** The style sheet has the same for the legends. */
export const COLORS = {
  floor: '#fbf9f3', wall: '#323c4d', path: '#e8542f', start: '#12875a', goal: '#c8284f', unit: '#2c55c9', stuck: '#e01b24',
};

export function css(color: number): string {
  return `#${color.toString(16).padStart(8, '0')}`;
}

export function trace(context: Context, points: Vector[]): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
}

export function stroke(context: Context, points: Vector[], width: number, color: string): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  trace(context, points);
  context.stroke();
}

/** With an `edge`, it is outlined too. */
export function polygon(context: Context, points: Vector[], color: string, edge?: { width: number; color: string }): void {
  context.fillStyle = color;
  trace(context, points);
  context.closePath();
  context.fill();
  if (!edge) return;
  context.strokeStyle = edge.color;
  context.lineWidth = edge.width;
  context.stroke();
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

export function markerRadius(pixel: number): number {
  return Math.min(Math.max(0.55, 10 * pixel), 16 * pixel);
}

/** A lettered disc that can be dragged. */
export function drawMarker(context: Context, center: Vector, letter: string, color: string, pixel: number): void {
  const radius = markerRadius(pixel);
  disc(context, { x: center.x, y: center.y + pixel }, radius + 3 * pixel, '#1c243330');
  disc(context, center, radius + 2 * pixel, '#fff');
  disc(context, center, radius, color);
  label(context, center, letter, radius * 1.2, '#fff', 700);
}

export function drawPath(context: Context, points: Vector[], pixel: number, corners: boolean): void {
  const width = Math.min(Math.max(0.2, 3 * pixel), 6 * pixel);
  stroke(context, points, width * 1.8, '#fff');
  stroke(context, points, width, COLORS.path);
  for (const point of corners ? points : []) {
    disc(context, point, width * 1.05, COLORS.path);
    disc(context, point, width * 0.5, '#fff');
  }
}

/** A unit seen from above, with a nose that shows its heading. */
export function drawUnit(context: Context, { x, y }: Vector, heading: Vector, radius: number, color: string): void {
  const at = (ahead: number, aside: number) =>
    ({ x: x + radius * (ahead * heading.x - aside * heading.y), y: y + radius * (ahead * heading.y + aside * heading.x) });
  disc(context, { x, y }, radius, color);
  polygon(context, [at(0.75, 0), at(-0.35, 0.48), at(-0.1, 0), at(-0.35, -0.48)], '#ffffffe0');
}

/** An image with a pixel a cell, which is quick to draw at any size. Colours are 0xRRGGBBAA. */
export function createSheet(
  { width, height }: { width: number; height: number }, fill: (set: (cell: Cell, color: number) => void) => void,
): OffscreenCanvas {
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  fill(({ x, y }, color) => { pixels.setUint32(4 * (y * width + x), color); });
  const sheet = new OffscreenCanvas(width, height);
  sheet.getContext('2d')?.putImageData(image, 0, 0);
  return sheet;
}

export function drawSheet(context: Context, sheet: OffscreenCanvas): void {
  context.imageSmoothingEnabled = context.getTransform().a < 1;
  context.drawImage(sheet, 0, 0);
}
