import { putArray, type Points } from './runtime/call.js';
import { GroundworkError } from './runtime/error.js';
import { record, uint8, uint32, vec3 } from './runtime/values.js';

export interface Triangles {
  positions: Points;
  /** Three a triangle. Without them, `positions` is itself a list of triangles. */
  indices?: ArrayLike<number> | undefined;
}

/**
 * The leading arguments of gw_level_create and gw_navmesh_create. `tagField` names the list that
 * has one byte a triangle.
 */
export function putTriangles(
  triangles: Triangles,
  tagField: string,
): [number, number, number, number, number] {
  const given = record(triangles, 'triangles', { positions: 0, indices: 0, [tagField]: 0 });
  const [positions, vertexCount] = putArray(vec3, given.positions, 'positions');
  const [indices, cornerCount] = given.indices
    ? putArray(uint32, given.indices, 'indices')
    : [0, vertexCount];
  if (cornerCount % 3 !== 0) {
    const field = given.indices ? 'indices' : 'positions';
    throw new GroundworkError(
      'invalid',
      field,
      `has ${cornerCount} corners; a triangle takes three`,
    );
  }
  const count = cornerCount / 3;
  const [tags, tagCount] = given[tagField]
    ? putArray(uint8, given[tagField], tagField)
    : [0, count];
  if (tagCount !== count) {
    throw new GroundworkError(
      'invalid',
      tagField,
      `has ${tagCount} entries for ${count} triangles`,
    );
  }
  return [positions, vertexCount, indices, count, tags];
}
