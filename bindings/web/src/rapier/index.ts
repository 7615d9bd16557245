// Holes in a Rapier world.
import * as RAPIER from '@dimforge/rapier3d-compat';
import { MAX_COORDINATE } from '../generated/types.js';
import type { BodyId, BodyOptions, BodyOrder, BodyPhase } from '../generated/types.js';
import { GroundworkError } from '../runtime/error.js';
import type { Vec3 } from '../runtime/values.js';
import type { HoleSystem } from '../systems.js';
import { Pieces } from './pieces.js';
import { collidersOf, poseOf, solidOf } from './solid.js';

interface Prop {
  id: BodyId;
  body: RAPIER.RigidBody;
  centre: Vec3;
  phase: BodyPhase;
  /** Its colliders' own hooks, kept while it is not clear. */
  hooks: Map<RAPIER.Collider, RAPIER.ActiveHooks>;
}

/** A body that no hole knows of counts as clear if it moves, and otherwise as ground. */
type Role = BodyPhase | 'ground' | 'piece';

const NEAR_A_HOLE: Role[] = ['atRim', 'tipping', 'falling'];

/** What a body in each phase rests on or bumps into, as the table in hole.h has it. */
const TOUCHES: Partial<Record<Role, Role[]>> = {
  clear: ['ground', 'clear', 'atRim', 'tipping'],
  atRim: ['ground', 'clear', ...NEAR_A_HOLE],
  tipping: ['piece', 'clear', ...NEAR_A_HOLE],
  falling: ['piece', ...NEAR_A_HOLE],
};

const STILL = { x: 0, y: 0, z: 0 };

/**
 * Lets a system's holes swallow the bodies of a Rapier world. The ground needs no setting up, and
 * collision groups stay the game's own: it works through Rapier's contact filter.
 */
export class RapierHoles {
  readonly #byId = new Map<BodyId, Prop>();
  readonly #byHandle = new Map<RAPIER.RigidBodyHandle, Prop>();
  readonly #awake = new Set<RAPIER.RigidBodyHandle>();
  readonly #pieces: Pieces;
  /** Rapier calls hooks only in a step that has a queue. */
  readonly #queue = new RAPIER.EventQueue(true);

  /** Set `physics.timestep` to one tick, as it is by default. */
  constructor(
    private readonly physics: RAPIER.World,
    private readonly holes: HoleSystem,
  ) {
    this.#pieces = new Pieces(physics);
  }

  /** Makes a dynamic body one that holes swallow. Its shape and size come from its colliders. */
  add(body: RAPIER.RigidBody, options: BodyOptions = {}): BodyId {
    if (!body.isDynamic()) throw new GroundworkError('invalid', 'body', 'is not dynamic');
    if (this.#byHandle.has(body.handle))
      throw new GroundworkError('invalid', 'body', 'was added before');
    const { centre, ...solid } = solidOf(body);
    const id = this.holes.addBody(poseOf(body, centre), { ...solid, ...options });
    const prop: Prop = { id, body, centre, phase: 'clear', hooks: new Map() };
    this.#byId.set(id, prop);
    this.#byHandle.set(body.handle, prop);
    return id;
  }

  /** Takes a body from the holes and leaves it in Rapier. Removing it from Rapier does so too. */
  remove(id: BodyId): void {
    this.holes.removeBody(id);
    const prop = this.#byId.get(id);
    if (prop) this.#forget(prop);
  }

  /** The body behind the handle in an event, until the step that swallows it. */
  body(id: BodyId): RAPIER.RigidBody | undefined {
    return this.#byId.get(id)?.body;
  }

  /**
   * Call it after each step of the holes, in place of `physics.step`. Returns the bodies that were
   * swallowed, which are no longer in Rapier. `hooks` is asked about the pairs that holes let touch.
   */
  step(queue = this.#queue, hooks?: RAPIER.PhysicsHooks): RAPIER.RigidBody[] {
    for (const prop of this.#byId.values()) if (!prop.body.isValid()) this.#drop(prop);
    const swallowed: RAPIER.RigidBody[] = [];
    const afterwards = this.holes.getOrders().map((order) => this.#obey(order, swallowed));
    this.#pieces.place(this.holes.getPieces());
    this.#awake.clear();
    this.physics.forEachActiveRigidBody((body) => {
      if (body.isDynamic()) this.#awake.add(body.handle);
    });
    this.physics.step(queue, this.#hooksAround(hooks));
    for (const limit of afterwards) limit?.();
    this.#reportPoses();
    return swallowed;
  }

  /** Takes its pieces out of Rapier and its bodies from the holes. */
  dispose(): void {
    for (const prop of this.#byId.values()) this.#drop(prop);
    this.#pieces.dispose();
    this.#queue.free();
  }

  #obey(order: BodyOrder, swallowed: RAPIER.RigidBody[]): (() => void) | undefined {
    const prop = this.#byId.get(order.body);
    if (!prop) return undefined;
    const { body } = prop;
    if (order.phase === 'swallowed') {
      this.#forget(prop);
      this.physics.removeRigidBody(body);
      swallowed.push(body);
      return undefined;
    }
    this.#setPhase(prop, order.phase);
    if (order.wake) body.wakeUp();
    if (body.isSleeping()) return undefined;
    const { timestep, gravity } = this.physics;
    if (order.phase === 'lifting') {
      body.setLinvel(
        { ...STILL, y: order.lift - (gravity.y * body.gravityScale() * timestep) / 2 },
        true,
      );
      body.setAngvel(STILL, true);
      return undefined;
    }
    const { x, y, z } = order.pull;
    const impulse = body.mass() * timestep;
    body.applyImpulseAtPoint(
      { x: x * impulse, y: y * impulse, z: z * impulse },
      order.pullPoint,
      false,
    );
    return this.#speedLimit(body, order);
  }

  /** Returns what takes away, once the step is over, any launch or fling that the rim gave. */
  #speedLimit(body: RAPIER.RigidBody, order: BodyOrder): () => void {
    const before = body.linvel();
    const rise = Math.max(order.maxRise, before.y);
    const speed = Math.max(order.maxSpeed, Math.hypot(before.x, before.z));
    const ceiling = body.translation().y + rise * this.physics.timestep;
    return () => {
      const position = body.translation();
      if (position.y > ceiling) body.setTranslation({ ...position, y: ceiling }, false);
      const { x, y, z } = body.linvel();
      const kept = Math.hypot(x, z) > speed ? speed / Math.hypot(x, z) : 1;
      body.setLinvel({ x: kept * x, y: Math.min(y, rise), z: kept * z }, false);
    };
  }

  #setPhase(prop: Prop, phase: BodyPhase): void {
    if (phase === prop.phase) return;
    if (prop.phase === 'clear') {
      prop.hooks = new Map(
        collidersOf(prop.body).map((collider) => [collider, collider.activeHooks()]),
      );
    }
    prop.phase = phase;
    const filter = phase === 'clear' ? 0 : RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS;
    for (const [collider, own] of prop.hooks)
      if (collider.isValid()) collider.setActiveHooks(own | filter);
  }

  #roleOf(body: RAPIER.RigidBodyHandle): Role {
    if (this.#pieces.has(body)) return 'piece';
    return this.#byHandle.get(body)?.phase ?? (this.#awake.has(body) ? 'clear' : 'ground');
  }

  /** Rapier cannot be asked anything while it steps, so this reads only what was noted before. */
  #hooksAround(hooks?: RAPIER.PhysicsHooks): RAPIER.PhysicsHooks {
    return {
      filterContactPair: (colliderA, colliderB, bodyA, bodyB) => {
        const [a, b] = [this.#roleOf(bodyA), this.#roleOf(bodyB)];
        const touch =
          (a === 'ground' && b === 'ground') || TOUCHES[a]?.includes(b) || TOUCHES[b]?.includes(a);
        if (!touch) return null;
        if (!hooks || a === 'piece' || b === 'piece') return RAPIER.SolverFlags.COMPUTE_IMPULSE;
        return hooks.filterContactPair(colliderA, colliderB, bodyA, bodyB);
      },
      filterIntersectionPair: (...pair) => hooks?.filterIntersectionPair(...pair) ?? true,
    };
  }

  #reportPoses(): void {
    this.physics.forEachActiveRigidBody((body) => {
      const prop = this.#byHandle.get(body.handle);
      if (!prop) return;
      const pose = poseOf(body, prop.centre);
      // One that has fallen off the level for good would leave the range of coordinates.
      if (Math.abs(pose.position.y) < MAX_COORDINATE / 2) this.holes.setBodyPose(prop.id, pose);
      else this.#drop(prop);
    });
  }

  #forget(prop: Prop): void {
    this.#setPhase(prop, 'clear');
    this.#byId.delete(prop.id);
    this.#byHandle.delete(prop.body.handle);
  }

  /** As `remove`, for a body that the holes may have swallowed in their last step. */
  #drop(prop: Prop): void {
    this.#forget(prop);
    try {
      this.holes.removeBody(prop.id);
    } catch (error) {
      if (!(error instanceof GroundworkError && error.code === 'stale')) throw error;
    }
  }
}
