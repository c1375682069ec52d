// A level's triangles, as volumes and meshes with floors take them.
import { writeMesh, type MeshValues } from './generated/structs.js';
import type { Memory } from './memory.js';
import { integer, mistake, number, WendError } from './values.js';

/** With three.js: `{ vertices: geometry.attributes.position.array, indices: geometry.index?.array }`. */
export interface Triangles extends Pick<MeshValues, 'oneSided'> {
  /** World positions, as x, y and z in the game's own axes. */
  vertices: ArrayLike<number>;
  /** Three for each triangle, in either winding. The default is 0, 1, 2 and so on. */
  indices?: ArrayLike<number>;
  /** How many numbers there are from one vertex to the next. The default is 3. */
  stride?: number;
  /** For a navigation mesh: one for each triangle. Those of WALL only block. */
  terrains?: ArrayLike<number>;
}

/** @internal */
export function packTriangles(memory: Memory, { vertices, indices, stride = 3, terrains, oneSided }: Triangles): number {
  if (typeof (Object(vertices) as ArrayLike<number>).length !== 'number') throw mistake('vertices', 'a list of numbers', vertices);
  const vertexCount = vertices.length / integer('stride', stride, 3, 4096);
  const triangleCount = (indices?.length ?? vertexCount) / 3;
  if (!Number.isInteger(vertexCount)) throw new WendError('argument', `${vertices.length} numbers do not make vertices of ${stride}`);
  if (!Number.isInteger(triangleCount)) throw new WendError('argument', `${3 * triangleCount} corners do not make triangles`);
  if (terrains && terrains.length !== triangleCount) throw mistake('terrains', `a list of ${triangleCount}`, terrains);
  const doubles = !(vertices instanceof Float32Array);
  const coordinate = (value: unknown) => number('a coordinate', value);
  return writeMesh(memory, { oneSided, stride: stride * (doubles ? 8 : 4) }, {
    vertices: doubles ? memory.numbers(Float64Array, vertices, coordinate) : memory.numbers(Float32Array, vertices, coordinate),
    indices: indices && memory.numbers(Uint32Array, indices, (index) => integer('an index', index, 0)),
    terrains: terrains && memory.terrains(terrains),
    vertexCount, triangleCount, doubles,
  });
}
