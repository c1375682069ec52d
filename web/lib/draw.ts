// Debug drawing: reads the shapes that glue/shapes.c lists, and hands them to a pen.
import type { Name } from './core.js';
import type { WendMap } from './map.js';
import { checked, costFromC, itemAt, ORIGIN, vector, vectorAt, type Vector } from './values.js';

const ROLES = [
  'ground', 'wall', 'side', 'region', 'node', 'edge', 'link', 'open', 'closed', 'path', 'waypoint', 'start', 'goal',
  'field', 'flow', 'unit', 'highlight',
] as const;
const [POLYGON, LINE, CIRCLE, TEXT] = [1, 2, 4, 8];
const HEADER_LENGTH = 8;

export interface Ink<Place> {
  /** 0xRRGGBBAA, for a light background. */
  color: number;
  role: (typeof ROLES)[number];
  /** In world units: a line's width, a circle's radius, or a text's height. */
  size: number;
  /** A cost, as a rule. */
  value: number;
  place: Place;
}

/** The game's own drawing calls, in world units. Any may be left out. */
export interface Pen<Place> {
  polygon?(points: Vector[], ink: Ink<Place>): void;
  line?(from: Vector, to: Vector, ink: Ink<Place>): void;
  circle?(center: Vector, ink: Ink<Place>): void;
  text?(center: Vector, text: string, ink: Ink<Place>): void;
}

export interface DrawOptions {
  /** Shapes outside this box of the world are left out. */
  view?: { min: Vector; max: Vector };
  /** On a graph, the size that stands in for a cell's. The default follows from the edges. */
  nodeSize?: number;
  /** Each region in a colour of its own. */
  regions?: boolean;
  /** Costs, and a search's g, h and f. */
  numbers?: boolean;
  /** Of a graph's nodes. */
  names?: boolean;
  /** The rest of each unit's path. */
  routes?: boolean;
}

function bits(...flags: unknown[]): number {
  return flags.reduce<number>((sum, flag, bit) => (flag ? sum | (1 << bit) : sum), 0);
}

/** @internal */
export function draw<Place>(
  map: WendMap<Place>, pen: Pen<Place>, options: DrawOptions | undefined, name: Name, subject: number,
): void {
  const { core } = map;
  const { view, nodeSize, regions, numbers, names, routes } = options ?? {};
  const forms = bits(!!pen.polygon, !!pen.line, !!pen.circle, !!pen.text);
  const details = bits(regions, numbers, names, false, routes);
  const canvas = core.call('wend_js_canvas', forms, details, nodeSize, vector(view?.min ?? ORIGIN), vector(view?.max ?? ORIGIN));
  checked(core.call(name, subject, canvas));

  const list = core.list('wend_js_list_length');
  const decoder = new TextDecoder();
  for (let at = 0; at < list.length;) {
    const form = itemAt(list, at);
    const ink = {
      color: itemAt(list, at + 1),
      role: itemAt(ROLES, itemAt(list, at + 2)),
      size: itemAt(list, at + 3),
      value: costFromC(itemAt(list, at + 4)),
      place: map.unpack(list, at + 5),
    };
    const first = at + HEADER_LENGTH;
    at = first + itemAt(list, first - 1);
    if (form === POLYGON) {
      const points = [];
      for (let i = first; i < at; i += 2) points.push(vectorAt(list, i));
      pen.polygon?.(points, ink);
    } else if (form === LINE) {
      pen.line?.(vectorAt(list, first), vectorAt(list, first + 2), ink);
    } else if (form === CIRCLE) {
      pen.circle?.(vectorAt(list, first), ink);
    } else if (form === TEXT) {
      pen.text?.(vectorAt(list, first), decoder.decode(Uint8Array.from(list.subarray(first + 2, at))), ink);
    }
  }
}
