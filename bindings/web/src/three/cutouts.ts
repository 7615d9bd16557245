import * as THREE from 'three';
import type { HoleCutout } from '../generated/types.js';
import { PackedArray } from '../runtime/packed.js';
import type { HoleSystem } from '../systems.js';

/** The length of `u_holes` in shaders/hole.glsl, in holes and in floats. */
const MAX_CUTOUTS = 16;
const CUTOUT_FLOATS = 8;

/** The uniforms of shaders/hole.glsl. */
export class Cutouts {
  readonly uniforms = {
    u_hole_count: { value: 0 },
    u_holes: { value: new Float32Array(MAX_CUTOUTS * CUTOUT_FLOATS) },
  };
  readonly #all = new PackedArray<HoleCutout>();

  /** Of too many holes, it keeps those nearest the camera. */
  refresh(system: HoleSystem, alpha: number, camera: THREE.Camera): void {
    const { floats } = system.drawCutouts(alpha, this.#all);
    const eye = new THREE.Vector3().setFromMatrixPosition(camera.matrixWorld);
    const nearest = Array.from(this.#all, ({ position, radius }, i) => ({
      i,
      gap: eye.distanceTo(position) - radius,
    }))
      .sort((a, b) => a.gap - b.gap)
      .slice(0, MAX_CUTOUTS);
    nearest.forEach(({ i }, slot) => {
      const cutout = floats.subarray(i * CUTOUT_FLOATS, (i + 1) * CUTOUT_FLOATS);
      this.uniforms.u_holes.value.set(cutout, slot * CUTOUT_FLOATS);
    });
    this.uniforms.u_hole_count.value = nearest.length;
  }
}
