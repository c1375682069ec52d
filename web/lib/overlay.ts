// Obstacles and costs that hold for some queries only.
import { created } from './core.js';
import { MARKS_NAMES } from './generated/names.js';
import type { WendMap } from './map.js';
import { idForC } from './memory.js';
import { MapObject } from './object.js';
import { Resource } from './resource.js';
import { mistake, number, WendError, type Box } from './values.js';

export interface Marks {
  /** Like a wall. */
  blocked?: boolean;
  /** A path may cross it but not end on it, as with an ally's cell. */
  noStop?: boolean;
  /** Only a move that starts on it can leave it: a zone of control. */
  endsMove?: boolean;
  /** Both of those: a unit stands here. One overlay then serves all units. */
  occupied?: boolean;
  /** What it costs on top, from 0 to 10,000. */
  cost?: number;
}

/** @internal */
export const [BLOCKED, NO_STOP, ENDS_MOVE] = MARKS_NAMES.map((_, bit) => 1 << bit) as [number, number, number];

function bitsOf(marks: Marks): number {
  if (typeof marks !== 'object') throw mistake('marks', 'an object such as { blocked: true }', marks);
  const { blocked, noStop, endsMove, occupied } = marks;
  return (blocked ? BLOCKED : 0) | (noStop ? NO_STOP : 0) | (endsMove ? ENDS_MOVE : 0) | (occupied ? NO_STOP | ENDS_MOVE : 0);
}

/** Marks that queries, fields, sight lines and orders can take, while the map stays as it is. */
export class Overlay<Place> extends Resource {
  readonly #map: WendMap<Place>;

  /** @internal */
  constructor(map: WendMap<Place>) {
    super(map.core, createOverlay(map), map.c.wend_overlay_destroy, map);
    this.#map = map;
  }

  /** Replaces a place's marks and cost. */
  set(place: Place, marks: Marks): void {
    this.apply((overlay) => this.c.wend_overlay_set(overlay, this.#map.pack(place), bitsOf(marks), number('cost', marks.cost ?? 0)));
  }

  /** Keeps the marks that the place has, and adds to its cost. */
  add(place: Place, marks: Marks): void {
    this.apply((overlay) => this.c.wend_overlay_add(overlay, this.#map.pack(place), bitsOf(marks), number('cost', marks.cost ?? 0)));
  }

  /** Replaces the costs of all cells, or of a box, row by row, and keeps their marks. */
  pasteCosts(costs: ArrayLike<number>, box?: Box<Place>): void {
    this.apply((overlay) => this.c.wend_overlay_paste_costs(
      overlay, this.#map.packBoxFor(costs, 'costs', box), this.memory.numbers(Float64Array, costs, (cost) => number('a cost', cost))));
  }

  /** Has queries see the map without one object, such as the unit's own; or with none left out. */
  ignore(object?: MapObject): void {
    if (object !== undefined && !(object instanceof MapObject)) throw mistake('the object', 'one that the map has created', object);
    if (object && object.map !== this.#map) throw new WendError('argument', 'this object belongs to another map');
    this.change((overlay) => { this.c.wend_overlay_ignore(overlay, idForC(object?.id ?? '')); });
  }

  clear(): void {
    this.change(this.c.wend_overlay_clear);
  }
}

/** @internal */
export function createOverlay<Place>(map: WendMap<Place>): number {
  if (map.type === 'navmesh') throw new WendError('unsupported', 'a navigation mesh has no cells to mark: add an obstacle instead');
  return created(map.c.wend_overlay_create(map.address, 0));
}
