import * as THREE from 'three';
import { holeGlsl, shaftFrag, shaftVert } from '../generated/shaders.js';
import type { ShaftVertex, ThingLike } from '../generated/types.js';
import { GroundworkError } from '../runtime/error.js';
import type { HoleSystem, JumpSystem } from '../systems.js';
import { Cutouts } from './cutouts.js';
import { Effect, EffectMesh, ORTHOGRAPHIC_DISTANCE, type Clock } from './effect.js';
import { inject, meshesUnder, ownMaterialsUnder } from './inject.js';
import { HostedMaterial, liveUniform } from './material.js';
import { Stream } from './stream.js';

/** What each kind of material does with its lit colour. */
const SHADING = {
  ground:
    'if (gw_hole_cuts(v_gw_world)) discard; outgoingLight = gw_hole_lip(v_gw_world, outgoingLight);',
  prop: `if (u_side != 0.0 && gw_hole_hides(v_gw_world, u_side > 0.0)) discard;
    outgoingLight *= gw_hole_light(v_gw_world);`,
};

/** As `eyeOf` gives it. */
const EYE = `(cameraPosition + vec3(0, 0, isOrthographic ? ${ORTHOGRAPHIC_DISTANCE} : 0) * mat3(viewMatrix))`;

/** Values of `u_side`. */
const [UNKNOWN, IN_SHAFT, OUTSIDE] = [0, 1, -1];

type Source = Clock & { hole: HoleSystem; jump?: JumpSystem };

/** Draws the shafts of a world's holes. `cutOut` opens the ground above them. */
export class HoleMesh extends Effect<Source> {
  readonly #cutouts = new Cutouts();
  readonly #geometry = new THREE.BufferGeometry();
  readonly #shafts = new Stream<ShaftVertex>([this.#geometry], {
    a_position: ['position', 3],
    a_normal: ['normal', 3],
    a_sunk: ['sunk', 1],
  });
  readonly #shaded = new WeakSet<THREE.Material>();

  constructor(world: Source) {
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

  /**
   * As `fadeInside`, for a level with storeys. While `thing`, a body or a character, is in a shaft,
   * the object does not show on the storey below. While it is on that storey, it does not show in a
   * shaft. Its meshes get copies of their materials, so it may share those with others.
   */
  showSinking<Target extends THREE.Object3D>(object: Target, thing: ThingLike): Target {
    if (thing.kind !== 'body' && !(thing.kind === 'character' && this.source.jump))
      throw new GroundworkError('invalid', 'thing', 'is not a body or a character of this world');
    const side = liveUniform(() => this.#sideOf(thing));
    for (const material of ownMaterialsUnder(object)) this.#inject(material, 'prop', side);
    return object;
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
    for (const material of materials)
      if (!this.#shaded.has(material)) this.#inject(material, kind, { value: UNKNOWN });
    return target;
  }

  #inject(material: THREE.Material, kind: keyof typeof SHADING, side: THREE.IUniform): void {
    this.#shaded.add(material);
    inject(material, {
      name: kind,
      varying: ['v_gw_world', 'cameraPosition + mvPosition.xyz * mat3(viewMatrix)'],
      declarations: `#define u_camera ${EYE}\nuniform float u_side;\n${holeGlsl}`,
      before: { opaque_fragment: SHADING[kind] },
      uniforms: { ...this.uniforms, u_side: side },
    });
  }

  #sideOf({ kind, id }: ThingLike): number {
    const { hole, jump, disposed } = this.source;
    if (disposed) return UNKNOWN;
    try {
      if (kind === 'character') return jump?.getState(id).inHole ? IN_SHAFT : OUTSIDE;
      const { phase } = hole.getBodyState(id);
      return phase === 'clear' || phase === 'atRim' ? OUTSIDE : IN_SHAFT;
    } catch (error) {
      // One that was swallowed may be drawn for a frame more.
      if (error instanceof GroundworkError && error.code === 'stale') return IN_SHAFT;
      throw error;
    }
  }
}
