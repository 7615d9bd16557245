import * as THREE from 'three';
import { holeGlsl, shaftFrag, shaftVert } from '../generated/shaders.js';
import type { ShaftVertex } from '../generated/types.js';
import type { HoleSystem } from '../systems.js';
import { Cutouts } from './cutouts.js';
import { Effect, EffectMesh, type Clock } from './effect.js';
import { inject, meshesUnder } from './inject.js';
import { HostedMaterial } from './material.js';
import { Stream } from './stream.js';

/** What each kind of material does with its lit colour. */
const SHADING = {
  ground:
    'if (gw_hole_cuts(v_gw_world)) discard; outgoingLight = gw_hole_lip(v_gw_world, outgoingLight);',
  prop: 'outgoingLight *= gw_hole_light(v_gw_world);',
};

/** Draws the shafts of a world's holes. `cutOut` opens the ground above them. */
export class HoleMesh extends Effect<Clock & { hole: HoleSystem }> {
  readonly #cutouts = new Cutouts();
  readonly #geometry = new THREE.BufferGeometry();
  readonly #shafts = new Stream<ShaftVertex>([this.#geometry], {
    a_position: ['position', 3],
    a_normal: ['normal', 3],
    a_sunk: ['sunk', 1],
  });
  readonly #shaded = new WeakSet<THREE.Material>();

  constructor(world: Clock & { hole: HoleSystem }) {
    super(world);
    const material = new HostedMaterial(world, {
      vertexShader: shaftVert,
      fragmentShader: holeGlsl + shaftFrag,
      uniforms: this.uniforms,
      side: THREE.FrontSide,
    });
    this.add(new EffectMesh(this.#geometry, material));
  }

  /** Those of shaders/hole.glsl, for a ShaderMaterial of your own. */
  get uniforms(): Record<string, THREE.IUniform> {
    return this.#cutouts.uniforms;
  }

  /** Makes the holes open in one of three's mesh materials, or in all those under an object. */
  cutOut<Target extends THREE.Object3D | THREE.Material>(ground: Target): Target {
    return this.#shade(ground, 'ground');
  }

  /** Makes a prop fade into the dark as it sinks. It must not share a material with the ground. */
  fadeInside<Target extends THREE.Object3D | THREE.Material>(prop: Target): Target {
    return this.#shade(prop, 'prop');
  }

  override dispose(): void {
    super.dispose();
    this.#cutouts.uniforms.u_hole_count.value = 0;
  }

  protected refresh(camera: THREE.Camera): void {
    const { hole, alpha } = this.source;
    hole.drawShafts(alpha, this.#shafts.items);
    this.#shafts.upload();
    this.#cutouts.refresh(hole, alpha, camera);
  }

  #shade<Target extends THREE.Object3D | THREE.Material>(
    target: Target,
    kind: keyof typeof SHADING,
  ): Target {
    const materials =
      target instanceof THREE.Material
        ? [target]
        : meshesUnder(target).flatMap((mesh) => mesh.material);
    for (const material of materials) {
      if (this.#shaded.has(material)) continue;
      this.#shaded.add(material);
      inject(material, {
        name: kind,
        varying: ['v_gw_world', 'cameraPosition + mvPosition.xyz * mat3(viewMatrix)'],
        declarations: `#define u_camera cameraPosition\n${holeGlsl}`,
        before: { opaque_fragment: SHADING[kind] },
        uniforms: this.uniforms,
      });
    }
    return target;
  }
}
