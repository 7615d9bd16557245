import { putArray, type Points } from './call.js';
import { GroundworkError } from './error.js';
import { record, uint8, uint32, vec3 } from './values.js';

export interface Triangles {
  positions: Points;
  /** Three a triangle. Without them, `positions` is itself a list of triangles. */
  indices?: ArrayLike<number> | undefined;
}

/** `positions, vertex_count, indices, triangle_count`. */
type TriangleArguments = [number, number, number, number];

export function putTriangles(triangles: Triangles): TriangleArguments {
  const given = record(triangles, 'triangles', { positions: 0, indices: 0 });
  const [positions, vertexCount] = putArray(vec3, given.positions, 'positions');
  const [indices, cornerCount] = given.indices
    ? putArray(uint32, given.indices, 'indices')
    : [0, vertexCount];
  if (cornerCount % 3 !== 0) {
    const field = given.indices ? 'indices' : 'positions';
    const problem = `has ${cornerCount} corners; a triangle takes three`;
    throw new GroundworkError('invalid', field, problem);
  }
  return [positions, vertexCount, indices, cornerCount / 3];
}

/** The same, and then the list named `field`, which has one byte a triangle. */
export function putTaggedTriangles<Given extends Triangles>(
  triangles: Given,
  field: keyof Given & string,
): [...TriangleArguments, number] {
  const leading = putTriangles(triangles);
  const count = leading[3];
  const [tags, tagCount] = triangles[field] ? putArray(uint8, triangles[field], field) : [0, count];
  if (tagCount !== count) {
    throw new GroundworkError('invalid', field, `has ${tagCount} entries for ${count} triangles`);
  }
  return [...leading, tags];
}
