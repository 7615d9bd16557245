import * as RAPIER from '@dimforge/rapier3d-compat';
import type { HolePiece } from '../generated/types.js';

/** The rims and shafts of all holes, as kinematic boxes. */
export class Pieces {
  readonly #bodies: RAPIER.RigidBody[] = [];
  readonly #handles = new Set<RAPIER.RigidBodyHandle>();

  constructor(private readonly physics: RAPIER.World) {}

  has(body: RAPIER.RigidBodyHandle): boolean {
    return this.#handles.has(body);
  }

  place(pieces: HolePiece[]): void {
    while (this.#bodies.length < pieces.length) this.#add();
    this.#bodies.forEach((body, i) => {
      const piece = pieces[i];
      if (body.isEnabled() !== Boolean(piece?.hole)) body.setEnabled(Boolean(piece?.hole));
      if (!piece?.hole) return;
      body.setTranslation(piece.pose.position, true);
      body.setRotation(piece.pose.rotation, true);
      body.setLinvel(piece.velocity, true);
      const half = { x: piece.extent.x / 2, y: piece.extent.y / 2, z: piece.extent.z / 2 };
      const old = body.collider(0).halfExtents();
      // A new shape costs Rapier the contacts that it has cached.
      if (old?.x !== half.x || old.y !== half.y || old.z !== half.z)
        body.collider(0).setHalfExtents(half);
    });
  }

  dispose(): void {
    for (const body of this.#bodies.splice(0)) this.physics.removeRigidBody(body);
    this.#handles.clear();
  }

  #add(): void {
    const body = this.physics.createRigidBody(RAPIER.RigidBodyDesc.kinematicVelocityBased());
    const box = RAPIER.ColliderDesc.cuboid(1, 1, 1)
      .setFriction(0)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min)
      .setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Min)
      .setActiveHooks(RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS);
    this.physics.createCollider(box, body);
    this.#bodies.push(body);
    this.#handles.add(body.handle);
  }
}
