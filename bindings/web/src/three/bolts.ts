import * as THREE from 'three';
import { ribbonIndices } from '../generated/functions.js';
import { boltFrag, boltVert } from '../generated/shaders.js';
import type { RibbonVertex } from '../generated/types.js';
import type { LightningSystem } from '../systems.js';
import { Effect, EffectMesh, eyeOf, LightPool, type Clock } from './effect.js';
import { BLENDED, HostedMaterial } from './material.js';
import { Stream } from './stream.js';

export interface BoltMeshOptions {
  /** How many point lights cast the flashes on the scene. @defaultValue 2 */
  lights?: number;
}

/** The intensity of a light of colour 1. */
const FLASH_CANDELA = 6;

/** Draws all of a world's bolts, and lights the scene with their flashes. */
export class BoltMesh extends Effect<Clock & { lightning: LightningSystem }> {
  readonly #geometry = new THREE.BufferGeometry();
  readonly #ribbon = new Stream<RibbonVertex>([this.#geometry], {
    a_position: ['position', 3],
    a_uv: ['u', 2],
    a_color: ['color', 3],
    a_caps: ['startCap', 2],
  });
  readonly #lights: LightPool;

  constructor(world: Clock & { lightning: LightningSystem }, { lights = 2 }: BoltMeshOptions = {}) {
    super(world);
    const material = new HostedMaterial(world, {
      vertexShader: boltVert,
      fragmentShader: boltFrag,
      ...BLENDED,
    });
    this.add(new EffectMesh(this.#geometry, material, 'bolts'));
    this.#lights = new LightPool(this, lights);
  }

  protected refresh(camera: THREE.Camera): void {
    const { lightning, alpha } = this.source;
    const { length } = lightning.drawMesh(eyeOf(camera), alpha, this.#ribbon.items);
    const indexCount = (length / 4) * 6;
    if (indexCount > (this.#geometry.index?.count ?? 0)) {
      this.#geometry.dispose();
      this.#geometry.setIndex(new THREE.BufferAttribute(ribbonIndices(2 * length), 1));
    }
    this.#ribbon.upload();
    this.#geometry.setDrawRange(0, indexCount);

    const flashes = lightning.drawLights(alpha);
    flashes.sort((a, b) => b.color.r + b.color.g + b.color.b - a.color.r - a.color.g - a.color.b);
    this.#lights.show(
      flashes.map(({ position, color, radius }) => ({
        position,
        color,
        intensity: FLASH_CANDELA,
        distance: radius,
      })),
    );
  }
}
