// Replays tests/golden/scenario.txt, whose hashes and snapshot the native build made.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, Level, Navmesh, tables, World } from 'groundwork-mechanics';
import { REPOSITORY } from '../tools/paths.mjs';

const folder = process.env.GW_GOLDEN ?? join(REPOSITORY, 'tests', 'golden');
const linesOf = (file) =>
  readFileSync(join(folder, file), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(' '));

const calls = linesOf('scenario.txt').map(([verb, ...numbers]) => [verb, numbers.map(Number)]);
const hashes = Object.fromEntries(
  linesOf('hash.txt').map(([name, hex]) => [name, BigInt(`0x${hex}`)]),
);
const snapshot = readFileSync(join(folder, 'world.snapshot'));
const rowsOf = (wanted) => calls.filter(([verb]) => verb === wanted).map(([, numbers]) => numbers);
const indexOf = (wanted) => calls.findIndex(([verb]) => verb === wanted);

await init();
const positionsOf = (verb) => rowsOf(verb).flatMap((row) => row.slice(-9));
const level = new Level({
  positions: positionsOf('triangle'),
  materials: rowsOf('triangle').map(([n]) => n),
});
const navmesh = new Navmesh({
  positions: positionsOf('nav'),
  areas: rowsOf('nav').map(([n]) => n),
});
const door = new Level({ positions: positionsOf('door') });
const patterns = tables.fire.rows.find(({ name }) => name === 'pattern').choices;

/** A world that has been set up, and what plays a run of the calls on it. */
function start() {
  const world = new World(level, { navmesh, seed: rowsOf('world')[0][0] });
  const { space, fire, lightning, jump, hole, grass } = world;
  const [parts, characters, targets, holes, bodies] = [[], [], [], [], []];
  const at = (numbers, first = 0) => numbers.slice(first, first + 3);
  const verbs = {
    wind: (n) => world.setRules({ wind: n }),
    stone: ([material]) => fire.setFlammability(material, 0),
    grass: (n) => grass.scatter({ min: at(n), max: at(n, 3) }, { density: n[6] }),
    part: (n) => parts.push(space.addPart(door, n)),
    character: (n) => characters.push(jump.add(at(n), { facing: at(n, 3) })),
    target: (n) => targets.push(space.addTarget(n)),
    hole: (n) => holes.push(hole.add(at(n), { radius: n[3] })),
    body: (n) => bodies.push(hole.addBody(at(n), { extent: [n[3], n[3], n[3]] })),
    ignite: (n) => fire.ignite(at(n), { pattern: patterns[n[3]], rings: n[4] }),
    throw: (n) => fire.throw(at(n), at(n, 3)),
    smoke: (n) => fire.smoke(at(n), n[3]),
    cut: (n) => grass.cut(at(n), n[3]),
    bolt: (n) => lightning.bolt(at(n), at(n, 3)),
    chain: (n) => lightning.chain(n),
    jump: ([i]) => jump.jump(characters[i]),
    walk: (n) => jump.setVelocity(characters[n[0]], at(n, 1)),
    steer: (n) => hole.setVelocity(holes[n[0]], at(n, 1)),
    place_target: (n) => space.setTargetPosition(targets[n[0]], at(n, 1)),
    place_body: (n) => hole.setBodyPose(bodies[n[0]], at(n, 1)),
    place_part: (n) => space.setPartPose(parts[n[0]], { position: at(n, 1), rotation: n.slice(4) }),
    run: ([ticks]) => Array.from({ length: ticks }, () => world.step()),
    snapshot: () => {},
  };
  const play = (from, to) =>
    calls.slice(from, to).forEach(([verb, numbers]) => verbs[verb](numbers));
  play(indexOf('world') + 1, indexOf('ignite'));
  return { world, play };
}

test('the scenario ends with the native hash, and so does a run from its own snapshot', () => {
  const { world, play } = start();
  play(indexOf('ignite'), indexOf('snapshot'));
  const saved = world.save();
  play(indexOf('snapshot'));
  assert.equal(world.hash(), hashes.world);
  world.restore(saved);
  assert.notEqual(world.hash(), hashes.world);
  play(indexOf('snapshot'));
  assert.equal(world.hash(), hashes.world);
});

test('a snapshot that the native build saved runs on to the native hash', () => {
  const { world, play } = start();
  world.restore(snapshot);
  play(indexOf('snapshot'));
  assert.equal(world.hash(), hashes.restored);
});
