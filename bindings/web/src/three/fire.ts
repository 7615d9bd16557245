import * as THREE from 'three';
import { gatherFireLights, sortFlames } from '../generated/functions.js';
import * as shaders from '../generated/shaders.js';
import type { Flame, ThingLike } from '../generated/types.js';
import type { PackedArray } from '../runtime/packed.js';
import type { FireSystem, HoleSystem } from '../systems.js';
import type { World } from '../world.js';
import { Cutouts } from './cutouts.js';
import { Effect, EffectMesh, eyeOf, LightPool, quads, type Clock } from './effect.js';
import { inject, ownMaterialsUnder } from './inject.js';
import { BLENDED, DECAL, HostedMaterial, liveUniform, type FireMaterials } from './material.js';
import { PatchLayers } from './patches.js';
import { Stream, type Attributes } from './stream.js';

export interface FireMeshOptions {
  /** How many point lights stand for all the flames. @defaultValue 4 */
  lights?: number;
  /** The share of flames that give off smoke, from 0 to 1. @defaultValue 0.4 */
  smoke?: number;
}

type Source = Clock & { fire: FireSystem; hole?: HoleSystem } & Partial<
    Pick<World, 'drawBurningFlames' | 'drawBurnStates'>
  >;

const FLAME_ATTRIBUTES: Attributes<Flame> = {
  a_position_radius: ['position', 4],
  a_normal_age: ['normal', 4],
  a_tangent_remaining: ['tangent', 4],
  a_wall_height: ['wall', 4],
  a_identity: ['fire', 4, 'words'],
  a_headroom: ['headroom', 1],
};

const FIRELIGHT = { r: 1, g: 0.3, b: 0.05 };
/** The intensity of the light of a square metre of fire. */
const FIRE_CANDELA = 3;
/** How far light reaches beyond its group of flames, in metres. */
const LIGHT_REACH = 8;
/** How far from a flame its sprites and smoke reach, in its radii and in its heights. */
const SPRITE_REACH = 5;
const MAX_BOTTLES = 64;

const UNBURNT = [0, 0, 0];
const keyOf = ({ kind, id }: ThingLike) => `${kind} ${id}`;

/**
 * Draws a world's flames with their smoke, sparks and soot, and lights the scene with them. It also
 * draws oil, water, char, steam and clouds of smoke.
 */
export class FireMesh extends Effect<Source> {
  /** Thrown bottles, as glowing balls. Hide them to draw your own from `fire.drawBottles`. */
  readonly bottles = new THREE.InstancedMesh(
    new THREE.IcosahedronGeometry(0.11, 1),
    new THREE.MeshBasicMaterial({ color: new THREE.Color(6, 2, 0.3) }),
    MAX_BOTTLES,
  );
  readonly #cutouts = new Cutouts();
  readonly #flames: Stream<Flame>;
  readonly #flamesOnThings: Stream<Flame>;
  readonly #scorches: Stream<Flame>;
  readonly #patches: PatchLayers;
  #burns = new Map<string, number[]>();
  readonly #lights: LightPool;

  constructor(world: Source, { lights = 4, smoke = 0.4 }: FireMeshOptions = {}) {
    super(world);
    const material: FireMaterials = (vertex, fragment, blending) =>
      new HostedMaterial(world, {
        vertexShader: shaders.fireGlsl + vertex,
        fragmentShader: shaders.holeGlsl + shaders.fireGlsl + fragment,
        defines: { GW_HOLES: 1 },
        uniforms: { ...this.#cutouts.uniforms, u_smoke_share: { value: smoke } },
        ...blending,
      });
    const ofFlames = (vertex: string, fragment: string, blending = BLENDED) =>
      material(shaders.fireInstanceGlsl + vertex, fragment, blending);
    const decal = ofFlames(shaders.scorchVert, shaders.scorchFrag, DECAL);
    const puffs = ofFlames(shaders.smokeVert, shaders.smokeFrag);
    const tongues = ofFlames(shaders.flameVert, shaders.flameFrag);
    const sparks = ofFlames(shaders.emberVert, shaders.emberFrag);
    const inTheAir = () => [
      new EffectMesh(quads(1), puffs, 'smoke'),
      new EffectMesh(quads(4), tongues, 'flames'),
      new EffectMesh(quads(3), sparks, 'sparks'),
    ];
    this.#scorches = this.#addLayers([new EffectMesh(quads(1), decal, 'decals')]);
    this.#flames = this.#addLayers([new EffectMesh(quads(1), decal, 'fuel'), ...inTheAir()]);
    this.#flamesOnThings = this.#addLayers(inTheAir());
    this.#patches = new PatchLayers(material);
    this.#lights = new LightPool(this, lights);
    this.bottles.frustumCulled = false;
    this.add(this.#patches, this.bottles);
  }

  /**
   * Makes an object char, glow and darken with wet as `thing` does. Its meshes get copies of their
   * materials, so it may share those with others.
   */
  showBurning<Target extends THREE.Object3D>(object: Target, thing: ThingLike): Target {
    const key = keyOf(thing);
    const read = () => this.#burns.get(key) ?? UNBURNT;
    const { source } = this;
    for (const own of ownMaterialsUnder(object)) {
      inject(own, {
        name: 'burn',
        varying: ['v_gw_local', 'transformed * length(modelMatrix[0].xyz)'],
        declarations: `uniform vec3 u_burn;\nuniform float u_burn_time;\n${shaders.burnGlsl}`,
        before: {
          alphamap_fragment:
            'diffuseColor.rgb = gw_burn_albedo(diffuseColor.rgb, v_gw_local, u_burn);',
          opaque_fragment: 'outgoingLight += gw_burn_glow(v_gw_local, u_burn, u_burn_time);',
        },
        uniforms: { u_burn: liveUniform(read), u_burn_time: liveUniform(() => source.time) },
      });
    }
    return object;
  }

  override dispose(): void {
    super.dispose();
    this.#burns.clear();
    for (const part of [this.bottles, this.bottles.geometry, this.bottles.material]) part.dispose();
  }

  protected refresh(camera: THREE.Camera): void {
    const { fire, hole, alpha } = this.source;
    if (hole) this.#cutouts.refresh(hole, alpha, camera);
    fire.drawScorches(alpha, this.#scorches.items);
    fire.drawFlames(alpha, this.#flames.items);
    this.source.drawBurningFlames?.(alpha, this.#flamesOnThings.items);
    this.#shine([this.#flames.items, this.#flamesOnThings.items]);
    for (const stream of [this.#scorches, this.#flames, this.#flamesOnThings]) {
      stream.items.select(inView(stream.items, camera));
      if (stream !== this.#scorches) sortFlames(stream.items, eyeOf(camera));
      fire.fitFlames(stream.items);
      stream.upload();
    }
    this.#patches.refresh(fire, alpha);
    const burns = this.source.drawBurnStates?.(alpha) ?? [];
    this.#burns = new Map(
      burns.map(({ thing, charred, glow, wet }) => [keyOf(thing), [charred, glow, wet]]),
    );
    this.#placeBottles();
  }

  #addLayers(layers: EffectMesh[]): Stream<Flame> {
    this.add(...layers);
    return new Stream(
      layers.map((layer) => layer.geometry),
      FLAME_ATTRIBUTES,
    );
  }

  #shine(lists: PackedArray<Flame>[]): void {
    const { time } = this.source;
    const count = Math.min(this.#lights.lights.length, 64);
    const groups = lists
      .flatMap((flames) => (count > 0 && flames.length > 0 ? gatherFireLights(flames, count) : []))
      .sort((a, b) => b.strength - a.strength);
    this.#lights.show(
      groups.map(({ position, radius, strength }, i) => ({
        position,
        color: FIRELIGHT,
        intensity:
          (FIRE_CANDELA * strength * (1 + 0.1 * Math.sin(11 * time + 2 * i))) / (1 + 0.3 * radius),
        distance: radius + LIGHT_REACH,
      })),
    );
  }

  #placeBottles(): void {
    const bottles = this.source.fire.drawBottles(this.source.alpha).slice(0, MAX_BOTTLES);
    const toLocal = this.matrixWorld.clone().invert();
    bottles.forEach(({ position: { x, y, z } }, i) => {
      this.bottles.setMatrixAt(i, new THREE.Matrix4().setPosition(x, y, z).premultiply(toLocal));
    });
    this.bottles.count = bottles.length;
    this.bottles.instanceMatrix.needsUpdate = true;
  }
}

function inView(
  { floats, stride, offsets, length }: PackedArray<Flame>,
  camera: THREE.Camera,
): number[] {
  const frustum = new THREE.Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
  );
  const reach = new THREE.Sphere();
  const visible: number[] = [];
  for (let i = 0; i < length; i++) {
    const at = i * stride;
    reach.center.fromArray(floats, at + offsets.position);
    reach.radius =
      SPRITE_REACH * Math.max(floats[at + offsets.radius] ?? 0, floats[at + offsets.height] ?? 0);
    if (frustum.intersectsSphere(reach)) visible.push(i);
  }
  return visible;
}
