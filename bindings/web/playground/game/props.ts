// The rigid bodies: crates for the hole, and dummies for fire and lightning.
import * as RAPIER from '@dimforge/rapier3d-compat';
import type { BodyId, GroundworkEvent, Vec3, World } from 'groundwork';
import { RapierHoles } from 'groundwork/rapier';
import { trianglesOf, type HoleMesh } from 'groundwork/three';
import * as THREE from 'three';
import { disposeTree, Solid, type Finish } from '../look/surfaces';

interface Design {
  shape: 'box' | 'sphere' | 'cylinder';
  size: THREE.Vector3Tuple;
  color: THREE.Vector3Tuple;
  finish: Finish;
}

const DESIGNS = {
  ball: { shape: 'sphere', size: [0.5, 0.5, 0.5], color: [0.7, 0.06, 0.05], finish: 'striped' },
  parcel: { shape: 'box', size: [0.45, 0.45, 0.45], color: [0.62, 0.42, 0.17], finish: 'crate' },
  crate: { shape: 'box', size: [0.7, 0.7, 0.7], color: [0.52, 0.27, 0.1], finish: 'crate' },
  barrel: { shape: 'cylinder', size: [0.7, 0.95, 0.7], color: [0.05, 0.3, 0.32], finish: 'barrel' },
  dummy: { shape: 'cylinder', size: [0.5, 1.3, 0.5], color: [0.65, 0.05, 0.04], finish: 'striped' },
  chest: { shape: 'box', size: [1.3, 1.2, 1.3], color: [0.36, 0.17, 0.08], finish: 'crate' },
  hut: { shape: 'box', size: [2.1, 1.8, 2.1], color: [0.75, 0.62, 0.45], finish: 'house' },
  house: { shape: 'box', size: [3.1, 3.2, 2.8], color: [0.72, 0.48, 0.36], finish: 'house' },
} satisfies Record<string, Design>;

export type PropKind = keyof typeof DESIGNS;

interface Prop {
  id: BodyId;
  body: RAPIER.RigidBody;
  mesh: Solid;
  /** Where it was a tick ago. */
  before: { position: THREE.Vector3; rotation: THREE.Quaternion };
  shock: number;
}

const ROOF = new THREE.Color(0.05, 0.26, 0.26);
const STRAW = new THREE.Color(0.75, 0.58, 0.28);
const SOOT = new THREE.Color(0.025, 0.02, 0.02);

function shapeOf({ shape, size: [x, y, z] }: Design): [THREE.BufferGeometry, RAPIER.ColliderDesc] {
  if (shape === 'sphere')
    return [new THREE.SphereGeometry(x / 2, 20, 14), RAPIER.ColliderDesc.ball(x / 2)];
  if (shape === 'box')
    return [new THREE.BoxGeometry(x, y, z), RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2)];
  return [
    new THREE.CylinderGeometry(x / 2, x / 2, y, 20),
    RAPIER.ColliderDesc.cylinder(y / 2, x / 2),
  ];
}

/** A house's roof or a dummy's head and arms: only a sight. */
function topOf(kind: PropKind, holes: HoleMesh): Solid[] {
  const {
    size: [x, y, z],
    finish,
  } = DESIGNS[kind];
  if (kind === 'dummy') {
    const head = new THREE.SphereGeometry(0.22, 16, 12).translate(0, y / 2 + 0.17, 0);
    const hat = new THREE.ConeGeometry(0.4, 0.26, 16).translate(0, y / 2 + 0.42, 0);
    const arms = new THREE.CapsuleGeometry(0.08, 1).rotateZ(Math.PI / 2).translate(0, 0.4, 0);
    return [head, hat, arms].map((part) => new Solid(part, STRAW, 'plain', holes));
  }
  if (finish !== 'house') return [];
  const roof = new THREE.ConeGeometry(0.8, 0.42, 4)
    .rotateY(Math.PI / 4)
    .translate(0, 0.21, 0)
    .scale(x, x, z)
    .toNonIndexed();
  roof.translate(0, y / 2, 0).computeVertexNormals();
  return [new Solid(roof, ROOF, 'tiled', holes)];
}

export class Props extends THREE.Group {
  readonly physics = new RAPIER.World({ x: 0, y: -12, z: 0 });
  readonly #holes: RapierHoles;
  readonly #all = new Map<RAPIER.RigidBody, Prop>();
  readonly #player = this.physics.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased());

  constructor(
    private readonly world: World,
    model: THREE.Object3D,
    private readonly holeMesh: HoleMesh,
  ) {
    super();
    this.#holes = new RapierHoles(this.physics, world.hole);
    const { positions } = trianglesOf(model);
    const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
    this.physics.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
    this.physics.createCollider(
      RAPIER.ColliderDesc.capsule(0.5, 0.3).setTranslation(0, 0.9, 0),
      this.#player,
    );
  }

  place(kind: PropKind, foot: THREE.Vector3): void {
    const design = DESIGNS[kind];
    const [geometry, collider] = shapeOf(design);
    const mesh = new Solid(
      geometry,
      new THREE.Color(...design.color),
      design.finish,
      this.holeMesh,
    );
    for (const top of topOf(kind, this.holeMesh)) mesh.add(top);
    mesh.position.copy(foot).y += design.size[1] / 2;
    const description = RAPIER.RigidBodyDesc.dynamic().setTranslation(...mesh.position.toArray());
    const body = this.physics.createRigidBody(
      description.setAngularDamping(design.shape === 'box' ? 0.1 : 1.5),
    );
    this.physics.createCollider(collider, body);
    const prop = {
      id: this.#holes.add(body),
      body,
      mesh,
      shock: 0,
      before: { position: mesh.position.clone(), rotation: mesh.quaternion.clone() },
    };
    this.#all.set(body, prop);
    this.add(mesh);
  }

  /** The first prop or triangle on a ray. */
  pick(ray: THREE.Ray, reach: number): { position: THREE.Vector3; normal: Vec3 } | undefined {
    const flags = RAPIER.QueryFilterFlags.EXCLUDE_KINEMATIC;
    const hit = this.physics.castRayAndGetNormal(
      new RAPIER.Ray(ray.origin, ray.direction),
      reach,
      false,
      flags,
    );
    return hit
      ? { position: ray.at(hit.timeOfImpact, new THREE.Vector3()), normal: hit.normal }
      : undefined;
  }

  /** Follows a step of the world, whose `events` these are. */
  step(events: GroundworkEvent[], playerFeet: Vec3): void {
    for (const { body, before } of this.#all.values()) {
      before.position.copy(body.translation());
      before.rotation.copy(body.rotation());
    }
    // Further than a tick's flight is a teleport, which must not sweep props along.
    const isNear = new THREE.Vector3().copy(playerFeet).distanceTo(this.#player.translation()) < 1;
    if (isNear) this.#player.setNextKinematicTranslation(playerFeet);
    else this.#player.setTranslation(playerFeet, false);
    for (const body of this.#holes.step()) {
      const prop = this.#all.get(body);
      if (!prop) continue;
      this.#all.delete(body);
      disposeTree(prop.mesh.removeFromParent());
    }
    for (const event of events) if (event.type === 'damage') this.#hurt(event);
  }

  pose(alpha: number, seconds: number): void {
    const rotation = new THREE.Quaternion();
    for (const prop of this.#all.values()) {
      const { body, mesh, before } = prop;
      mesh.position.lerpVectors(before.position, body.translation(), alpha);
      mesh.quaternion.slerpQuaternions(before.rotation, rotation.copy(body.rotation()), alpha);
      mesh.glow = prop.shock *= Math.exp(-7 * seconds);
    }
  }

  override dispose(): void {
    this.#holes.dispose();
    this.physics.free();
    disposeTree(this);
  }

  #hurt({ target, cause, amount }: GroundworkEvent & { type: 'damage' }): void {
    const isStruck = ({ id }: Prop) => this.#holes.body(id) && this.world.bodyTarget(id) === target;
    const prop = this.world.getRules().bodiesAreTargets && [...this.#all.values()].find(isStruck);
    if (!prop) return;
    prop.mesh.color.lerp(SOOT, Math.min(amount / 160, 1));
    if (cause !== 'lightning') return;
    const kick = Math.min(2.5 + amount / 14, 8) / Math.max(Math.cbrt(prop.body.mass()), 1);
    prop.shock = 5;
    prop.body.setLinvel({ x: 0, y: kick, z: 0 }, true);
    prop.body.setAngvel(new THREE.Vector3().randomDirection().multiplyScalar(0.6 * kick), true);
  }
}
