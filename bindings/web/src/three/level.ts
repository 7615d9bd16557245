import * as THREE from 'three';
import { MAX_TRIANGLES } from '../generated/types.js';
import { Level } from '../level.js';
import { GroundworkError } from '../runtime/error.js';
import { checkByte } from '../runtime/values.js';
import { Effect } from './effect.js';

export interface TriangleOptions {
  /** Which meshes count. By default all do, hidden ones too. */
  filter?: (mesh: THREE.Mesh) => boolean;
  /** The game's number for a surface, from 0 to 255. By default all are 0. */
  material?: (material: THREE.Material, mesh: THREE.Mesh) => number;
}

/** A run of a geometry's corners, and the places where it stands. */
interface Run {
  start: number;
  count: number;
  material: THREE.Material | undefined;
  matrices: THREE.Matrix4[];
}

function meshesOf(object: THREE.Object3D): THREE.Mesh[] {
  if (object instanceof Effect) return [];
  // Of a LOD, only the finest level.
  const children =
    object instanceof THREE.LOD
      ? object.levels.slice(0, 1).map((level) => level.object)
      : object.children;
  const own = (object as Partial<THREE.Mesh>).isMesh ? [object as THREE.Mesh] : [];
  return [...own, ...children.flatMap(meshesOf)];
}

function placeOf(mesh: THREE.InstancedMesh | THREE.BatchedMesh, instance: number): THREE.Matrix4 {
  const matrix = new THREE.Matrix4();
  mesh.getMatrixAt(instance, matrix);
  return matrix.premultiply(mesh.matrixWorld);
}

function batchedRuns(mesh: THREE.BatchedMesh): Run[] {
  const runs: Run[] = [];
  for (let id = 0; runs.length < mesh.instanceCount; id++) {
    try {
      const { start, count } = mesh.getGeometryRangeAt(mesh.getGeometryIdAt(id)) ?? {
        start: 0,
        count: 0,
      };
      runs.push({ start, count, material: mesh.material, matrices: [placeOf(mesh, id)] });
    } catch (error) {
      // Throwing is three's only way to say that an instance was deleted.
      if (id >= mesh.maxInstanceCount) throw error;
    }
  }
  return runs;
}

function runsOf(mesh: THREE.Mesh): Run[] {
  if (mesh instanceof THREE.BatchedMesh) return batchedRuns(mesh);
  const { geometry, material } = mesh;
  const matrices =
    mesh instanceof THREE.InstancedMesh
      ? Array.from({ length: mesh.count }, (_, i) => placeOf(mesh as THREE.InstancedMesh, i))
      : [mesh.matrixWorld];
  const corners = (geometry.index ?? geometry.attributes.position)?.count ?? 0;
  const drawn = geometry.drawRange;
  const groups = Array.isArray(material)
    ? geometry.groups
    : [{ start: 0, count: corners, materialIndex: 0 }];
  return groups.map((group) => {
    const start = Math.max(group.start, drawn.start);
    const end = Math.min(group.start + group.count, drawn.start + drawn.count, corners);
    const surface = Array.isArray(material) ? material[group.materialIndex ?? 0] : material;
    return { start, count: Math.max(end - start, 0), material: surface, matrices };
  });
}

/** The triangles of an object and all under it, in world coordinates, as they are posed now. */
export function trianglesOf(
  object: THREE.Object3D,
  { filter = () => true, material = () => 0 }: TriangleOptions = {},
): { positions: Float32Array; materials: Uint8Array } {
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const runs = meshesOf(object)
    .filter(filter)
    .flatMap((mesh) =>
      runsOf(mesh).map((run) => ({ ...run, mesh, count: run.count - (run.count % 3) })),
    );
  const total = runs.reduce((sum, run) => sum + run.count * run.matrices.length, 0);
  if (total > 3 * MAX_TRIANGLES) {
    throw new GroundworkError(
      'limit',
      'object',
      `has ${total / 3} triangles; the limit is ${MAX_TRIANGLES}`,
    );
  }
  const positions = new Float32Array(3 * total);
  const materials = new Uint8Array(total / 3);
  const point = new THREE.Vector3();
  let corner = 0;
  for (const { mesh, start, count, matrices, material: surface } of runs) {
    const number = surface ? checkByte(material(surface, mesh), 'material') : 0;
    materials.fill(number, corner / 3, (corner + count * matrices.length) / 3);
    for (const matrix of matrices) {
      for (let i = start; i < start + count; i++) {
        mesh.getVertexPosition(mesh.geometry.index?.getX(i) ?? i, point);
        point.applyMatrix4(matrix).toArray(positions, 3 * corner++);
      }
    }
  }
  return { positions, materials };
}

/** A level from an object and all under it, as it stands now. */
export function levelFromObject(object: THREE.Object3D, options?: TriangleOptions): Level {
  const triangles = trianglesOf(object, options);
  if (triangles.materials.length === 0)
    throw new GroundworkError('invalid', 'object', 'has no triangles');
  return new Level(triangles);
}
