import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'groundwork-mechanics';
import { RapierHoles } from 'groundwork-mechanics/rapier';
import ts from 'typescript';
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

test('a tree hangs by its crown in a small hole, and goes down one that its box would not', () => {
  const { world, physics, holes, swallowedIn } = yard();
  const body = physics.createRigidBody(RigidBodyDesc.dynamic());
  physics.createCollider(ColliderDesc.cylinder(1.25, 0.2).setTranslation(0, 1.25, 0), body);
  physics.createCollider(ColliderDesc.ball(1).setTranslation(0, 3.5, 0), body);
  const id = holes.add(body, { hulls: holes.hullsOf(body) });
  const pit = world.hole.add([0.1, 0, 0], { radius: 0.8 });
  const phases = new Set();
  swallowedIn(600, () => phases.add(world.hole.getBodyState(id).phase));
  assert.deepEqual([...phases], ['tipping']);
  assert.ok(Math.abs(body.collider(1).translation().y - 0.6) < 0.05);
  world.hole.setRadius(pit, 1.3);
  assert.deepEqual(swallowedIn(180), [id]);
});

test('rays and a character controller on the storey below do not meet a hole', () => {
  const { world, physics, add, swallowedIn } = yard();
  const { body } = add([0, 0.6, 0], ColliderDesc.ball(0.6));
  world.hole.add([0, 0, 0], { radius: 0.55, tipsLarge: true, patience: 60 });
  const walker = physics.createCollider(ColliderDesc.capsule(0.3, 0.3).setTranslation(-3, -1.3, 0));
  const controller = physics.createCharacterController(0.01);
  swallowedIn(90, () => {
    const ray = new RAPIER.Ray({ x: -2, y: -1, z: 0 }, { x: 1, y: 0, z: 0 });
    assert.equal(physics.castRay(ray, 9, true), null);
    controller.computeColliderMovement(walker, { x: 6, y: 0, z: 0 });
    assert.equal(controller.computedMovement().x, 6);
  });
  // The pieces were there all the while, since they bear the ball.
  assert.ok(Math.abs(body.translation().y - Math.sqrt(0.6 ** 2 - 0.55 ** 2)) < 0.03);
});

test('a game that steps Rapier itself gets the same result', () => {
  const heights = [false, true].map((isOwnStep) => {
    const { world, physics, holes, add } = yard();
    const { body } = add([0.8, 0.25, 0], crate());
    world.hole.add([0, 0, 0]);
    const queue = new RAPIER.EventQueue(true);
    run(world, 30, () => {
      if (!isOwnStep) return void holes.step();
      holes.beforeStep();
      physics.step(queue, {
        filterContactPair: (...pair) => holes.filterContactPair(...pair),
        filterIntersectionPair: () => true,
      });
      holes.afterStep();
    });
    return body.translation().y;
  });
  assert.ok(heights[0] < 0 && heights[0] === heights[1]);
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

test('two peers with late inputs end a match with one hash', () => {
  const source = readFileSync(new URL('../examples/match.ts', import.meta.url), 'utf8');
  const input = ts.transpile(source, { module: 'esnext', target: 'es2022' });
  const options = { input, cwd: new URL('..', import.meta.url), encoding: 'utf8' };
  const printed = execFileSync(process.execPath, ['--input-type=module'], options);
  const peers = [...printed.matchAll(/(\d+) rollbacks, (\d+) and (\d+) swallowed, hash (\w+)/g)];
  assert.equal(peers.length, 2, printed);
  assert.equal(peers[0][4], peers[1][4], printed);
  for (const [, ...counts] of peers)
    assert.ok(
      counts.slice(0, 3).every((n) => n > 10),
      printed,
    );
});
