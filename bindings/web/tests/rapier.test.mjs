import assert from 'node:assert/strict';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'groundwork-mechanics';
import { RapierHoles } from 'groundwork-mechanics/rapier';
import { flatWorld, FLOOR, ofType, run } from './support/levels.mjs';

await Promise.all([init(), RAPIER.init()]);
const { ColliderDesc, RigidBodyDesc } = RAPIER;

function yard() {
  const world = flatWorld();
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  physics.createCollider(
    ColliderDesc.trimesh(new Float32Array(FLOOR), new Uint32Array([0, 1, 2, 3, 4, 5])),
  );
  const holes = new RapierHoles(physics, world.hole);
  const add = (position, ...colliders) => {
    const body = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(...position));
    for (const collider of colliders) physics.createCollider(collider, body);
    return { body, id: holes.add(body) };
  };
  const swallowedIn = (ticks, watch = () => {}) =>
    ofType(
      run(world, ticks, () => (holes.step(), watch())),
      'swallow',
    ).map(({ body }) => body);
  return { world, physics, holes, add, swallowedIn };
}

const crate = () => ColliderDesc.cuboid(0.25, 0.25, 0.25);

test('a passing hole takes a sleeping stack, and leaves its neighbour asleep', () => {
  const { world, physics, add, swallowedIn } = yard();
  const stack = [0.25, 0.75, 1.25].map((y) => add([0, y, 0], crate()));
  const neighbour = add([0, 0.25, 4], crate());
  swallowedIn(300);
  assert.ok([...stack, neighbour].every(({ body }) => body.isSleeping()));

  world.hole.setVelocity(world.hole.add([-4, 0, 0], { growth: 0 }), [1.5, 0, 0]);
  const swallowed = swallowedIn(420, () => assert.ok(neighbour.body.isSleeping()));
  assert.deepEqual(swallowed.sort(), stack.map(({ id }) => id).sort());
  assert.ok(stack.every(({ body }) => !physics.bodies.contains(body.handle)));
});

test('what is too large stays up, and falls once the hole has grown', () => {
  const { world, add, swallowedIn } = yard();
  const { body, id } = add([0, 1, 0], ColliderDesc.cuboid(1, 1, 1));
  const pit = world.hole.add([0, 0, 0], { radius: 0.8 });
  assert.deepEqual(swallowedIn(300), []);
  assert.ok(Math.abs(body.translation().y - 1) < 0.02);
  world.hole.setParams(pit, { radius: 2 });
  assert.deepEqual(swallowedIn(240), [id]);
});

test('in seeded runs every body ends swallowed or on the ground, and none is launched', () => {
  let [state, total] = [1, 0];
  const random = (low, high) =>
    low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
  const shapes = [
    () => ColliderDesc.cuboid(random(0.1, 0.7), 0.3, random(0.1, 0.7)),
    () => ColliderDesc.ball(0.3),
    () => ColliderDesc.capsule(0.1, 0.2),
    () => ColliderDesc.cylinder(0.3, random(0.15, 0.6)),
  ];
  for (let round = 0; round < (process.env.GW_TEST_FULL ? 300 : 20); round++) {
    const { world, physics, holes, add, swallowedIn } = yard();
    const props = [...shapes, ...shapes].map((shape, i) =>
      add([1.6 * i - 6, 0.3, random(-1.3, 1.3)], shape()),
    );
    for (const { body } of props) body.setAngularDamping(2);
    const pit = world.hole.add([-9, 0, 0], { radius: random(0.5, 1.3), growth: 0 });
    world.hole.setVelocity(pit, [random(3, 7), 0, 0]);
    const left = () => props.map(({ body }) => body).filter((body) => body.isValid());
    total += swallowedIn(600, () =>
      left().forEach((body) => assert.ok(body.linvel().y < 3, `round ${round}`)),
    ).length;
    for (const body of left())
      assert.ok(body.translation().y > 0.08 && body.translation().y < 1.2, `round ${round}`);
    for (const each of [holes, world]) each.dispose();
    physics.free();
  }
  assert.ok(total >= 20, `only ${total} were swallowed`);
});

test('a compound body is the box around its colliders, wherever its origin is', () => {
  const { world, add, swallowedIn } = yard();
  const { id } = add(
    [5, 0, 0],
    crate().setTranslation(-5.2, 0.25, 0),
    ColliderDesc.ball(0.25).setTranslation(-4.8, 0.25, 0),
  );
  assert.ok(Math.abs(world.hole.getBodyState(id).pose.position.x) < 1e-5);
  world.hole.add([0, 0, 0]);
  assert.deepEqual(swallowedIn(120), [id]);
});

test('a body removed from Rapier as it falls gives no event, and dispose leaves nothing', () => {
  const { world, physics, holes, add, swallowedIn } = yard();
  const { body } = add([0, 0.25, 0], crate());
  const survivor = add([0.9, 0.25, 0.6], crate());
  world.hole.add([0, 0, 0]);
  swallowedIn(15);
  assert.ok(body.translation().y < 0.1);
  physics.removeRigidBody(body);
  assert.deepEqual(swallowedIn(100), []);
  assert.throws(() => holes.add(survivor.body), /added before/);
  holes.dispose();
  assert.deepEqual([physics.bodies.len(), survivor.body.collider(0).activeHooks()], [1, 0]);
});
