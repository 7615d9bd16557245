import * as THREE from 'three';
import { holeGlsl, shaftFrag, shaftVert } from '../generated/shaders.js';
import type { ShaftVertex } from '../generated/types.js';
import type { HoleSystem } from '../systems.js';
import { Cutouts } from './cutouts.js';
import { Effect, EffectMesh, type Clock } from './effect.js';
import { HostedMaterial } from './material.js';
import { Stream } from './stream.js';

/** What each kind of material does with its lit colour. */
const PATCHES = {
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
  readonly #patched = new WeakSet<THREE.Material>();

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
    return this.#patch(ground, 'ground');
  }

  /** Makes a prop fade into the dark as it sinks. It must not share a material with the ground. */
  fadeInside<Target extends THREE.Object3D | THREE.Material>(prop: Target): Target {
    return this.#patch(prop, 'prop');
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

  #patch<Target extends THREE.Object3D | THREE.Material>(
    target: Target,
    kind: keyof typeof PATCHES,
  ): Target {
    const materials: THREE.Material[] = [];
    if (target instanceof THREE.Material) materials.push(target);
    else
      target.traverse(
        (object) =>
          object instanceof THREE.Mesh &&
          materials.push(...[(object as THREE.Mesh).material].flat()),
      );

    for (const material of materials) {
      if (material instanceof THREE.ShaderMaterial || this.#patched.has(material)) continue;
      this.#patched.add(material);
      const compile = material.onBeforeCompile.bind(material);
      const key = material.customProgramCacheKey();
      material.onBeforeCompile = (shader, renderer) => {
        compile(shader, renderer);
        addHoles(shader, PATCHES[kind]);
        Object.assign(shader.uniforms, this.uniforms);
      };
      material.customProgramCacheKey = () => `${key} groundwork ${kind}`;
      material.needsUpdate = true;
    }
    return target;
  }
}

function addHoles(shader: { vertexShader: string; fragmentShader: string }, patch: string): void {
  const varying = 'varying vec3 v_gw_world;\n';
  // An earlier HoleMesh has been here, and the later one's uniforms take over.
  if (shader.vertexShader.includes(varying)) return;
  const [project, output] = ['#include <project_vertex>', '#include <opaque_fragment>'];
  const toWorld = 'v_gw_world = cameraPosition + mvPosition.xyz * mat3(viewMatrix);';
  shader.vertexShader = varying + shader.vertexShader.replace(project, `${project}\n${toWorld}`);
  shader.fragmentShader =
    `${varying}#define u_camera cameraPosition\n${holeGlsl}` +
    shader.fragmentShader.replace(output, `${patch}\n${output}`);
}
