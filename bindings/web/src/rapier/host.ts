// Holes in a Rapier world, with no import of Rapier itself.
import type * as RAPIER from '@dimforge/rapier3d-compat';
import { phaseCollisions, type Hulls } from '../generated/calls.js';
import { MAX_COORDINATE } from '../generated/types.js';
import type {
  BodyCollisions,
  BodyId,
  BodyMotion,
  BodyOptions,
  BodyOrder,
  BodyPhase,
  HoleId,
} from '../generated/types.js';
import { GroundworkError } from '../runtime/error.js';
import type { Vec3 } from '../runtime/values.js';
import type { HoleSystem } from '../systems.js';
import type { RapierModule } from './module.js';
import { Pieces } from './pieces.js';
import { collidersOf, hullsOf, ORIGIN, poseOf, setPose, solidOf } from './solid.js';

export type { RapierModule } from './module.js';

export interface RapierBodyOptions extends BodyOptions {
  /** Its real shape, in the body's own frame. The space borrows it. */
  hulls?: Hulls | undefined;
}

/** What is saved of a prop. */
interface PropRecord {
  id: BodyId;
  handle: RAPIER.RigidBodyHandle;
  centre: Vec3;
  phase: BodyPhase;
  /** Its colliders' own hooks, kept while it is not clear. */
  hooks: [RAPIER.ColliderHandle, RAPIER.ActiveHooks][];
}

interface Prop extends PropRecord {
  body: RAPIER.RigidBody;
}

/** All that a host knows beyond the two worlds. It is plain data. */
export interface RapierHostState {
  props: PropRecord[];
  pieces: RAPIER.RigidBodyHandle[];
}

/** A body that no hole knows of counts as clear if it moves, and otherwise as ground. */
type Role = BodyPhase | 'ground' | 'piece';

const collisionsByPhase = new Map<BodyPhase, BodyCollisions>();

function accepts(role: Role, other: Role): boolean {
  if (role === 'ground' || role === 'piece')
    return role === 'ground' ? other !== 'piece' : other !== 'ground' && other !== 'piece';
  const collisions = collisionsByPhase.get(role) ?? phaseCollisions(role);
  collisionsByPhase.set(role, collisions);
  if (other === 'ground') return collisions.ground;
  if (other === 'piece') return collisions.pieces;
  return other === 'clear' ? collisions.clearBodies : collisions.otherBodies;
}

const motionOf = ({ body, centre }: Prop): BodyMotion => ({
  pose: poseOf(body, centre),
  velocity: body.linvel(),
  spin: body.angvel(),
});

/**
 * Lets a system's holes swallow the bodies of a Rapier world. The ground needs no setting up, and
 * collision groups stay the game's own: it works through Rapier's contact filter.
 */
export class RapierHost {
  readonly #byId = new Map<BodyId, Prop>();
  readonly #byHandle = new Map<RAPIER.RigidBodyHandle, Prop>();
  readonly #awake = new Set<RAPIER.RigidBodyHandle>();
  /** How the props that have an order stood before the step. */
  readonly #before = new Map<Prop, BodyMotion>();
  #pieces: Pieces;
  /** Rapier calls hooks only in a step that has a queue. */
  #queue?: RAPIER.EventQueue;

  /** `rapier` is the module that made `physics`. Set `physics.timestep` to one tick, as it is by default. */
  constructor(
    private readonly rapier: RapierModule,
    private physics: RAPIER.World,
    private readonly holes: HoleSystem,
  ) {
    this.#pieces = new Pieces(rapier, physics);
  }

  /**
   * Makes a dynamic body one that holes swallow. Without `hulls`, a lone primitive collider keeps
   * its shape, and anything else is the box around it.
   */
  add(body: RAPIER.RigidBody, { hulls, ...options }: RapierBodyOptions = {}): BodyId {
    if (!body.isDynamic()) throw new GroundworkError('invalid', 'body', 'is not dynamic');
    if (this.#byHandle.has(body.handle))
      throw new GroundworkError('invalid', 'body', 'was added before');
    const { centre, ...solid } = hulls ? { centre: ORIGIN } : solidOf(this.rapier, body);
    const pose = poseOf(body, centre);
    const id = hulls
      ? this.holes.addBodyHulls(hulls, pose, options)
      : this.holes.addBody(pose, { ...solid, ...options });
    this.#keep({ id, handle: body.handle, body, centre, phase: 'clear', hooks: [] });
    return id;
  }

  /** The real shape of a body, a hull for each collider, for `add`. Bodies that are alike can share it. */
  hullsOf(body: RAPIER.RigidBody): Hulls {
    return hullsOf(this.rapier, body);
  }

  /** The other way round: a collider for each hull, such as those made from a model. */
  collidersOf(hulls: Hulls): RAPIER.ColliderDesc[] {
    return Array.from({ length: hulls.getInfo().hullCount }, (_, i) =>
      this.rapier.ColliderDesc.convexHull(
        new Float32Array(hulls.getPoints(i).flatMap(({ x, y, z }) => [x, y, z])),
      ),
    ).filter((collider) => collider !== null);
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
  step(queue?: RAPIER.EventQueue, hooks?: RAPIER.PhysicsHooks): RAPIER.RigidBody[] {
    const swallowed = this.beforeStep();
    this.physics.step(queue ?? (this.#queue ??= new this.rapier.EventQueue(true)), {
      filterContactPair: (...pair) => {
        const flags = this.filterContactPair(...pair);
        const isOurs = flags === null || this.#pieces.has(pair[2]) || this.#pieces.has(pair[3]);
        return hooks && !isOurs ? hooks.filterContactPair(...pair) : flags;
      },
      filterIntersectionPair: (...pair) => hooks?.filterIntersectionPair(...pair) ?? true,
    });
    this.afterStep();
    return swallowed;
  }

  /** For a game that steps Rapier itself: call this before, and return what `step` does. */
  beforeStep(): RAPIER.RigidBody[] {
    const { bodies } = this.physics;
    for (const prop of this.#byId.values())
      if (bodies.get(prop.handle) !== prop.body) this.#drop(prop);
    const swallowed: RAPIER.RigidBody[] = [];
    const busy = new Set<HoleId>();
    for (const order of this.holes.getOrders()) {
      const prop = this.#byId.get(order.body);
      if (!prop) continue;
      if (order.phase === 'swallowed') {
        this.#forget(prop);
        this.physics.removeRigidBody(prop.body);
        swallowed.push(prop.body);
      } else {
        this.#obey(prop, order);
        if (accepts(order.phase, 'piece')) busy.add(order.hole);
      }
    }
    busy.delete(0 as HoleId);
    this.#pieces.place(busy.size > 0 ? this.holes.getPieces() : [], busy);
    this.#awake.clear();
    this.physics.forEachActiveRigidBody((body) => {
      if (!this.#byHandle.has(body.handle) && body.isDynamic()) this.#awake.add(body.handle);
    });
    return swallowed;
  }

  /** The hook for that step. Rapier cannot be asked anything meanwhile, so it reads only what was noted before. */
  filterContactPair(
    _colliderA: RAPIER.ColliderHandle,
    _colliderB: RAPIER.ColliderHandle,
    bodyA: RAPIER.RigidBodyHandle,
    bodyB: RAPIER.RigidBodyHandle,
  ): RAPIER.SolverFlags | null {
    const [a, b] = [this.#roleOf(bodyA), this.#roleOf(bodyB)];
    return accepts(a, b) && accepts(b, a) ? this.rapier.SolverFlags.COMPUTE_IMPULSE : null;
  }

  /** And this after it. */
  afterStep(): void {
    for (const [prop, before] of this.#before) this.#correct(prop, before);
    this.#before.clear();
    this.#pieces.park();
    const lost: Prop[] = [];
    this.physics.forEachActiveRigidBody((body) => {
      const prop = this.#byHandle.get(body.handle);
      if (!prop) return;
      const pose = poseOf(body, prop.centre);
      // One that has fallen off the level for good would leave the range of coordinates.
      if (Math.abs(pose.position.y) < MAX_COORDINATE / 2) this.holes.setBodyPose(prop.id, pose);
      else lost.push(prop);
    });
    for (const prop of lost) this.#drop(prop);
  }

  /** Take it between steps, with `physics.takeSnapshot()` and a snapshot of the holes. */
  save(): RapierHostState {
    const props = [...this.#byId.values()].map(({ id, handle, centre, phase, hooks }) => ({
      id,
      handle,
      centre,
      phase,
      hooks,
    }));
    return { props, pieces: this.#pieces.handles };
  }

  /** Goes on in the world that `World.restoreSnapshot` has made. The old one is the game's to free. */
  restore(physics: RAPIER.World, { props, pieces }: RapierHostState): void {
    this.physics = physics;
    this.#pieces = new Pieces(this.rapier, physics, pieces);
    this.#byId.clear();
    this.#byHandle.clear();
    for (const record of props)
      this.#keep({ ...record, body: physics.getRigidBody(record.handle) });
  }

  /** Takes its pieces out of Rapier and its bodies from the holes. */
  dispose(): void {
    for (const prop of this.#byId.values()) this.#drop(prop);
    this.#pieces.dispose();
    this.#queue?.free();
  }

  #obey(prop: Prop, order: BodyOrder): void {
    const { body } = prop;
    this.#setPhase(prop, order.phase);
    if (order.wake) body.wakeUp();
    if (body.isSleeping()) return;
    this.#before.set(prop, motionOf(prop));
    const { x, y, z } = order.pull;
    if (x === 0 && y === 0 && z === 0) return;
    const impulse = body.mass() * this.physics.timestep;
    body.applyImpulseAtPoint(
      { x: x * impulse, y: y * impulse, z: z * impulse },
      order.pullPoint,
      false,
    );
  }

  #correct(prop: Prop, before: BodyMotion): void {
    const fix = this.holes.correctBodyMotion(
      prop.id,
      before,
      motionOf(prop),
      this.physics.timestep,
    );
    if (fix.setPose) setPose(prop.body, prop.centre, fix.motion.pose);
    if (!fix.setVelocity) return;
    prop.body.setLinvel(fix.motion.velocity, false);
    prop.body.setAngvel(fix.motion.spin, false);
  }

  #setPhase(prop: Prop, phase: BodyPhase): void {
    if (phase === prop.phase) return;
    if (prop.phase === 'clear') {
      prop.hooks = collidersOf(prop.body).map((collider) => [
        collider.handle,
        collider.activeHooks(),
      ]);
    }
    prop.phase = phase;
    const filter = phase === 'clear' ? 0 : this.rapier.ActiveHooks.FILTER_CONTACT_PAIRS;
    for (const [handle, own] of prop.hooks) {
      const collider = this.physics.colliders.get(handle);
      if (collider?.handle === handle) collider.setActiveHooks(own | filter);
    }
  }

  #roleOf(body: RAPIER.RigidBodyHandle): Role {
    if (this.#pieces.has(body)) return 'piece';
    return this.#byHandle.get(body)?.phase ?? (this.#awake.has(body) ? 'clear' : 'ground');
  }

  #keep(prop: Prop): void {
    this.#byId.set(prop.id, prop);
    this.#byHandle.set(prop.handle, prop);
  }

  #forget(prop: Prop): void {
    this.#setPhase(prop, 'clear');
    this.#byId.delete(prop.id);
    this.#byHandle.delete(prop.handle);
    this.#before.delete(prop);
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
