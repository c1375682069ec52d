// Where units are: one as an object, or a whole crowd as typed arrays.
import type { Activity, Direction } from './generated/names.js';
import { POSE_OFFSETS, readPose, SIZE } from './generated/structs.js';
import type { WendMap } from './map.js';
import type { Memory } from './memory.js';
import type { Unit } from './unit.js';
import type { Position } from './values.js';

export interface Pose<Place> {
  /** Among floors, that of its feet. */
  position: Position<Place>;
  velocity: Position<Place>;
  /** The way that it looks, of length 1. */
  heading: Position<Place>;
  place: Place;
  /** A unit that has arrived is `walking` again while it makes way for others. */
  activity: Activity;
  /** It has arrived, but only as near to its goal as it could get. */
  partial: boolean;
  /** For picking a sprite. It does not flicker. */
  facing: Direction;
  /** The same, for sprites that face four ways. */
  facing4: Direction;
  moving: boolean;
  /** It is crossing the link of its last `link` event. This is never so among tiles. */
  onLink: boolean;
}

/** The poses of a crowd. A vector takes `dimensions` numbers: x, y and perhaps z. */
export interface Poses<Place> {
  /** Which unit each pose is of. */
  units: readonly Unit<Place>[];
  dimensions: 2 | 3;
  positions: Float64Array;
  velocities: Float64Array;
  headings: Float64Array;
  /** Indices into ACTIVITIES. */
  activities: Uint8Array;
  /** Indices into DIRECTIONS. */
  facings: Uint8Array;
}

/** @internal */
export function poseAt<Place>(map: WendMap<Place>, at: number): Pose<Place> {
  const pose = readPose(map.memory.view, at);
  return {
    position: map.positionFrom(pose.position),
    velocity: map.positionFrom(pose.velocity),
    heading: map.positionFrom(pose.heading),
    place: map.placeFrom(pose.place),
    activity: pose.activity,
    partial: pose.partial,
    facing: pose.facing8,
    facing4: pose.facing4,
    moving: pose.moving,
    onLink: pose.onLink,
  };
}

/** An array of `length`, in the buffer of `old` if that has room. */
function resized<T extends Float64Array | Uint8Array>(
  type: { new (buffer: ArrayBufferLike, offset: number, length: number): T; BYTES_PER_ELEMENT: number }, old: T | undefined, length: number,
): T {
  const size = length * type.BYTES_PER_ELEMENT;
  if (!(old instanceof type)) return new type(new ArrayBuffer(size), 0, length);
  if (old.length === length) return old;
  const isOwn = growable.has(old.buffer) && old.buffer.byteLength >= size;
  const buffer = isOwn ? old.buffer : new ArrayBuffer(2 * size);
  growable.add(buffer);
  return new type(buffer, 0, length);
}

/** A buffer of the game's own may hold other things beyond the array that it passed. */
const growable = new WeakSet<ArrayBufferLike>();

/** @internal Sorts C's array of poses into an array for each member. */
export function posesAt<Place>(
  memory: Memory, first: number, units: readonly Unit<Place>[], dimensions: 2 | 3, into: Partial<Poses<Place>>,
): Poses<Place> {
  const count = units.length;
  const positions = resized<Float64Array>(Float64Array, into.positions, count * dimensions);
  const velocities = resized<Float64Array>(Float64Array, into.velocities, count * dimensions);
  const headings = resized<Float64Array>(Float64Array, into.headings, count * dimensions);
  const activities = resized<Uint8Array>(Uint8Array, into.activities, count);
  const facings = resized<Uint8Array>(Uint8Array, into.facings, count);
  const { view } = memory;
  const { position, velocity, heading, activity, facing8 } = POSE_OFFSETS;
  for (let i = 0, out = 0, at = first; i < count; i++, at += SIZE.pose) {
    for (let axis = 0; axis < 8 * dimensions; axis += 8, out++) {
      positions[out] = view.getFloat64(at + position + axis, true);
      velocities[out] = view.getFloat64(at + velocity + axis, true);
      headings[out] = view.getFloat64(at + heading + axis, true);
    }
    activities[i] = view.getInt32(at + activity, true);
    facings[i] = view.getUint8(at + facing8);
  }
  return Object.assign(into, { units, dimensions, positions, velocities, headings, activities, facings });
}
