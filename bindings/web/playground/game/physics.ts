// Rigid bodies in Rapier: the ground, the parts that push props about, and the props.
import * as RAPIER from '@dimforge/rapier3d-compat';
import type { Vec3, World } from 'groundwork-mechanics';
import { RapierHoles } from 'groundwork-mechanics/rapier';
import * as THREE from 'three';
import { sizeOf, type SceneThing } from '../scene/format';
import { idOf, type Thing } from './thing';

const GRAVITY = 9.81;

const trimeshOf = (corners: Float32Array) =>
  RAPIER.ColliderDesc.trimesh(
    corners,
    new Uint32Array(corners.length / 3).map((_, i) => i),
  );

function primitiveOf(given: SceneThing): RAPIER.ColliderDesc {
  const [x, y, z] = sizeOf(given);
  const radius = Math.min(x, z) / 2;
  if (given.shape === 'sphere') return RAPIER.ColliderDesc.ball(Math.min(radius, y / 2));
  if (given.shape === 'capsule')
    return RAPIER.ColliderDesc.capsule(Math.max(y / 2 - radius, 0), radius);
  if (given.shape === 'cylinder') return RAPIER.ColliderDesc.cylinder(y / 2, radius);
  return RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2);
}

export class Physics {
  readonly #rapier = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  readonly #holes: RapierHoles;
  readonly #bodies = new Map<Thing, RAPIER.RigidBody>();

  constructor(world: World, ground: Float32Array) {
    this.#rapier.timestep = 1 / world.tickRate;
    this.#holes = new RapierHoles(this.#rapier, world.hole);
    this.#rapier.createCollider(trimeshOf(ground));
  }

  addPart(part: Thing, corners: Float32Array): void {
    this.#add(part, RAPIER.RigidBodyDesc.kinematicPositionBased(), [trimeshOf(corners)]);
  }

  /** Returns its body's handle in the world. */
  addProp(prop: Thing): number {
    const { given, shape } = prop;
    const rolls = !shape && given.shape !== undefined && given.shape !== 'box';
    const description = RAPIER.RigidBodyDesc.dynamic()
      .setAngularDamping(rolls ? 1.5 : 0.1)
      .setLinvel(...(given.velocity ?? [0, 0, 0]));
    const body = this.#add(
      prop,
      description,
      shape?.hulls ? this.#holes.collidersOf(shape.hulls) : [primitiveOf(given)],
    );
    return this.#holes.add(body, { worth: given.worth, hulls: shape?.hulls });
  }

  remove(thing: Thing): void {
    const body = this.#bodies.get(thing);
    this.#bodies.delete(thing);
    if (!body?.isValid()) return;
    if (thing.kind === 'props') this.#holes.remove(idOf(thing));
    this.#rapier.removeRigidBody(body);
  }

  launch(prop: Thing, velocity: Vec3, spin?: Vec3): void {
    this.#bodies.get(prop)?.setLinvel(velocity, true);
    if (spin) this.#bodies.get(prop)?.setAngvel(spin, true);
  }

  place(prop: Thing, position: Vec3): void {
    this.#bodies.get(prop)?.setTranslation(position, true);
  }

  /** Throws a prop up that lightning has struck: a light one higher. */
  jolt(prop: Thing, damage: number): void {
    const mass = this.#bodies.get(prop)?.mass() ?? 1;
    const speed = Math.min(2 + damage / 16, 6) / Math.max(mass, 1);
    this.launch(
      prop,
      { x: 0, y: speed, z: 0 },
      new THREE.Vector3().randomDirection().multiplyScalar(0.6 * speed),
    );
  }

  /** Follows a step of the world. Returns the props that holes have swallowed. */
  step(): Thing[] {
    for (const [thing, body] of this.#bodies) {
      if (thing.kind !== 'parts') continue;
      body.setNextKinematicTranslation(thing.position);
      body.setNextKinematicRotation(thing.rotation);
    }
    const swallowed = this.#holes.step();
    const gone: Thing[] = [];
    for (const [thing, body] of this.#bodies) {
      if (swallowed.includes(body)) {
        this.#bodies.delete(thing);
        gone.push(thing);
      } else if (thing.kind === 'props' && !body.isSleeping()) {
        thing.position.copy(body.translation());
        thing.rotation.copy(body.rotation());
      }
    }
    return gone;
  }

  dispose(): void {
    this.#holes.dispose();
    this.#rapier.free();
  }

  #add(
    thing: Thing,
    description: RAPIER.RigidBodyDesc,
    colliders: RAPIER.ColliderDesc[],
  ): RAPIER.RigidBody {
    const body = this.#rapier.createRigidBody(
      description.setTranslation(...thing.position.toArray()).setRotation(thing.rotation),
    );
    for (const collider of colliders) this.#rapier.createCollider(collider, body);
    this.#bodies.set(thing, body);
    return body;
  }
}
