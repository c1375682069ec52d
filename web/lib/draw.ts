// Debug drawing: reads the shapes that glue/shapes.c records, and hands them to a pen.
import { DETAILS_NAMES, ROLE_NAMES, type Role } from './generated/names.js';
import { readBox, SIZE, writeCanvas, type CanvasValues } from './generated/structs.js';
import type { WendMap } from './map.js';
import type { Resource } from './resource.js';
import { checked, costFromC, itemAt, refuseZero, type Box, type Position, type Vector } from './values.js';

const [POLYGON, LINE, CIRCLE, TEXT] = [1, 2, 4, 8];
const HEADER_LENGTH = 9;

export interface Ink<Place> {
  /** 0xRRGGBBAA, for a light background. */
  color: number;
  role: Role;
  /** In world units: a line's width, a circle's radius, or a text's height. */
  size: number;
  /** A cost, as a rule. */
  value: number;
  place: Place;
}

/** The game's own drawing calls, in world units. Any may be left out. */
export interface Pen<Place> {
  polygon?(points: Position<Place>[], ink: Ink<Place>): void;
  line?(from: Position<Place>, to: Position<Place>, ink: Ink<Place>): void;
  circle?(center: Position<Place>, ink: Ink<Place>): void;
  text?(center: Position<Place>, text: string, ink: Ink<Place>): void;
}

export interface DrawOptions<Place = unknown> extends CanvasValues {
  /** Shapes outside this box of the world are left out. */
  view?: Box<Vector>;
  /** Each region in a colour of its own. */
  regions?: boolean;
  /** Costs, and a search's g, h and f. */
  numbers?: boolean;
  /** Of a graph's nodes. */
  names?: boolean;
  /** In a volume, every visible face of a solid cell, and not only floors. */
  solids?: boolean;
  /** The rest of each unit's path. */
  routes?: boolean;
  /** No checkerboard or sides of polygons, which flicker when they are small. */
  plain?: boolean;
  /** Each unit's goal or slot, its range, the orders that wait, and the way that it is driven. */
  orders?: boolean;
  /** On a graph, where to draw each node in place of its own position. */
  nodePosition?(node: Place): Vector;
}

function bits(flags: unknown[]): number {
  return flags.reduce<number>((sum, flag, bit) => (flag ? sum | (1 << bit) : sum), 0);
}

function packNodePositions<Place>(map: WendMap<Place>, options: DrawOptions<Place>): number {
  const { c, memory } = map;
  if (!options.nodePosition || map.type !== 'graph') return 0;
  c.wend_map_bounds(memory.spare, map.address);
  const at = memory.reserve(SIZE.vec * (readBox(memory.view, memory.spare).max.x + 1));
  const slots = memory.listed(SIZE.place, (nodes, capacity) => c.wend_graph_nodes(map.address, nodes, capacity),
    (view, node) => [view.getInt32(node, true), map.placeAt(node)] as const);
  for (const [slot, node] of slots) memory.putVector(at + slot * SIZE.vec, 'a position', options.nodePosition(node));
  return at;
}

/** @internal `paint` draws `subject` on a canvas. */
export function draw<Place>(
  map: WendMap<Place>, subject: Resource, pen: Pen<Place>, options: DrawOptions<Place> | undefined,
  paint: (subject: number, canvas: number) => number,
): void {
  const { c, memory } = map;
  const given = options ?? {};
  refuseZero(given, 'nodeSize', 'arrowStride');
  replay(map, pen, subject.read((address) => {
    const canvas = writeCanvas(memory, given, {
      viewMin: given.view?.min,
      viewMax: given.view?.max,
      details: bits(DETAILS_NAMES.map((name) => given[name])),
      nodePositions: packNodePositions(map, given),
    });
    c.wend_js_record(canvas, bits([!!pen.polygon, !!pen.line, !!pen.circle, !!pen.text]));
    checked(paint(address, canvas));
    return memory.array(Float64Array, c.wend_js_shapes(), checked(c.wend_js_shapes_length())).slice();
  }));
}

function replay<Place>(map: WendMap<Place>, pen: Pen<Place>, list: Float64Array): void {
  const decoder = new TextDecoder();
  const pointAt = (at: number) => map.positionOf(itemAt(list, at), itemAt(list, at + 1), itemAt(list, at + 2));
  for (let at = 0; at < list.length;) {
    const form = itemAt(list, at);
    const ink = {
      color: itemAt(list, at + 1),
      role: itemAt(ROLE_NAMES, itemAt(list, at + 2)),
      size: itemAt(list, at + 3),
      value: costFromC(itemAt(list, at + 4)),
      place: map.placeOf(itemAt(list, at + 5), itemAt(list, at + 6), itemAt(list, at + 7)),
    };
    const first = at + HEADER_LENGTH;
    at = first + itemAt(list, first - 1);
    if (form === POLYGON) {
      const points = [];
      for (let i = first; i < at; i += 3) points.push(pointAt(i));
      pen.polygon?.(points, ink);
    } else if (form === LINE) {
      pen.line?.(pointAt(first), pointAt(first + 3), ink);
    } else if (form === CIRCLE) {
      pen.circle?.(pointAt(first), ink);
    } else if (form === TEXT) {
      pen.text?.(pointAt(first), decoder.decode(Uint8Array.from(list.subarray(first + 3, at))), ink);
    }
  }
}
