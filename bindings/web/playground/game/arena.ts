// Levels: the demo, and the files that players bring.
import type { Level, Navmesh } from 'groundwork';
import { bakeNavmesh } from 'groundwork/recast';
import { levelFromObject } from 'groundwork/three';
import * as THREE from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import demoMaterials from '../../../../scenes/demo.mtl?raw';
import demoUrl from '../../../../scenes/demo.obj?url';
import { DEMO_LAYOUT, layoutFor, MEADOW, type Layout } from './layout';

/** A level that is ready to be played on, any number of times. */
export interface Arena {
  name: string;
  model: THREE.Object3D;
  level: Level;
  navmesh: Navmesh;
  layout: Layout;
}

const MAX_FILE_MEGABYTES = 256;

async function arenaOf(name: string, model: THREE.Object3D, layout?: Layout): Promise<Arena> {
  const level = levelFromObject(model, {
    material: (surface) => (surface.name === 'meadow' ? MEADOW : 0),
  });
  let navmesh: Navmesh | undefined;
  try {
    navmesh = await bakeNavmesh(level);
    return { name, model, level, navmesh, layout: layout ?? layoutFor(level, navmesh) };
  } catch (error) {
    navmesh?.dispose();
    level.dispose();
    throw error;
  }
}

export async function demoArena(): Promise<Arena> {
  const materials = new MTLLoader().parse(demoMaterials, '');
  materials.preload();
  // The loader takes colours for sRGB, and these are linear.
  for (const material of Object.values(materials.materials))
    (material as THREE.MeshPhongMaterial).color.convertLinearToSRGB();
  return arenaOf(
    'demo.obj',
    await new OBJLoader().setMaterials(materials).loadAsync(demoUrl),
    DEMO_LAYOUT,
  );
}

async function readGltf(bytes: ArrayBuffer): Promise<THREE.Object3D> {
  const [{ GLTFLoader }, { DRACOLoader }, { MeshoptDecoder }] = await Promise.all([
    import('three/addons/loaders/GLTFLoader.js'),
    import('three/addons/loaders/DRACOLoader.js'),
    import('three/addons/libs/meshopt_decoder.module.js'),
  ]);
  // A dropped file comes alone, and must not make the page fetch what it names.
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    throw new Error(`it needs the file ${url}; export it as one GLB`);
  });
  const draco = new DRACOLoader();
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    const { scene } = await loader.parseAsync(bytes, '');
    for (const light of scene.getObjectsByProperty('isLight', true)) light.visible = false;
    return scene;
  } catch (cause) {
    if (!(
      cause instanceof SyntaxError ||
      cause instanceof RangeError ||
      cause instanceof TypeError
    ))
      throw cause;
    throw new Error('it is cut short, damaged, or not glTF', { cause });
  } finally {
    draco.dispose();
  }
}

export async function fileArena(file: File): Promise<Arena> {
  if (!/\.(glb|gltf|obj)$/i.test(file.name)) throw new Error('it is not a GLB or an OBJ');
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20)
    throw new Error(`it is larger than ${MAX_FILE_MEGABYTES} MB`);
  const isObj = /\.obj$/i.test(file.name);
  return arenaOf(
    file.name,
    isObj ? new OBJLoader().parse(await file.text()) : await readGltf(await file.arrayBuffer()),
  );
}
