// The features of a changing level, used as a game would. The golden replay compares their numbers
// with C's; these check what only the package does: loans, keys, names and defaults.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as gw from 'groundwork-mechanics';
import { readBindings } from '../../../scripts/api/bindings.mjs';
import { EVENT_FIELDS } from '../../../scripts/api/hints.mjs';
import { wasm } from '../dist/runtime/memory.js';
import { flatWorld, FLOOR, ofType, run, WALL } from './support/levels.mjs';

await gw.init();
const TETRAHEDRON = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const shifted = (positions, x) => positions.map((value, i) => (i % 3 === 0 ? value + x : value));

/** Counts, from now on, how many objects of one kind the core has been told to destroy. */
function countDestroyed(context, cName) {
  const { mock } = context.mock.method(wasm, `${cName}_destroy`);
  return () => mock.callCount();
}

test('a tile that is disposed stays in memory until the space releases it', (context) => {
  const destroyed = countDestroyed(context, 'gw_level');
  const space = new gw.Space(null);
  const tile = new gw.Level({ positions: FLOOR });
  space.addTile(2n ** 64n - 1n, tile);
  tile.dispose();
  assert.throws(() => space.releaseShape(tile), gw.GroundworkError);
  assert.equal(space.raycast([0, 1, 0], [0, -1, 0]).distance, 1);
  space.removeTile(2n ** 64n - 1n);
  assert.equal(destroyed(), 0);
  space.releaseShape(tile);
  assert.equal(destroyed(), 1);
});

test('releasing a shape leaves it alone where it is the level too', (context) => {
  const destroyed = countDestroyed(context, 'gw_level');
  const level = new gw.Level({ positions: FLOOR });
  const world = new gw.World(level);
  world.space.removePart(world.space.addPart(level, [0, 5, 0]));
  world.space.releaseShape(level);
  level.dispose();
  assert.equal(destroyed(), 0);
  world.dispose();
  assert.equal(destroyed(), 1);
});

test('a navmesh under two keys is lent once, and a key is a number or a bigint', (context) => {
  const destroyed = countDestroyed(context, 'gw_navmesh');
  const { jump } = new gw.World(null);
  const navmesh = new gw.Navmesh({ positions: FLOOR });
  jump.addTile(1, navmesh);
  jump.addTile(2n, navmesh);
  navmesh.dispose();
  jump.removeTile(1n);
  assert.deepEqual([destroyed(), jump.nearest([0, 1, 0], 2).distance], [0, 1]);
  jump.removeTile(2);
  jump.releaseNavmesh(navmesh);
  assert.deepEqual([destroyed(), jump.nearest([0, 1, 0], 2)], [1, null]);
});

test('hulls that were given to the holes are the space’s to release', (context) => {
  const destroyed = countDestroyed(context, 'gw_hulls');
  const space = new gw.Space(new gw.Level({ positions: FLOOR }));
  const holes = new gw.HoleSystem(space);
  const hulls = new gw.Hulls(TETRAHEDRON, [4]);
  holes.addBodyHulls(hulls, [0, 0, 0]);
  hulls.dispose();
  holes.dispose();
  assert.equal(destroyed(), 0);
  space.releaseHulls(hulls);
  assert.equal(destroyed(), 1);
  const model = gw.Hulls.createFromModel({ positions: TETRAHEDRON, indices: [0, 1, 2, 1, 2, 3] });
  assert.ok(model instanceof gw.Hulls && Math.abs(model.getInfo().volume - 1 / 6) < 0.01);
});

test('a key or user data that is not 64 exact bits is refused', () => {
  const { space } = flatWorld();
  const thing = { kind: 'target', id: space.addTarget([0, 1, 0]) };
  for (const bad of [-1, 0.5, 2 ** 53, 2n ** 64n, -1n, '7', undefined]) {
    assert.throws(() => space.setThingUserData(thing, bad), { code: 'invalid', field: 'userData' });
  }
  space.setThingUserData(thing, 2n ** 63n + 1n);
  assert.equal(space.getThingUserData(thing), 2n ** 63n + 1n);
  assert.throws(() => space.getThingState({ ...thing, kind: 'prop' }), { field: 'thing.kind' });
});

test('a system that the world leaves out says so', () => {
  const world = new gw.World(null, { systems: gw.Systems.lightning });
  assert.deepEqual([world.fire.isLeftOut, world.lightning.isLeftOut], [true, false]);
  assert.throws(() => world.fire.ignite([0, 0, 0]), {
    message: 'systems leaves out the fire system',
  });
  world.lightning.bolt([0, 0, 0], [5, 0, 0]);
  assert.equal(ofType(run(world, 1), 'bolt').length, 1);
});

test('a cast goes by its mask, names what it hit, and may ignore one thing', () => {
  const { space } = flatWorld();
  const wall = new gw.Level({ positions: WALL });
  const [near, far] = [0, 2].map((x) => ({ kind: 'part', id: space.addPart(wall, [x, 0, 0]) }));
  space.setThingStops(near, gw.Stops.all & ~gw.Stops.bolts);
  const ray = { a: [0, 1, 0], b: [0, 1, 0], radius: 0 };
  assert.deepEqual(space.cast(ray, [9, 0, 0], gw.Stops.walkers).thing, near);
  assert.deepEqual(space.cast(ray, [9, 0, 0], gw.Stops.bolts).thing, far);
  assert.deepEqual(space.cast(ray, [9, 0, 0], gw.Stops.walkers, near).thing, far);
  assert.deepEqual(space.cast(ray, [1, 0, 0], gw.Stops.all), {
    hit: null,
    thing: { kind: 'none', id: 0 },
  });
});

test('a character is sent over a gap to a streamed tile, and its events name the goal', () => {
  const world = flatWorld();
  const width = 2 * Math.max(...FLOOR);
  const island = shifted(FLOOR, width + 3);
  world.space.addTile(1, new gw.Level({ positions: island }));
  world.jump.addTile(1, new gw.Navmesh({ positions: island }));
  const [start, goal] = [width / 2 - 2, width / 2 + 6].map((x) => ({ x, y: 0, z: 0 }));
  assert.equal(world.jump.findRoute(start, goal, { body: { radius: 0.4 } }).linkCount, 1);
  assert.equal(world.jump.findRoute(start, goal, { jumps: false }).outcome, 'nearest');
  assert.throws(() => world.jump.planBetween(start, goal, { bdoy: {} }), { field: 'bdoy' });
  const scout = world.jump.add(start);
  world.jump.go(scout, goal, { speed: 6 });
  const [arrived] = ofType(run(world, 300), 'arrived');
  assert.deepEqual([arrived.character, arrived.goal], [scout, goal]);
});

test('water puts a burning thing out, and carries a strike to whoever stands in it', () => {
  const world = flatWorld();
  const wader = { kind: 'target', id: world.space.addTarget([1.5, 0.2, 0]) };
  world.setFuel(wader, { trail: 0 });
  world.ignite(wader);
  run(world, 2);
  world.fire.pour([0.5, 0.5, 0], { liquid: 'water', radius: 2 });
  const [out] = ofType(run(world, 90), 'extinguished');
  assert.deepEqual([out.thing, out.by], [wader, 'water']);
  world.lightning.bolt([-0.5, 6, 0], [-0.5, 0, 0]);
  const hurt = ofType(run(world, 5), 'damage').map(({ target, cause }) => [target, cause]);
  assert.deepEqual(hurt, [[wader.id, 'current']]);
});

test('every type of event has names for its fields, and every name of a type is the API’s', () => {
  const api = readBindings();
  assert.deepEqual(Object.keys(EVENT_FIELDS).sort(), api.events.map(({ name }) => name).sort());
  const types = new Set([...api.enums, ...api.aliases].map(({ name }) => name));
  const named = Object.values(EVENT_FIELDS)
    .join(' ')
    .match(/gw_\w+/g);
  assert.deepEqual(
    named.filter((name) => !types.has(name)),
    [],
  );
});
