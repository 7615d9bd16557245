// Plays the built playground in Chromium, with real input and frames stepped by hand.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { init, resolveParams, tables } from 'groundwork';
import ts from 'typescript';
import { preview } from 'vite';
import { BUILD, PACKAGE, REPOSITORY } from '../tools/paths.mjs';
import { COLORS, launch, openPage, picture, SCREENSHOTS, share } from './support/browser.mjs';
import { glbOf } from './support/glb.mjs';
import { FLOOR, WALL } from './support/levels.mjs';

const server = await preview({
  configFile: join(PACKAGE, 'playground/vite.config.ts'),
  preview: { port: 0 },
});
const browser = await launch();
const { page, complaints } = await openPage(browser, `${server.resolvedUrls.local[0]}?paused`, {
  hasTouch: true,
  permissions: ['clipboard-read', 'clipboard-write'],
});
await page.waitForFunction(() => document.getElementById('message').textContent !== 'Loading…');
after(() => Promise.all([browser.close(), server.close()]));
afterEach(() => assert.deepEqual(complaints.splice(0), []));

const wait = (seconds) =>
  page.evaluate((ticks) => {
    for (let i = 0; i < ticks; i++) playground.advance(1 / 60);
  }, 60 * seconds);
const look = (name) => picture(page, name, () => playground.draw());
const tally = () => page.evaluate(() => playground.game.tally);
const hero = () => page.evaluate(() => playground.game.world.jump.getState(playground.game.hero));
const grassAt = (point) => page.evaluate((at) => playground.game.world.grass.sampleAt(at), point);

/** The pixel that shows a point of the level. */
const pixelOf = (point) =>
  page.evaluate((at) => {
    const { x, y } = playground.player.focus.clone().fromArray(at).project(playground.stage.camera);
    return [(innerWidth * (1 + x)) / 2, (innerHeight * (1 - y)) / 2];
  }, point);

async function hold(key, seconds) {
  await page.keyboard.down(key);
  await wait(seconds);
  await page.keyboard.up(key);
}

async function restartWith(toolKey) {
  await page.keyboard.press('r');
  await page.keyboard.press(toolKey);
  await wait(0.5);
}

/** Drops a file on the page, and returns the message that it ends with. */
async function drop(name, bytes) {
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
      );
      document.body.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    [name, Buffer.from(bytes).toString('base64')],
  );
  await page.waitForFunction(() => !document.getElementById('message').textContent.endsWith('…'));
  return page.textContent('#message');
}

let calm;
const gain = (image, color) => share(image, COLORS[color]) - share(calm, COLORS[color]);

test('it opens on the demo level, with grass, a figure and a hole', async () => {
  await wait(0.5);
  calm = await look('calm');
  assert.ok(share(calm, COLORS.grass) > 0.05);
  assert.ok(share(calm, COLORS.teal) > 0.001);
  assert.ok(share(calm, COLORS.rim) > 0.0001);
  assert.ok(share(calm, COLORS.flame) < 0.003);
});

test('a click throws fire, which burns the meadow', async () => {
  await page.mouse.click(...(await pixelOf([-3, 0, 3])));
  await wait(2.5);
  const { bottleBreak, flameLit } = await tally();
  assert.ok(bottleBreak === 1 && flameLit > 30);
  assert.ok((await grassAt([-4, 0, 5])).burnt > 0.5);
  assert.ok(gain(await look('fire'), 'flame') > 0.01);
});

test('lightning chains through the dummies', async () => {
  await restartWith('2');
  await page.mouse.click(...(await pixelOf([0.5, 0, 2.5])));
  await wait(0.3);
  assert.ok((await tally()).chainHit >= 3);
  assert.ok(gain(await look('lightning'), 'bolt') > 0.002);
});

test('the keys run and double jump', async () => {
  await restartWith('3');
  await hold('w', 0.5);
  assert.ok(Math.abs((await hero()).position.z - 8) < 0.2);
  for (const stage of [1, 2]) {
    await page.keyboard.press('Space');
    await wait(0.4);
    assert.equal((await hero()).stage, stage);
  }
  assert.ok((await hero()).position.y > 1.5);
  await look('jump');
  await wait(2);
  assert.equal((await tally()).land, 1);
});

test('the hole is steered into the yard, swallows and grows', async () => {
  await restartWith('4');
  await hold('d', 0.45);
  await wait(1);
  await page.mouse.click(...(await pixelOf([7.6, 0, 5.4])));
  await wait(1.75);
  assert.ok(gain(await look('hole'), 'rim') > 0.0001);
  await wait(3);
  assert.ok((await tally()).swallow >= 5);
  assert.ok(
    (await page.evaluate(() => playground.game.world.hole.getState(playground.game.hole).radius)) >
      1,
  );
});

test('wading leaves a trail, and F mows', async () => {
  await restartWith('5');
  await hold('a', 1.5);
  await page.keyboard.press('f');
  await wait(0.2);
  assert.ok((await grassAt([-6, 0, 11])).pressed > 0.3);
  assert.ok((await grassAt([-10.5, 0, 11])).cut > 0.9);
  assert.equal((await grassAt([-6, 0, 14])).pressed, 0);
  await look('grass');
});

test('the panel has every parameter, tunes the game, and refuses a bad value', async () => {
  await page.keyboard.press('t');
  for (const name of ['fire', 'bolt', 'chain', 'character', 'hole', 'grass']) {
    const shown = await page.$$eval(`#group-${name} .row`, (rows) =>
      rows.map((row) => row.dataset.param),
    );
    assert.deepEqual(
      [...new Set(shown)],
      tables[name].rows.map((row) => row.name),
    );
  }
  const holeRadius = () =>
    page.evaluate(() => playground.game.world.hole.getParams(playground.game.hole).radius);
  await page.click('#group-hole summary');
  await page.fill('#group-hole [data-param=radius] [type=range]', '500');
  const tuned = await holeRadius();
  assert.ok(tuned > 2 && tuned < 10);
  await page.fill('#group-hole [data-param=radius] [type=number]', '-1');
  await page.keyboard.press('Enter');
  assert.match(await page.textContent('#message'), /^radius is -1/);
  assert.equal(await holeRadius(), tuned);
  await page.fill('#group-hole [data-param=radius] [type=number]', '0.9');

  await page.click('#group-grass summary');
  await page.selectOption('#group-grass [data-param=style] select', 'sprite');
  await page.fill('#group-grass [data-param=density] [type=number]', '6');
  await page.keyboard.press('Enter');
  assert.ok(share(await look('sprites'), COLORS.grass) > 0.05);
  await page.selectOption('#group-grass [data-param=style] select', 'blade');
});

async function copyAs(format) {
  await page.click(`[data-format=${format}]`);
  await page.waitForFunction(
    async () => (await navigator.clipboard.readText()) === document.getElementById('copied').value,
  );
  return page.inputValue('#copied');
}

test('the settings copy as C that compiles, TypeScript that runs, and a scene', async (t) => {
  await page.click('#group-fire summary');
  await page.selectOption('#group-fire [data-param=pattern] select', 'spokes');
  await page.locator('#group-fire [data-param=wind] [type=range]').first().fill('700');

  const c = await copyAs('c');
  assert.match(c, /fire\.pattern = 1;[^]*fire\.wind = \(gw_vec3\)\{3\.2f, 0\.0f, 0\.0f\};/);
  execFileSync(
    'clang',
    ['-fsyntax-only', '-Werror', '-Wconversion', '-I', join(REPOSITORY, 'include'), '-xc', '-'],
    {
      input: `#include <groundwork/groundwork.h>\nvoid tune(void) {\n${c}}`,
    },
  );

  await init();
  const script = ts.transpile(await copyAs('typescript'), { module: ts.ModuleKind.ESNext });
  const { fire, grass } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  assert.deepEqual(
    [resolveParams(tables.fire, fire).pattern, resolveParams(tables.grass, grass).density],
    ['spokes', 6],
  );

  const scene = JSON.parse(await copyAs('scene'));
  assert.deepEqual(
    [scene.level, scene.fire.pattern, scene.fire.wind],
    ['demo.obj', 'spokes', [3.2, 0, 0]],
  );
  await page.screenshot({ path: join(SCREENSHOTS, 'panel.png') });
  await page.click('#tune');

  const [program, file] = [join(REPOSITORY, 'build/bin/groundwork'), join(BUILD, 'copied.json')];
  writeFileSync(file, JSON.stringify({ ...scene, level: '../../scenes/demo.obj', duration: 0.1 }));
  if (existsSync(program))
    assert.match(execFileSync(program, ['sim', file], { encoding: 'utf8' }), /"end"/);
  else t.diagnostic('the groundwork program is not built, so it was not given the scene');
});

test('a bad file gets a message, with its name as text, and the level stays', async () => {
  const before = await page.evaluate(() => String(playground.game.world.hash()));
  const cases = [
    ['<img src=x onerror=alert(1)>.glb', 'words', /not glTF/],
    ['empty.glb', '', /not glTF/],
    ['cut.glb', glbOf(FLOOR).subarray(0, -30), /cut short/],
    ['notes.txt', 'words', /not a GLB or an OBJ/],
    ['bare.glb', glbOf(FLOOR, (gltf) => delete gltf.nodes[0].mesh), /no triangles/],
    ['wall.glb', glbOf(WALL), /nowhere to stand/],
    ['centimetres.glb', glbOf(FLOOR.map((x) => 100 * x)), /not in metres/],
    [
      'split.glb',
      glbOf(FLOOR, (gltf) => (gltf.buffers[0].uri = 'floor.bin')),
      /needs the file floor.bin/,
    ],
  ];
  for (const [name, bytes, cause] of cases) {
    const message = await drop(name, bytes);
    assert.ok(message.startsWith(`${name} was not loaded: `), message);
    assert.match(message, cause);
    assert.equal(await page.locator('img').count(), 0);
  }
  assert.equal(await page.textContent('#level-name'), 'demo.obj');
  assert.equal(await page.evaluate(() => String(playground.game.world.hash())), before);
});

test('a phone plays by touch', async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  await restartWith('1');
  await page.evaluate(() => playground.draw());
  const fingers = await page.context().newCDPSession(page);
  const { x, y, width } = await page.locator('#stick').boundingBox();
  await fingers.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + width / 2, y: y + 5 }],
  });
  await wait(0.5);
  await fingers.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  assert.ok((await hero()).position.z < 9);
  await page.touchscreen.tap(...(await pixelOf([0, 0, -3])));
  await wait(1.6);
  await page.tap('#jump');
  await page.tap('[aria-label=Lightning]');
  await page.touchscreen.tap(...(await pixelOf([2, 0, 2])));
  await wait(0.3);
  const { flameLit, jump, bolt } = await tally();
  assert.ok(flameLit > 0 && jump === 1 && bolt > 0);
  await page.evaluate(() => playground.draw());
  await page.screenshot({ path: join(SCREENSHOTS, 'phone.png') });
  await page.setViewportSize({ width: 640, height: 400 });
});

async function playsOn(name, bytes) {
  assert.equal(await drop(name, bytes), '');
  assert.equal(await page.textContent('#level-name'), name);
  for (const key of ['1', 'f', '2', 'f', 'Space']) {
    await page.keyboard.press(key);
    await wait(key === 'f' ? 0.1 : 0.8);
  }
  await page.keyboard.press('f');
  await wait(0.1);
  const { flameLit, bolt, jump } = await tally();
  assert.ok(flameLit > 0 && bolt > 0 && jump === 1);
  const image = await look(name.replace(/\W/g, '_'));
  assert.ok(share(image, COLORS.flame) > 0.001);
}

test('the mechanics run on a dropped level', () =>
  playsOn('<b>yard.GLB', glbOf([...FLOOR, ...WALL])));

for (const path of ['zdm2.glb', 'bridges.glb', 'dungeon.obj'].map((name) =>
  join(REPOSITORY, '../shared/levels', name),
)) {
  const skip =
    (!existsSync(path) && 'it is absent') ||
    (!process.env.GW_TEST_FULL && 'GW_TEST_FULL is not set');
  test(`and on ${basename(path)}`, { skip }, () => playsOn(basename(path), readFileSync(path)));
}

test('every uniform and attribute that a shader reads is given', async () => {
  const missing = await page.evaluate(() => {
    const names = new Set();
    playground.stage.scene.traverse(({ material, geometry }) => {
      const program =
        material?.uniforms && playground.stage.renderer.properties.get(material).currentProgram;
      if (!program) return;
      for (const name in program.getUniforms().map)
        if (name.startsWith('u_') && !material.uniforms[name]) names.add(name);
      const isFilled = geometry.instanceCount !== 0 && geometry.drawRange.count > 0;
      for (const name in program.getAttributes())
        if (name.startsWith('a_') && isFilled && !geometry.attributes[name]) names.add(name);
    });
    return [...names];
  });
  assert.deepEqual(missing, []);
});

test('left to itself, it runs', async () => {
  await page.setViewportSize({ width: 320, height: 200 });
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => window.playground?.game.world.tick > 8);
});
