import type * as RAPIER from '@dimforge/rapier3d-compat';
import { HOLE_PIECES, type HoleId, type HolePiece } from '../generated/types.js';
import type { RapierModule } from './module.js';

/** Where pieces wait between steps. No query goes there, though Rapier could not hide them from one. */
const PARKED = { x: 0, y: -1e6, z: 0 };

/** The rims and shafts of the holes that have a body in them, as kinematic boxes. */
export class Pieces {
  readonly #bodies: RAPIER.RigidBody[];
  readonly #handles: Set<RAPIER.RigidBodyHandle>;
  #placed: RAPIER.RigidBody[];

  /** `handles` are those of the pieces that a restored world has already. */
  constructor(
    private readonly rapier: RapierModule,
    private readonly physics: RAPIER.World,
    handles: readonly RAPIER.RigidBodyHandle[] = [],
  ) {
    this.#bodies = handles.map((handle) => physics.getRigidBody(handle));
    this.#handles = new Set(handles);
    this.#placed = this.#bodies.filter((body) => body.isEnabled());
  }

  get handles(): RAPIER.RigidBodyHandle[] {
    return [...this.#handles];
  }

  has(body: RAPIER.RigidBodyHandle): boolean {
    return this.#handles.has(body);
  }

  /** Puts out the pieces of the `busy` holes for one step, and switches the others off. */
  place(pieces: HolePiece[], busy: ReadonlySet<HoleId>): void {
    const placed = new Set<RAPIER.RigidBody>();
    for (const [i, piece] of pieces.entries()) {
      if (!busy.has(piece.hole)) continue;
      while (this.#bodies.length < i - (i % HOLE_PIECES) + HOLE_PIECES) this.#add();
      const body = this.#bodies[i];
      if (body) placed.add(shapeAs(body, piece));
    }
    for (const body of this.#placed) if (!placed.has(body)) body.setEnabled(false);
    this.#placed = [...placed];
  }

  /** Takes them out of the way of rays and character controllers until the next step. */
  park(): void {
    for (const body of this.#placed) body.setTranslation(PARKED, false);
    if (this.#placed.length > 0) this.physics.propagateModifiedBodyPositionsToColliders();
  }

  dispose(): void {
    for (const body of this.#bodies.splice(0)) this.physics.removeRigidBody(body);
    this.#handles.clear();
    this.#placed = [];
  }

  #add(): void {
    const { ActiveHooks, CoefficientCombineRule, ColliderDesc, RigidBodyDesc } = this.rapier;
    const body = this.physics.createRigidBody(
      RigidBodyDesc.kinematicVelocityBased()
        .setTranslation(PARKED.x, PARKED.y, PARKED.z)
        .setEnabled(false),
    );
    const box = ColliderDesc.cuboid(1, 1, 1)
      .setFriction(0)
      .setFrictionCombineRule(CoefficientCombineRule.Min)
      .setRestitutionCombineRule(CoefficientCombineRule.Min)
      .setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS);
    this.physics.createCollider(box, body);
    this.#bodies.push(body);
    this.#handles.add(body.handle);
  }
}

function shapeAs(body: RAPIER.RigidBody, { pose, velocity, extent }: HolePiece): RAPIER.RigidBody {
  if (!body.isEnabled()) body.setEnabled(true);
  body.setTranslation(pose.position, true);
  body.setRotation(pose.rotation, true);
  body.setLinvel(velocity, true);
  const half = { x: extent.x / 2, y: extent.y / 2, z: extent.z / 2 };
  const box = body.collider(0);
  const old = box.halfExtents();
  // A new shape costs Rapier the contacts that it has cached.
  if (old?.x !== half.x || old.y !== half.y || old.z !== half.z) box.setHalfExtents(half);
  return body;
}
