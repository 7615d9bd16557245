import * as THREE from 'three';
import { ribbonIndices } from '../generated/functions.js';
import { boltFrag, boltVert } from '../generated/shaders.js';
import type { RibbonVertex } from '../generated/types.js';
import type { LightningSystem } from '../systems.js';
import type { World } from '../world.js';
import { Effect, EffectMesh, eyeOf, LightPool, type Clock } from './effect.js';
import { BLENDED, HostedMaterial } from './material.js';
import { Stream } from './stream.js';

export interface BoltMeshOptions {
  /** How many point lights cast the flashes on the scene. @defaultValue 2 */
  lights?: number;
}

/** The intensity of a light of colour 1. */
const FLASH_CANDELA = 6;

type Source = Clock & { lightning: LightningSystem } & Partial<Pick<World, 'drawArcs'>>;

/** Quads of four vertices each, which are refilled every frame. */
class Ribbon extends EffectMesh {
  readonly stream = new Stream<RibbonVertex>([this.geometry], {
    a_position: ['position', 3],
    a_uv: ['u', 2],
    a_color: ['color', 3],
    a_caps: ['startCap', 2],
  });

  constructor(material: HostedMaterial) {
    super(new THREE.BufferGeometry(), material, 'bolts');
  }

  upload(): void {
    const { length } = this.stream.items;
    const indexCount = (length / 4) * 6;
    if (indexCount > (this.geometry.index?.count ?? 0)) {
      this.geometry.dispose();
      this.geometry.setIndex(new THREE.BufferAttribute(ribbonIndices(2 * length), 1));
    }
    this.stream.upload();
    this.geometry.setDrawRange(0, indexCount);
  }
}

/** Draws a world's bolts and its arcs over water, and lights the scene with the bolts' flashes. */
export class BoltMesh extends Effect<Source> {
  readonly #bolts: Ribbon;
  readonly #arcs: Ribbon;
  readonly #lights: LightPool;

  constructor(world: Source, { lights = 2 }: BoltMeshOptions = {}) {
    super(world);
    const material = new HostedMaterial(world, {
      vertexShader: boltVert,
      fragmentShader: boltFrag,
      ...BLENDED,
    });
    this.#bolts = new Ribbon(material);
    this.#arcs = new Ribbon(material);
    this.add(this.#bolts, this.#arcs);
    this.#lights = new LightPool(this, lights);
  }

  protected refresh(camera: THREE.Camera): void {
    const { lightning, alpha } = this.source;
    lightning.drawMesh(eyeOf(camera), alpha, this.#bolts.stream.items);
    this.source.drawArcs?.(eyeOf(camera), alpha, this.#arcs.stream.items);
    this.#bolts.upload();
    this.#arcs.upload();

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
