// What the three.js effects put on the screen. GW_THREE names the folder of another three.js to try.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { createServer } from 'vite';
import { DIST, PACKAGE } from '../tools/paths.mjs';
import { COLORS, launch, openPage, picture, share } from './support/browser.mjs';

const THREE = process.env.GW_THREE ?? join(PACKAGE, 'node_modules/three');
const [WIDTH, HEIGHT] = [640, 360];

/** Runs in the page: a yard with a puddle, oil, a wooden wall, a crate, and grass on a lift. */
function buildYard(THREE, core, effects, width, height) {
  const { Level, GrassLayout, World, rulePreset } = core;
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(45, width / height, 0.1, 100);
  camera.position.set(0, 5, 9);
  camera.lookAt(0, 0.5, 0);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x6f8fb8);
  const sun = new THREE.DirectionalLight(0xfff0dd, 2.5);
  sun.position.set(-4, 8, 5);
  sun.castShadow = true;
  const sky = new THREE.HemisphereLight(0x9fc0ff, 0x665544, 1);

  const block = (size, position, color) => {
    const material = new THREE.MeshStandardMaterial({ color });
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
    mesh.position.set(...position);
    return Object.assign(mesh, { castShadow: true, receiveShadow: true });
  };
  const wall = block([3, 2, 0.2], [0, 1, -3], 0xa5703a);
  const ground = new THREE.Group().add(block([16, 1, 10], [0, -0.5, 0], 0xb0a08a), wall);
  const level = effects.levelFromObject(ground, { material: (_, mesh) => Number(mesh === wall) });
  const world = new World(level);
  world.setRules(rulePreset('dynamic'));
  world.fire.setMaterial(1, { fuel: 2 });

  const crate = block([1, 1, 1], [3.5, 0.5, -1.5], 0xc08a4a);
  const twin = Object.assign(block([1, 1, 1], [5.2, 0.5, -1.5], 0), { material: crate.material });
  const thing = { kind: 'body', id: world.space.addBody({ position: crate.position }) };
  world.setFuel(thing, { duration: 2 });
  const slab = block([2, 0.2, 2], [0, -0.1, 0], 0x554433);
  const shape = new Level(effects.trianglesOf(slab));
  const lift = world.space.addPart(shape, { position: [0, 9, 0] });
  world.grass.addToPart(lift, GrassLayout.createForPart(shape, { edgeFade: 0 }));

  const fire = new effects.FireMesh(world);
  fire.showBurning(crate, thing);
  scene.add(sun, sky, ground, crate, twin, fire, new effects.BoltMesh(world));
  scene.add(new effects.GrassMesh(world));
  return {
    ...{ THREE, core, effects, renderer, world, scene, camera, sun, sky, thing, lift },
    run: (seconds) => Array.from({ length: 60 * seconds }, () => world.step()).length,
    draw: () => renderer.render(scene, camera),
    pixelOf: (at) => new THREE.Vector3(...at).project(camera).toArray(),
  };
}

const root = mkdtempSync(join(tmpdir(), 'groundwork-three-'));
writeFileSync(
  join(root, 'index.html'),
  `<link rel="icon" href="data:,"><script type="module">
  import * as THREE from 'three';
  import * as core from 'core';
  import * as effects from 'effects';
  await core.init();
  window.yard = (${buildYard})(THREE, core, effects, ${WIDTH}, ${HEIGHT});
  </script>`,
);
const server = await createServer({
  root,
  configFile: false,
  logLevel: 'error',
  optimizeDeps: { noDiscovery: true },
  resolve: {
    alias: {
      three: join(THREE, 'build/three.module.js'),
      core: join(DIST, 'index.inline.js'),
      effects: join(DIST, 'three/index.js'),
    },
  },
  server: { host: '127.0.0.1', port: 0, fs: { allow: [root, PACKAGE, THREE], strict: false } },
});
await server.listen();
const browser = await launch();
const { page, complaints } = await openPage(browser, server.resolvedUrls.local[0]);
await page.waitForFunction('window.yard');
after(async () => {
  await browser.close();
  await server.close();
  rmSync(root, { recursive: true });
});

/** Does something in the page, and gives ways to judge the picture within 12 pixels of a point. */
async function shot(name, script) {
  await page.evaluate(`{ const { world, run } = yard; ${script}; }`);
  const image = await picture(page, `three-${name}`, () => window.yard.draw());
  assert.deepEqual(complaints, []);
  const near = async (point, passes) => {
    const [x, y] = await page.evaluate(`yard.pixelOf([${point}])`);
    const gap = (i) =>
      Math.hypot(((i / 4) % WIDTH) - (WIDTH * (1 + x)) / 2, i / 4 / WIDTH - (HEIGHT * (1 - y)) / 2);
    const all = share(image, (r, g, b, i) => gap(i) < 12);
    return share(image, (r, g, b, i) => gap(i) < 12 && passes(r, g, b)) / all;
  };
  return { image, near };
}

const dark = (r, g, b) => r + g + b < 190;
const bluish = (r, g, b) => b > r;
const glowing = (r, g, b) => r > 80 && r > 2.5 * g && r > 2.5 * b;
const [PUDDLE, OIL, WALL, CRATE, TWIN] = [
  [-4, 0, 1],
  [0, 0, 1.5],
  [0, 1, -2.9],
  [3.5, 0.5, -1],
  [5.2, 0.5, -1],
];

test('oil is dark and water mirrors the sky, and each lies only where it was poured', async () => {
  const bare = await shot('bare', '');
  for (const spot of [PUDDLE, OIL]) assert.equal(await bare.near(spot, dark), 0);
  assert.equal(await bare.near(PUDDLE, bluish), 0);
  const { near } = await shot(
    'liquids',
    `world.fire.pour([${PUDDLE}], { liquid: 'water', radius: 1.8 });
    world.fire.pour([${OIL}], { liquid: 'oil', radius: 1.4 });
    run(1);`,
  );
  assert.ok((await near(PUDDLE, bluish)) > 0.9);
  assert.ok((await near(OIL, dark)) > 0.7);
  assert.equal(await near([3, 0, 2], (...color) => dark(...color) || bluish(...color)), 0);
});

test('arcs play over a puddle that is struck', async () => {
  const { image } = await shot(
    'arcs',
    `world.lightning.bolt([-4, 5, 1], [${PUDDLE}], { duration: 0.05 }); run(0.4);`,
  );
  assert.ok(share(image, COLORS.bolt) > 0.0003);
});

test('a wall and a crate burn, glow and cool, and a crate of the same material does not', async () => {
  const burning = await shot(
    'burning',
    'world.fire.ignite({ position: [0, 0, -2.6] }, { rings: 1, duration: 1 }); world.ignite(yard.thing); run(1.5);',
  );
  assert.ok((await burning.near([3.5, 1.3, -1.5], COLORS.flame)) > 0.1);
  const hot = await shot('glowing', 'while (world.fire.drawFlames().length) run(0.1);');
  assert.ok(share(hot.image, glowing) > 0.0005);
  const cold = await shot('cold', 'run(15);');
  assert.equal(share(cold.image, glowing), 0);
  for (const spot of [WALL, CRATE]) assert.ok((await cold.near(spot, dark)) > 0.8);
  assert.equal(await cold.near(TWIN, dark), 0);
});

test('water on burning oil steams, and smoke lingers', async () => {
  const pale = (r, g, b) => Math.min(r, g, b) > 130 && b > 0.95 * r;
  const steam = await shot(
    'steam',
    `world.fire.ignite({ position: [${OIL}] }, { rings: 1 }); run(1);
    world.fire.pour([${OIL}], { liquid: 'water', radius: 2 }); run(0.7);`,
  );
  assert.ok((await steam.near([0, 0.8, 1.5], pale)) > 0.3);
  const cloud = await shot('cloud', 'run(5); world.fire.smokeCloud([3.5, 1, 0], 2, 3); run(2);');
  assert.ok((await cloud.near(CRATE, dark)) < 0.1);
  const clear = await shot('clear', 'run(4);');
  assert.ok((await clear.near(CRATE, dark)) > 0.8);
});

const LIFT = [4, 0.8, 2];

test('grass is drawn where its part has gone', async () => {
  const { near } = await shot(
    'lift',
    'world.space.setPartPose(yard.lift, { position: [4, 0.5, 2] }); run(0.1);',
  );
  assert.ok((await near(LIFT, COLORS.grass)) > 0.4);
});

const SUN_LIGHT = join(THREE, 'examples/jsm/lights/SunLight.js');

test('a SunLight alone lights grass, and shades it', { skip: !existsSync(SUN_LIGHT) }, async () => {
  await page.evaluate(`import('/@fs${SUN_LIGHT}').then(({ SunLight }) => {
    const sun = Object.assign(new SunLight(0xffffff, 4), { castShadow: true });
    sun.position.set(0, 9, 0.5);
    yard.scene.remove(yard.sun, yard.sky).add(sun);
  })`);
  const lit = await shot('sunlight', '');
  assert.ok((await lit.near(LIFT, COLORS.grass)) > 0.3);
  const shaded = await shot(
    'sunshade',
    `const roof = new yard.THREE.Mesh(new yard.THREE.BoxGeometry(5, 0.1, 5));
    roof.position.set(4, 7, 2);
    yard.scene.add(Object.assign(roof, { castShadow: true }));`,
  );
  assert.equal(await shaded.near(LIFT, COLORS.grass), 0);
});

test('a shaft and the storey below it are kept apart', async () => {
  const magenta = (r, g, b) => r > 60 && b > 60 && g < r / 2;
  await page.evaluate(`{
    const { THREE, core, effects, scene } = yard;
    const floor = new THREE.Mesh(new THREE.BoxGeometry(30, 0.1, 30).translate(0, -0.05, 0));
    const world = new core.World(effects.levelFromObject(floor));
    world.hole.add([0, 0, 0], { radius: 2, depth: 6 });
    const holes = new effects.HoleMesh(world);
    const paint = new THREE.MeshBasicMaterial({ color: 0xff00ff });
    const crate = (x, y) => {
      const mesh = new THREE.Mesh(new THREE.BoxGeometry(), paint);
      mesh.position.set(x, y, 0);
      const id = world.hole.addBody({ position: mesh.position });
      return { id, mesh: holes.showSinking(mesh, { kind: 'body', id }) };
    };
    const [falling, below] = [crate(-0.9, 0), crate(0.9, -1.5)];
    world.step();
    falling.mesh.position.y = -1.5;
    world.hole.setBodyPose(falling.id, { position: falling.mesh.position });
    world.step();
    scene.clear().add(holes, holes.cutOut(floor), falling.mesh, below.mesh);
  }`);
  for (const eye of [
    [0, 8, 1],
    [0, -1.5, 8],
  ]) {
    const isAbove = eye[1] > 0;
    const { near } = await shot(
      isAbove ? 'shaft' : 'storey',
      `yard.camera.position.set(${eye}); yard.camera.lookAt(0, -1.5, 0)`,
    );
    assert.equal(await near([-0.9, -1.5, 0], magenta), Number(isAbove));
    assert.equal(await near([0.9, -1.5, 0], magenta), Number(!isAbove));
  }
  // Its position is far to the side of its line of sight through the opening.
  const { image } = await shot(
    'shaft-orthographic',
    `const flat = new yard.THREE.OrthographicCamera(-16, 0, 4.5, -4.5);
    flat.position.set(8, 1, 0);
    flat.lookAt(8, -1, 0);
    yard.draw = () => yard.renderer.render(yard.scene, flat)`,
  );
  assert.ok(Math.abs(share(image, magenta) * 16 * 9 - 1) < 0.1, 'one crate shows');
});

test('a WebGPURenderer is refused in our own words', async () => {
  const message = await page.evaluate(`(async () => {
    const { WebGPURenderer } = await import('/@fs${THREE}/build/three.webgpu.js');
    const renderer = new WebGPURenderer({ forceWebGL: true });
    await renderer.init();
    try {
      renderer.render(new yard.THREE.Scene().add(new yard.effects.FireMesh(yard.world)), yard.camera);
    } catch (error) {
      return error.message;
    }
  })()`);
  assert.match(message, /is a WebGPURenderer.*use a WebGLRenderer/);
});
