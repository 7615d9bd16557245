// Seeded runs of a hole through a scatter of props on Rapier, judged by Rapier's own rays. A run with
// a fault is played again with no hole, and only a fault that shows there too is the engine's own.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import RAPIER from '@dimforge/rapier3d-compat';
import { Hulls, init, Level, World } from 'groundwork-mechanics';
import { RapierHoles } from 'groundwork-mechanics/rapier';
import { Box3, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { quad } from './support/levels.mjs';

await Promise.all([init(), RAPIER.init()]);

const RUNS = process.env.GW_TEST_FULL ? 100 : 3;
const FASTEST_RISE = 2 + 0.1; // The default `maxRise`, and a margin.
const DEEPEST_REST = 0.05;
const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const LEVELS = process.env.GW_LEVELS ?? `${ROOT}/../shared/levels`;

/** The corners of a model's triangles, about the middle of its plan. */
async function load(path) {
  const bytes = readFileSync(path);
  const untextured = new GLTFLoader().register(() => ({
    name: 'untextured',
    loadTexture: async () => null,
  }));
  const model = path.endsWith('.obj')
    ? new OBJLoader().parse(bytes.toString())
    : (await untextured.parseAsync(new Uint8Array(bytes).buffer, '')).scene;
  const middle = new Box3().setFromObject(model).getCenter(new Vector3());
  const corners = [];
  model.traverse(({ geometry, matrixWorld }) => {
    if (!geometry) return;
    const flat = geometry.index ? geometry.toNonIndexed() : geometry;
    corners.push(
      ...flat.applyMatrix4(matrixWorld).translate(-middle.x, 0, -middle.z).attributes.position
        .array,
    );
  });
  return new Float32Array(corners);
}

const files = [
  ...['maple', 'pine', 'car_red', 'lamp_post', 'bench', 'house_blue', 'parasol'].map(
    (name) => `${ROOT}/scenes/models/${name}.obj`,
  ),
  ...['building-small-a', 'building-garage', 'grass-trees-tall', 'road-straight-lightposts']
    .map((name) => `${LEVELS}/city/${name}.glb`)
    .filter(existsSync),
];
const models = (await Promise.all(files.map(load))).map((positions) =>
  Hulls.createFromModel({ positions }),
);

const cornersOf = (hulls) =>
  Array.from({ length: hulls.getInfo().hullCount }, (_, i) => hulls.getPoints(i));

function scaled(hulls, size) {
  const { min, max } = hulls.getInfo().bounds;
  const scale = size / new Vector3().copy(max).distanceTo(min);
  const corners = cornersOf(hulls);
  return new Hulls(
    corners.flat().map((point) => new Vector3().copy(point).multiplyScalar(scale)),
    corners.map(({ length }) => length),
  );
}

class Run {
  props = [];

  constructor(ground, seed, hasHole) {
    let state = 7919 * seed + 12345;
    this.random = (low, high) =>
      low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
    this.world = new World(ground.level);
    this.physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    const indices = new Uint32Array(ground.corners.length / 3).map((_, i) => i);
    this.ground = this.physics.createCollider(RAPIER.ColliderDesc.trimesh(ground.corners, indices));
    this.host = new RapierHoles(this.physics, this.world.hole);
    const site = { x: this.random(-15, 15), z: this.random(-15, 15) };
    const radius = this.random(0.6, 1.6);
    for (let i = 0; i < 8; i++) this.#scatter(site, radius, i);
    this.run(120);
    if (hasHole) {
      const params = {
        radius,
        growth: (seed % 2) / 2,
        suction: seed % 5 === 3 ? 20 : 0,
        tipsLarge: seed % 7 === 5,
      };
      this.hole = this.world.hole.add([site.x, this.heightAt(site), site.z], params);
      for (let leg = 0; leg < 5; leg++) this.#hunt(radius);
      this.world.hole.setVelocity(this.hole, [0, 0, 0]);
    }
    for (
      let waits = 0;
      waits < 40 && (waits < 3 || this.props.some(({ speed }) => speed > 0.02));
      waits++
    )
      this.run(60);
  }

  heightAt({ x, z }) {
    return (
      100 - this.ground.castRay(new RAPIER.Ray({ x, y: 100, z }, { x: 0, y: -1, z: 0 }), 200, false)
    );
  }

  /** Every third prop is one of Rapier's own shapes. */
  #scatter(site, radius, index) {
    const [turn, out] = [(index * Math.PI) / 4, radius * (index % 2 ? 4.6 : 2.9)];
    const [x, z] = [site.x + out * Math.cos(turn), site.z + out * Math.sin(turn)];
    const body = this.physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setAngularDamping(3));
    const size = radius * this.random(0.7, 3.2);
    const { cuboid, cylinder, cone } = RAPIER.ColliderDesc;
    const own = [
      cuboid(size / 2.5, size / 6, size / 5),
      cylinder(size / 3, size / 5),
      cone(size / 3, size / 4),
    ][index / 3];
    const model = own ? undefined : scaled(models[Math.floor(this.random(0, models.length))], size);
    for (const collider of own ? [own] : this.host.collidersOf(model))
      this.physics.createCollider(collider.setFriction(0.9), body);
    const hulls = model ?? this.host.hullsOf(body);
    const prop = {
      body,
      hulls,
      points: cornersOf(hulls).flat(),
      rise: 0,
      thrown: 0,
      cut: 0,
      nearUntil: 0,
    };
    body.setRotation(
      new Quaternion().setFromAxisAngle({ x: 0, y: 1, z: 0 }, this.random(0, 6)),
      true,
    );
    body.setTranslation({ x, y: 0, z }, true);
    body.setTranslation(
      { x, y: 0.01 + Math.max(...this.surfaceOf(prop).map((p) => this.heightAt(p) - p.y)), z },
      true,
    );
    this.props.push({ ...prop, id: this.host.add(body, { hulls }), center: this.centerOf(prop) });
  }

  #hunt(radius) {
    const { center } = this.props[Math.floor(this.random(0, 8))];
    const way = center.clone().sub(this.world.hole.getState(this.hole).position).setY(0);
    way.add({ x: this.random(-radius, radius), y: 0, z: this.random(-radius, radius) });
    const speed = 0.5 * Math.exp(this.random(0, 3));
    const seconds = Math.min(way.length() / speed + this.random(0, 0.5), 3);
    this.world.hole.setVelocity(this.hole, way.setLength(speed));
    this.run(Math.round(60 * seconds));
  }

  surfaceOf({ body, points }) {
    const [rotation, translation] = [body.rotation(), body.translation()];
    return points.map((point) =>
      new Vector3().copy(point).applyQuaternion(rotation).add(translation),
    );
  }

  centerOf({ body, hulls }) {
    return this.surfaceOf({ body, points: [hulls.getInfo().center] })[0];
  }

  /** How far a prop is in the ground, from above or from the side of the shaft. Negative in the air. */
  depthOf(prop) {
    const [hole] = this.world.hole.drawCutouts(1);
    return Math.max(
      ...this.surfaceOf(prop).map((point) => {
        const distance = point.distanceTo(this.ground.projectPoint(point, false).point);
        if (point.y > this.heightAt(point)) return -distance;
        if (!hole) return distance;
        const { x, y, z } = point.clone().sub(hole.position);
        const aboveBottom = y - x * hole.slopeX - z * hole.slopeZ + hole.depth;
        return Math.max(Math.min(distance, Math.hypot(x, z) - 1.02 * hole.radius, aboveBottom), 0);
      }),
    );
  }

  /** Rises are measured from positions, and count when they grow near a hole or just after. */
  run(ticks) {
    for (let i = 0; i < ticks; i++) {
      this.world.step();
      const swallowed = this.host.step();
      for (const prop of this.props.filter(({ isSwallowed }) => !isSwallowed)) {
        if (swallowed.includes(prop.body)) {
          Object.assign(prop, { isSwallowed: true, speed: 0 });
          continue;
        }
        const [center, { phase }] = [this.centerOf(prop), this.world.hole.getBodyState(prop.id)];
        const rise = 60 * (center.y - prop.center.y);
        if (phase !== 'clear') prop.nearUntil = this.world.tick + 60;
        if (this.world.tick < prop.nearUntil && rise > prop.rise + 0.03)
          prop.thrown = Math.max(prop.thrown, rise);
        if (phase !== 'clear' && phase !== 'atRim')
          prop.cut = Math.max(prop.cut, this.depthOf(prop));
        Object.assign(prop, { speed: 60 * center.distanceTo(prop.center), center, rise });
      }
    }
  }

  faultOf(index, deepestCut) {
    const prop = this.props[index];
    if (prop.thrown > FASTEST_RISE) return ['was thrown up', prop.thrown];
    if (prop.cut > deepestCut) return ['cut solid ground', prop.cut];
    if (prop.isSwallowed) return undefined;
    const depth = this.depthOf(prop);
    const leans = this.props.some(
      (other) => other !== prop && !other.isSwallowed && other.center.distanceTo(prop.center) < 4,
    );
    if (depth > DEEPEST_REST) return ['lies in the ground', depth];
    if (depth < -0.3 && !leans) return ['is off the ground', -depth];
    return prop.speed > 0.1 ? ['still moves', prop.speed] : undefined;
  }

  dispose() {
    for (const each of [this.host, this.world, ...this.props.map(({ hulls }) => hulls)])
      each.dispose();
    this.physics.free();
  }
}

function playSeeds(t, corners, deepestCut) {
  const ground = { corners, level: new Level({ positions: corners }) };
  const total = { swallowed: 0, resting: 0, lostWithNoHole: 0, fastestRise: 0, deepestCut: 0 };
  const faults = [];
  for (let seed = 0; seed < RUNS; seed++) {
    const run = new Run(ground, seed, true);
    for (const [index, prop] of run.props.entries()) {
      const [fault, amount] = run.faultOf(index, deepestCut) ?? [];
      if (fault) {
        const control = new Run(ground, seed, false);
        if (control.faultOf(index, deepestCut)?.[0] === fault) total.lostWithNoHole++;
        else faults.push(`seed ${seed}: prop ${index} ${fault}: ${amount.toFixed(3)}`);
        control.dispose();
        continue;
      }
      total[prop.isSwallowed ? 'swallowed' : 'resting']++;
      total.fastestRise = Math.max(total.fastestRise, prop.thrown);
      total.deepestCut = Math.max(total.deepestCut, prop.cut);
    }
    run.dispose();
  }
  t.diagnostic(`${RUNS} runs: ${JSON.stringify(total)}`);
  assert.deepEqual(faults, []);
  assert.ok(2 * total.swallowed > RUNS && total.resting > RUNS);
}

test('on flat ground every prop is swallowed or comes to rest', (t) => {
  playSeeds(t, new Float32Array(quad([-60, 0, -60], [120, 0, 0], [0, 0, 120])), 0.2);
});

const HILLS = `${LEVELS}/undulating.obj`;
test('and on hills', { skip: !existsSync(HILLS) && `${HILLS} is not there` }, async (t) => {
  playSeeds(t, await load(HILLS), 0.45);
});
