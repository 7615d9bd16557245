// Draws a model from a file: as the file paints it, or else with the pattern that suits its names.
import type { HoleMesh } from 'groundwork-mechanics/three';
import * as THREE from 'three';
import { joined, type Look, type ModelMesh } from '../level/model';
import type { SceneMaterial } from '../scene/format';
import { colorOf } from '../scene/params';
import { hasHue, hasPattern, patternMaterial } from './surfaces';

const WHITE = new THREE.Color(1, 1, 1);
/** A round number, so that courses of stone line up with the level's own heights. */
const ANCHOR_PERIOD = 100;

/** Many exporters write vertex colours that are all white. */
const isColored = ({ colors }: ModelMesh) => colors?.some((value) => value < 0.99) ?? false;

/** The looks' colours go into the vertices, so that all of a model that has no texture is one mesh. */
function geometryOf(meshes: ModelMesh[], isPainted: boolean): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry();
  const add = (name: string, width: number, of: (mesh: ModelMesh) => Float32Array) =>
    geometry.setAttribute(name, new THREE.BufferAttribute(joined(meshes.map(of)), width));
  add('position', 3, ({ positions }) => positions);
  if (!isPainted) return geometry;
  add('uv', 2, ({ uvs, positions }) => uvs ?? new Float32Array((2 * positions.length) / 3));
  add('color', 3, ({ look, positions, colors }) => {
    const tint = (look.color ?? WHITE).toArray();
    return positions.map((_, i) => (colors?.[i] ?? 1) * (tint[i % 3] ?? 1));
  });
  geometry.computeVertexNormals();
  return geometry;
}

export interface SceneryOptions {
  holes: HoleMesh;
  /** A prop sinks into a hole, which cuts all else. It has no patterns, so that it is one draw. */
  isProp?: boolean;
  materials?: Record<string, SceneMaterial> | undefined;
}

export function createScenery(
  given: ModelMesh[],
  { holes, isProp, materials }: SceneryOptions,
): THREE.Group {
  const recolored = new Map<Look, Look>();
  const meshes = given.map((mesh) => {
    const color =
      materials && Object.hasOwn(materials, mesh.look.name)
        ? materials[mesh.look.name]?.color
        : undefined;
    if (!recolored.has(mesh.look))
      recolored.set(mesh.look, color ? { ...mesh.look, color: colorOf(color) } : mesh.look);
    return { ...mesh, look: recolored.get(mesh.look) ?? mesh.look };
  });
  const hasArt = meshes.some(
    (mesh) => mesh.look.map ?? (hasHue(mesh.look.color) || isColored(mesh)),
  );
  const isPainted = (mesh: ModelMesh) =>
    isProp === true ||
    mesh.uvs !== undefined ||
    isColored(mesh) ||
    (hasArt && mesh.look.color !== undefined && !hasPattern(mesh.look.name));

  const batches = new Map<Look | undefined, ModelMesh[]>();
  for (const mesh of meshes) {
    const key = isPainted(mesh) && !mesh.uvs ? undefined : mesh.look;
    if (!batches.get(key)?.push(mesh)) batches.set(key, [mesh]);
  }
  const anchor = new THREE.Vector3()
    .fromArray(meshes[0]?.positions ?? [0, 0, 0])
    .divideScalar(ANCHOR_PERIOD)
    .round()
    .multiplyScalar(ANCHOR_PERIOD);
  const group = new THREE.Group();
  for (const [look, batch] of batches) {
    const painted = batch.some(isPainted);
    const material =
      look && !painted
        ? patternMaterial(look, anchor, holes)
        : holes[isProp ? 'fadeInside' : 'cutOut'](
            new THREE.MeshLambertMaterial({
              vertexColors: true,
              side: THREE.DoubleSide,
              map: look?.map ?? null,
              alphaTest: look?.alphaTest ?? 0,
            }),
          );
    group.add(
      Object.assign(new THREE.Mesh(geometryOf(batch, painted), material), {
        castShadow: true,
        receiveShadow: true,
      }),
    );
  }
  return group;
}
