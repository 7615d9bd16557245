// Reads glTF with three.js, and flattens its scene as it stands before any animation.
import * as THREE from 'three';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { MAX_TRIANGLES } from 'groundwork-mechanics';
import type { Files } from './files';
import { parseGltf, prepareFiles, prepareNodes, type Gltf } from './gltf-json';
import { breathe, type Look, type Model, type ModelMesh } from './model';
import { FileFault, type Survey } from './survey';

type Mesh = THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>;

const CORNERS_A_BREATH = 100000;

/** three.js's own errors speak of its code, and Draco's are not even errors. */
function faultOf(error: unknown): FileFault {
  if (error instanceof FileFault) return error;
  const text = error instanceof Error ? error.message : JSON.stringify(error);
  const cause = /draco/i.test(text)
    ? 'its Draco data cannot be decompressed'
    : /Malformed buffer data/.test(text)
      ? 'its meshopt data cannot be decompressed'
      : error instanceof RangeError
        ? 'an accessor reaches past the end of its data'
        : 'it names something that it does not have';
  return new FileFault(`is damaged: ${cause}`, { cause: error });
}

async function sceneOf(gltf: Gltf): Promise<THREE.Object3D> {
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    throw new FileFault(`needs the file ${url}: drop both together`);
  });
  const draco = new DRACOLoader();
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    return (await loader.parseAsync(JSON.stringify(gltf), '')).scene;
  } finally {
    draco.dispose();
  }
}

function placementsOf(mesh: Mesh): THREE.Matrix4[] {
  if (!(mesh instanceof THREE.InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, i) =>
    new THREE.Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
  );
}

function namesOf(mesh: THREE.Object3D): string[] {
  const names: unknown[] = [mesh.userData.meshName];
  for (let node: THREE.Object3D | null = mesh; node; node = node.parent)
    names.push(node.userData.nodeName);
  return names.filter((name) => typeof name === 'string');
}

/** The vertex at each corner of each triangle that names only vertices that there are. */
function cornersIn({ geometry }: Mesh, name: string, warnings: string[]): number[] {
  const vertexCount = geometry.attributes.position?.count ?? 0;
  const count = geometry.index?.count ?? vertexCount;
  const corners: number[] = [];
  for (let i = 0; i + 2 < count; i += 3) {
    const triangle = [i, i + 1, i + 2].map((corner) => geometry.index?.getX(corner) ?? corner);
    if (Math.max(...triangle) < vertexCount) corners.push(...triangle);
  }
  if (vertexCount > 0 && corners.length + 2 < count) {
    if (corners.length === 0)
      throw new FileFault(
        `is damaged: the faces of mesh "${name}" name vertices that it does not have`,
      );
    warnings.push(`has faces in mesh "${name}" that name no vertex, and are left out`);
  }
  return corners;
}

function flatten(mesh: Mesh, corners: number[], look: Look): Omit<ModelMesh, 'names'> {
  const placements = placementsOf(mesh);
  const count = corners.length * placements.length;
  const { color, [look.map?.channel ? `uv${look.map.channel}` : 'uv']: uv } =
    mesh.geometry.attributes;
  const positions = new Float32Array(3 * count);
  const uvs = look.map && uv && new Float32Array(2 * count);
  const colors = color && new Float32Array(3 * count);
  const point = new THREE.Vector3();
  let at = 0;
  for (const placement of placements) {
    const isMirrored = placement.determinant() < 0 && !(mesh instanceof THREE.SkinnedMesh);
    for (let i = 0; i < corners.length; i++, at++) {
      const vertex = corners[isMirrored && i % 3 ? i + 3 - 2 * (i % 3) : i] ?? 0;
      mesh
        .getVertexPosition(vertex, point)
        .applyMatrix4(placement)
        .toArray(positions, 3 * at);
      if (uv) uvs?.set([uv.getX(vertex), uv.getY(vertex)], 2 * at);
      if (color) colors?.set([color.getX(vertex), color.getY(vertex), color.getZ(vertex)], 3 * at);
    }
  }
  return { look, positions, uvs, colors };
}

async function flattenScene(scene: THREE.Object3D, warnings: string[]): Promise<ModelMesh[]> {
  scene.updateMatrixWorld(true);
  const looks = new Map<THREE.Material, Look>();
  const meshes: ModelMesh[] = [];
  let [total, atLastBreath] = [0, 0];
  for (const mesh of scene.getObjectsByProperty('isMesh', true) as Mesh[]) {
    const { name, color, map, alphaTest } = mesh.material;
    const isWhite = color.r === 1 && color.g === 1 && color.b === 1;
    const look = looks.get(mesh.material) ?? {
      name,
      color: isWhite ? undefined : color,
      map: map ?? undefined,
      alphaTest,
    };
    looks.set(mesh.material, look);
    const names = namesOf(mesh);
    const corners = cornersIn(mesh, names[0] ?? '', warnings);
    total += corners.length * (mesh instanceof THREE.InstancedMesh ? mesh.count : 1);
    if (total > 3 * MAX_TRIANGLES)
      throw new FileFault(`has more than the limit of ${MAX_TRIANGLES} triangles`);
    if (corners.length > 0) meshes.push({ names, ...flatten(mesh, corners, look) });
    if (total - atLastBreath > CORNERS_A_BREATH) await breathe().then(() => (atLastBreath = total));
  }
  // Each mesh now has only the texture coordinates that its picture uses.
  for (const { map } of looks.values()) if (map) map.channel = 0;
  return meshes;
}

export async function readGltf(
  { text, binary }: { text: string; binary: Uint8Array<ArrayBuffer> },
  { path, files, survey }: { path: string; files: Files; survey: Survey },
): Promise<Model> {
  const served: string[] = [];
  const serve = (bytes: Uint8Array<ArrayBuffer>) =>
    served[served.push(URL.createObjectURL(new Blob([bytes]))) - 1] ?? '';
  try {
    const gltf = parseGltf(text, survey);
    const warnings = await prepareFiles(gltf, { path, files, binary }, serve);
    prepareNodes(gltf);
    const meshes = await flattenScene(await sceneOf(gltf), warnings);
    if (meshes.length === 0) throw new FileFault('has no triangles');
    return { meshes, warnings: [...new Set(warnings)] };
  } catch (error) {
    throw faultOf(error);
  } finally {
    for (const url of served) URL.revokeObjectURL(url);
  }
}
