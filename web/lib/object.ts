// Shapes in world units that lie on a grid or a navigation mesh.
import { ERROR_CODE_NAMES, type Shape } from './generated/names.js';
import { OBJECT_KEYS, SIZE, writeObject, type ObjectValues } from './generated/structs.js';
import type { WendMap } from './map.js';
import { idForC } from './memory.js';
import { optionsCheck } from './options.js';
import { listOf, number, WendError, type Vector } from './values.js';

/** In `size` and `points`, x and y are the two horizontal axes. Among floors `size.z` is its height. */
export interface ShapeOptions extends Omit<ObjectValues, 'solid' | 'shape'> {
  /** By default `size` makes a rectangle, `points` a polygon, `radius` a circle, and the last two together a polyline. */
  shape?: Shape;
  /** For a polygon or a polyline: offsets from `position`, before rotation. */
  points?: Iterable<Vector>;
}

export interface ObjectOptions extends ShapeOptions {
  /** Blocks every mover. It is the default, unless there is a `cost`. */
  solid?: boolean;
}

/** An object, or a part of a navigation mesh. It lasts until it is removed, or its map is disposed of. */
export class MapObject {
  /** The same after saving and loading. */
  readonly id: string;
  /** @internal */
  readonly map: WendMap<unknown>;
  readonly #id: bigint;
  #removed = false;

  /** @internal */
  constructor(map: WendMap<unknown>, id: string, angle?: number) {
    this.id = id;
    this.map = map;
    this.#id = idForC(id);
    if (angle !== undefined) map.angles.set(id, angle);
  }

  /**
   * Gives it a new position, and an angle in degrees, which by default is the last one given since the map was made or loaded.
   * What was made from world positions, such as an outline, is turned about the world's zero and then shifted by `position`.
   */
  move(position: Vector, angle = this.map.angles.get(this.id)): void {
    const { map } = this;
    if (this.#removed) throw new WendError('state', 'this object has been removed');
    if (angle === undefined) throw new WendError('argument', 'the first move of an object that was loaded needs its angle');
    map.apply((address) => map.c.wend_object_move(address, this.#id, map.packPosition(position), number('an angle', angle)));
    map.angles.set(this.id, angle);
  }

  /** It does nothing if the object has gone already. */
  remove(): void {
    const { map } = this;
    if (!map.disposed) {
      map.apply((address) => {
        const status = map.c.wend_object_remove(address, this.#id);
        return ERROR_CODE_NAMES[-1 - status] === 'not_found' ? 0 : status;
      });
    }
    map.angles.delete(this.id);
    this.#removed = true;
  }
}

const checkObject = optionsCheck(...OBJECT_KEYS, 'points');

function impliedShape({ size, points, radius }: ShapeOptions): Shape {
  if (size) return 'rectangle';
  if (points) return radius === undefined ? 'polygon' : 'polyline';
  if (radius === undefined) throw new WendError('argument', 'a shape needs a size, a radius or points');
  return 'circle';
}

/** @internal */
export function packObject<Place>(map: WendMap<Place>, given: ObjectOptions, solid: boolean): number {
  const [{ memory }, object] = [map, checkObject(given)];
  if (!object.position && 'x' in given) throw new WendError('argument', "a shape's x and y belong in its position");
  const position = object.position && map.dimensions === 3 ? map.vectorOf(object.position) : object.position;
  const points = listOf('points', object.points ?? []);
  return writeObject(memory, { ...object, position, shape: object.shape ?? impliedShape(object), solid }, {
    points: memory.structs(points, SIZE.vec, (point, at) => { memory.putVector(at, 'a point', point); }),
    pointCount: points.length,
  });
}

/** @internal */
export function addObject<Place>(map: WendMap<Place>, object: ObjectOptions): MapObject {
  const { solid = object.cost === undefined } = checkObject(object);
  const id = map.addWithId((address, at) => map.c.wend_object_add(address, packObject(map, object, solid), at));
  return new MapObject(map, id, object.angle ?? 0);
}
