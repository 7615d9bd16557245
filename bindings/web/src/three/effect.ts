import * as THREE from 'three';
import { GroundworkError } from '../runtime/error.js';
import type { Color, Vec3 } from '../runtime/values.js';

const OLDEST_REVISION = 170;

/** What an effect draws: a World, or any object with the same system, `alpha` and `time`. */
export interface Clock {
  /** The share of a tick that has passed since the last step, from 0 to 1. */
  readonly alpha: number;
  /** In seconds. */
  readonly time: number;
  readonly disposed?: boolean;
}

/**
 * An object that reads its system each time that it is rendered. It draws in world coordinates,
 * whatever its own transform and its parents' are.
 *
 * It is a LOD because that is the one kind of object that a renderer updates with the camera before
 * it uploads buffers and gathers lights; `onBeforeRender` comes after both.
 */
export abstract class Effect<Source extends Clock = Clock> extends THREE.LOD {
  constructor(protected readonly source: Source) {
    super();
    if (parseInt(THREE.REVISION) < OLDEST_REVISION) {
      const needed = `Groundwork's effects need 0.${OLDEST_REVISION} or later`;
      throw new GroundworkError('unsupported', 'three', `is 0.${THREE.REVISION}; ${needed}`);
    }
  }

  protected abstract refresh(camera: THREE.Camera): void;

  override update(camera: THREE.Camera): void {
    if (this.source.disposed) this.dispose();
    else this.refresh(camera);
  }

  /** Frees what it holds on the GPU, and draws nothing from then on. */
  override dispose(): void {
    this.autoUpdate = false;
    disposeMeshes(this);
    this.clear();
  }
}

export function disposeMeshes(root: THREE.Object3D): void {
  root.traverse((object) => {
    if (object instanceof EffectMesh) {
      object.geometry.dispose();
      object.material.dispose();
    }
  });
}

/** Among what is blended, since three cannot sort these by distance. */
const RENDER_ORDER = {
  decals: -3,
  fuel: -2,
  patches: -1,
  smoke: 1,
  flames: 2,
  sparks: 3,
  steam: 3,
  bolts: 4,
  clouds: 5,
};

/** A mesh whose vertices only its shader knows, so that three can neither cull nor pick it. */
export class EffectMesh extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  override frustumCulled = false;
  override receiveShadow = true;

  constructor(
    geometry: THREE.BufferGeometry,
    material: THREE.ShaderMaterial,
    layer?: keyof typeof RENDER_ORDER,
  ) {
    super(geometry, material);
    this.renderOrder = layer ? RENDER_ORDER[layer] : 0;
    geometry.setDrawRange(0, geometry.index?.count ?? 0);
    geometry.boundingSphere = new THREE.Sphere();
  }

  override raycast(): void {}

  override onBeforeRender(renderer: THREE.WebGLRenderer): void {
    if ('isWebGPURenderer' in renderer) {
      throw new GroundworkError(
        'unsupported',
        'renderer',
        "is a WebGPURenderer, which cannot run Groundwork's GLSL; use a WebGLRenderer",
      );
    }
  }
}

/** For shaders that make their quads from `gl_VertexID`. */
export function quads(count: number): THREE.InstancedBufferGeometry {
  return new THREE.InstancedBufferGeometry().setIndex(
    Array.from({ length: 6 * count }, (_, i) => i),
  );
}

/** A quad to instance, with `a_corner` from -1 to 1 in x and y. */
export function quadGeometry(): THREE.InstancedBufferGeometry {
  const corners = new THREE.Float32BufferAttribute([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0], 3);
  return new THREE.InstancedBufferGeometry()
    .setAttribute('a_corner', corners)
    .setIndex([0, 1, 2, 2, 1, 3]);
}

export interface Glow {
  position: Vec3;
  color: Color;
  intensity: number;
  distance: number;
}

/** Each light stands for something wide, so it falls off more slowly than a point does. */
const LIGHT_DECAY = 1;

/** A fixed number of point lights, since a change in their number recompiles every material. */
export class LightPool {
  readonly lights: THREE.PointLight[];

  constructor(parent: THREE.Object3D, count: number) {
    this.lights = Array.from({ length: count }, () => new THREE.PointLight(0, 0, 0, LIGHT_DECAY));
    for (const light of this.lights) {
      light.matrixWorldAutoUpdate = false;
      parent.add(light);
    }
  }

  show(glows: Glow[]): void {
    this.lights.forEach((light, i) => {
      const glow = glows[i];
      light.intensity = glow?.intensity ?? 0;
      if (!glow) return;
      light.matrixWorld.setPosition(light.position.copy(glow.position));
      light.color.setRGB(glow.color.r, glow.color.g, glow.color.b);
      light.distance = glow.distance;
    });
  }
}

/** How far behind an orthographic camera its eye is taken to be, in metres. */
export const ORTHOGRAPHIC_DISTANCE = 10000;

export function eyeOf(camera: THREE.Camera): THREE.Vector3 {
  const behind = camera instanceof THREE.OrthographicCamera ? ORTHOGRAPHIC_DISTANCE : 0;
  return new THREE.Vector3(0, 0, behind).applyMatrix4(camera.matrixWorld);
}
