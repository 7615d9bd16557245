import * as THREE from 'three';
import { gatherFireLights } from '../generated/functions.js';
import * as shaders from '../generated/shaders.js';
import type { Flame } from '../generated/types.js';
import type { PackedArray } from '../runtime/packed.js';
import type { FireSystem, HoleSystem } from '../systems.js';
import { Cutouts } from './cutouts.js';
import { Effect, EffectMesh, eyeOf, LightPool, type Clock } from './effect.js';
import { BLENDED, DECAL, HostedMaterial } from './material.js';
import { Stream, type Attributes } from './stream.js';

export interface FireMeshOptions {
  /** How many point lights stand for all the flames. @defaultValue 4 */
  lights?: number;
  /** The share of flames that give off smoke, from 0 to 1. @defaultValue 0.4 */
  smoke?: number;
}

type Source = Clock & { fire: FireSystem; hole?: HoleSystem };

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

/** The shaders make their quads from `gl_VertexID`. */
function quads(count: number): THREE.InstancedBufferGeometry {
  return new THREE.InstancedBufferGeometry().setIndex(
    Array.from({ length: 6 * count }, (_, i) => i),
  );
}

/** Draws a world's flames with their smoke, sparks and soot, and lights the scene with them. */
export class FireMesh extends Effect<Source> {
  /** Thrown bottles, as glowing balls. Hide them to draw your own from `fire.drawBottles`. */
  readonly bottles = new THREE.InstancedMesh(
    new THREE.IcosahedronGeometry(0.11, 1),
    new THREE.MeshBasicMaterial({ color: new THREE.Color(6, 2, 0.3) }),
    MAX_BOTTLES,
  );
  readonly #cutouts = new Cutouts();
  readonly #flames: Stream<Flame>;
  readonly #scorches: Stream<Flame>;
  readonly #lights: LightPool;

  constructor(world: Source, { lights = 4, smoke = 0.4 }: FireMeshOptions = {}) {
    super(world);
    const material = (vertex: string, fragment: string, blending = BLENDED) =>
      new HostedMaterial(world, {
        vertexShader: shaders.fireGlsl + shaders.fireInstanceGlsl + vertex,
        fragmentShader: shaders.holeGlsl + shaders.fireGlsl + fragment,
        defines: { GW_HOLES: 1 },
        uniforms: { ...this.#cutouts.uniforms, u_smoke_share: { value: smoke } },
        ...blending,
      });
    const decal = material(shaders.scorchVert, shaders.scorchFrag, DECAL);
    const soot = new EffectMesh(quads(1), decal, 'decals');
    const layers = [
      new EffectMesh(quads(1), decal, 'fuel'),
      new EffectMesh(quads(1), material(shaders.smokeVert, shaders.smokeFrag), 'smoke'),
      new EffectMesh(quads(4), material(shaders.flameVert, shaders.flameFrag), 'flames'),
      new EffectMesh(quads(3), material(shaders.emberVert, shaders.emberFrag), 'sparks'),
    ];
    this.#scorches = new Stream([soot.geometry], FLAME_ATTRIBUTES);
    this.#flames = new Stream(
      layers.map((layer) => layer.geometry),
      FLAME_ATTRIBUTES,
    );
    this.#lights = new LightPool(this, lights);
    this.bottles.frustumCulled = false;
    this.add(soot, ...layers, this.bottles);
  }

  override dispose(): void {
    super.dispose();
    for (const part of [this.bottles, this.bottles.geometry, this.bottles.material]) part.dispose();
  }

  protected refresh(camera: THREE.Camera): void {
    const { fire, hole, alpha } = this.source;
    if (hole) this.#cutouts.refresh(hole, alpha, camera);
    fire.drawScorches(alpha, this.#scorches.items);
    this.#shine(fire.drawFlames(alpha, this.#flames.items));
    for (const stream of [this.#scorches, this.#flames]) {
      stream.items.select(visibleFarToNear(stream.items, camera));
      fire.fitFlames(stream.items);
      stream.upload();
    }
    this.#placeBottles();
  }

  #shine(flames: PackedArray<Flame>): void {
    const { time } = this.source;
    const count = Math.min(this.#lights.lights.length, 64);
    const groups = count > 0 ? gatherFireLights(flames, count) : [];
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

function visibleFarToNear(
  { floats, stride, offsets, length }: PackedArray<Flame>,
  camera: THREE.Camera,
): number[] {
  const frustum = new THREE.Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
  );
  const eye = eyeOf(camera);
  const reach = new THREE.Sphere();
  const distances = new Float64Array(length);
  const visible: number[] = [];
  for (let i = 0; i < length; i++) {
    const at = i * stride;
    reach.center.fromArray(floats, at + offsets.position);
    reach.radius =
      SPRITE_REACH * Math.max(floats[at + offsets.radius] ?? 0, floats[at + offsets.height] ?? 0);
    distances[i] = eye.distanceToSquared(reach.center);
    if (frustum.intersectsSphere(reach)) visible.push(i);
  }
  return visible.sort((a, b) => (distances[b] ?? 0) - (distances[a] ?? 0));
}
