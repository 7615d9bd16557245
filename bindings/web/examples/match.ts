// Two peers play a match of holes, props and all. Each learns the other's input some ticks late, so
// it guesses, and rolls both worlds back when it guessed wrong. They end with one hash.
import type * as Rapier from '@dimforge/rapier3d-compat';
import DETERMINISTIC from '@dimforge/rapier3d-deterministic-compat';
import { Hulls, init, Level, rulePreset, World, type HoleId } from 'groundwork-mechanics';
import { RapierHost, type RapierHostState } from 'groundwork-mechanics/rapier/host';

// This build gives the same bits on every machine. TypeScript takes its classes for other ones.
const RAPIER = DETERMINISTIC as unknown as typeof Rapier;
await Promise.all([init(), RAPIER.init()]);

const TICKS = 900;
const LATEST = 9; // The most ticks that an input is late.
const GROUND = new Float32Array([
  -12, 0, -12, -12, 0, 12, 12, 0, 12, -12, 0, -12, 12, 0, 12, 12, 0, -12,
]);
const level = new Level({ positions: GROUND });

const box = (half: number, low: number, high: number) =>
  [low, high].flatMap((y) => [-half, half].flatMap((x) => [-half, half].map((z) => ({ x, y, z }))));
const tree = new Hulls([...box(0.12, 0, 1), ...box(0.7, 1, 2)], [8, 8]);
const crate = new Hulls(box(0.25, 0, 0.5), [8]);

/** A stick, as it goes over the wire: two whole numbers. */
type Input = readonly [number, number];

class Peer {
  readonly world = new World(level);
  physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  readonly host = new RapierHost(RAPIER, this.physics, this.world.hole);
  readonly holes: HoleId[];
  /** By player and tick: the inputs that have arrived, which they do in order. */
  readonly inputs: Input[][] = [[], []];
  readonly saved = new Map<number, { physics: Uint8Array; host: RapierHostState }>();
  rollbacks = 0;

  constructor() {
    this.world.setRules(rulePreset('dynamic'));
    const match = {
      radius: 0.7,
      growth: 0.3,
      maxRadius: 4,
      suction: 8,
      swallowRatio: 1.1,
      swallowOverhang: 0.4,
      respawnTime: 2,
    };
    this.holes = [-9, 9].map((x) => this.world.hole.add([x, 0, 0], match));
    this.physics.createCollider(
      RAPIER.ColliderDesc.trimesh(GROUND, new Uint32Array([0, 1, 2, 3, 4, 5])),
    );
    for (let i = 0; i < 64; i++) {
      const place = RAPIER.RigidBodyDesc.dynamic().setTranslation(
        2 * (i % 8) - 7,
        0,
        2 * (i >> 3) - 7,
      );
      const body = this.physics.createRigidBody(place);
      const hulls = i % 5 === 0 ? tree : crate;
      for (const collider of this.host.collidersOf(hulls))
        this.physics.createCollider(collider, body);
      this.host.add(body, { hulls });
    }
  }

  step(): void {
    const { tick } = this.world;
    this.world.checkpoint(LATEST + 1);
    this.saved.set(tick, { physics: this.physics.takeSnapshot(), host: this.host.save() });
    this.saved.delete(tick - LATEST - 1);
    for (const [player, hole] of this.holes.entries()) {
      const [x, z] = this.#inputOf(player, tick);
      this.world.hole.setVelocity(hole, [x, 0, z]);
    }
    this.world.step();
    this.host.step();
  }

  receive(player: number, input: Input): void {
    const known = this.inputs[player] ?? [];
    const [tick, now] = [known.length, this.world.tick];
    const guess = this.#inputOf(player, tick);
    known.push(input);
    const saved = this.saved.get(tick);
    if (tick >= now || !saved || (guess[0] === input[0] && guess[1] === input[1])) return;
    this.world.rewind(tick);
    this.physics.free();
    this.physics = RAPIER.World.restoreSnapshot(saved.physics);
    this.host.restore(this.physics, saved.host);
    while (this.world.tick < now) this.step();
    this.rollbacks++;
  }

  /** An input that has not arrived is guessed to be as the last that did. */
  #inputOf(player: number, tick: number): Input {
    const known = this.inputs[player] ?? [];
    return known[tick] ?? known.at(-1) ?? [0, 0];
  }

  /** Its player heads for the best meal, as this peer sees the match just now. */
  play(player: number): Input {
    const hole = this.holes[player];
    if (hole === undefined || this.world.tick % 10 !== 0)
      return this.#inputOf(player, this.world.tick);
    const { position, radius } = this.world.hole.getState(hole);
    const [meal] = this.world.hole.findMeals(hole, radius + 5, 1);
    const { x, z } = meal?.position ?? { x: 0, z: 0 };
    const stick = (way: number) => Math.max(-4, Math.min(4, Math.round(3 * way)));
    return [stick(x - position.x), stick(z - position.z)];
  }
}

const peers = [new Peer(), new Peer()];
const wire: { due: number; player: number; input: Input }[] = [];

function deliver(now: number): void {
  while (wire[0] && wire[0].due <= now) {
    const { player, input } = wire[0];
    wire.shift();
    peers[1 - player]?.receive(player, input);
  }
}

for (let tick = 0; tick < TICKS; tick++) {
  for (const [player, peer] of peers.entries()) {
    const input = peer.play(player);
    peer.receive(player, input);
    wire.push({ due: tick + 1 + ((tick * 7 + player) % LATEST), player, input });
  }
  deliver(tick);
  for (const peer of peers) peer.step();
}
deliver(Infinity);

// The world's hash holds the pose of every prop.
for (const { world, holes, rollbacks } of peers) {
  const swallowed = holes.map((hole) => world.hole.getState(hole).swallowed).join(' and ');
  console.log(
    `${String(rollbacks)} rollbacks, ${swallowed} swallowed, hash ${world.hash().toString(16)}`,
  );
}
