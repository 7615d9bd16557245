// Plays the playground's scenes by mouse and keyboard, and holds each hint to what happens.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COLORS, share } from './support/browser.mjs';
import { openPlayground } from './playground/page.mjs';

const {
  url,
  page,
  settled,
  wait,
  clickAt,
  pixelOf,
  tally,
  placeOf,
  look,
  hold,
  stand,
  restartWith,
  drop,
} = await openPlayground();

const hero = () =>
  page.evaluate(() => playground.game.world.jump.getState(playground.game.hero.id));
const grassAt = (point) => page.evaluate((at) => playground.game.world.grass.sampleAt(at), point);
const groundAt = (point) =>
  page.evaluate((at) => playground.game.world.fire.sampleSurface(at, 0.5), point);

/** What a click on a point of the level is taken to mean. */
const aimAt = async (point) =>
  page.evaluate(
    ([x, y]) => {
      const { position, thing } = playground.player.aimAt({
        x: (2 * x) / innerWidth - 1,
        y: 1 - (2 * y) / innerHeight,
      });
      return { position: position.toArray(), name: thing?.name };
    },
    await pixelOf(point),
  );

let calm;
const gain = (image, color) => share(image, COLORS[color]) - share(calm, COLORS[color]);

test('it opens on the demo scene, with grass, a figure, a hole and signs', async () => {
  await wait(0.5);
  calm = await look('calm');
  assert.ok(share(calm, COLORS.grass) > 0.05);
  assert.ok(share(calm, COLORS.teal) > 0.0005);
  assert.ok(share(calm, COLORS.rim) > 0.0001);
  assert.ok(share(calm, COLORS.flame) < 0.003);
  const signs = await page.locator('#signs span:visible').allTextContents();
  assert.deepEqual(signs.sort(), [
    'Ride this',
    'Strike the water',
    'Strike to break',
    'This burns',
  ]);
});

test('a click throws fire, which burns the meadow', async () => {
  await clickAt([-4, 0, 5]);
  await wait(2.5);
  const { bottleBreak, flameLit } = await tally();
  assert.ok(bottleBreak === 1 && flameLit > 30);
  assert.ok((await grassAt([-4, 0, 5])).burnt > 0.5);
  assert.ok(gain(await look('fire'), 'flame') > 0.01);
});

test('a click on a dummy’s head chains through the dummies, and one on the puddle makes it live', async () => {
  await restartWith('2');
  assert.equal((await aimAt([-1.6, 1.78, 1.5])).name, 'dummy');
  await clickAt([-1.6, 1.78, 1.5]);
  await wait(0.3);
  assert.ok((await tally()).chainHit >= 2);
  assert.ok(gain(await look('lightning'), 'bolt') > 0.002);
  await restartWith('2');
  await stand([1, 0, 8]);
  await clickAt([0.2, 0, 0.8]);
  await wait(0.3);
  assert.equal((await tally()).current, 1);
});

test('the keys run and double jump', async () => {
  await restartWith('3');
  await stand([0, 0, 9]);
  await hold('w', 0.5);
  assert.ok(Math.abs((await hero()).position.z - 6) < 0.2);
  for (const stage of [1, 2]) {
    await page.keyboard.press('Space');
    await wait(0.4);
    assert.equal((await hero()).stage, stage);
  }
  assert.ok((await hero()).position.y > 1.5);
  await wait(2);
  assert.equal((await tally()).land, 1);
});

test('the hole swallows and grows, and the figure falls into it and comes back', async () => {
  await restartWith('4');
  for (const place of [
    [6, 0, 5.5],
    [7.2, 0, 6.4],
    [5.2, 0, 4.2],
  ]) {
    await clickAt(place);
    await wait(1.4);
  }
  assert.ok((await tally()).swallow >= 2);
  assert.ok(
    (await page.evaluate(
      () => playground.game.world.hole.getState(playground.game.hole.id).radius,
    )) > 0.9,
  );
  await restartWith('1');
  await stand([5.4, 0, 10.5]);
  await hold('w', 0.42);
  await wait(1.2);
  assert.equal((await tally()).swallowCharacter, 1);
  await wait(1.6);
  assert.deepEqual((await placeOf('hero')).map(Math.round), [0, 0, 9]);
});

test('wading leaves a trail, and a mown strip stops a grass fire', async () => {
  await restartWith('5');
  await stand([-3, 0, 9]);
  await hold('a', 1);
  assert.ok((await grassAt([-6, 0, 9])).pressed > 0.3);
  await page.keyboard.press('f');
  await wait(0.1);
  assert.ok((await grassAt([-10.5, 0, 9])).cut > 0.9);

  // The narrow field east of the path, which the strip cuts in two.
  await restartWith('5');
  await stand([0, 0, 16]);
  await clickAt([3, 0, 13]);
  await page.evaluate(() =>
    playground.game.world.fire.ignite({ position: [3, 0, 18] }, { rings: 1 }),
  );
  await wait(5);
  assert.ok((await grassAt([3, 0, 15.6])).burnt > 0.5);
  assert.equal((await grassAt([3, 0, 10.5])).burnt, 0);
});

test('a trail of oil carries fire, and water puts it out', async () => {
  await restartWith('6');
  await stand([0, 0, 13]);
  for (const z of [10, 8.5, 7, 5.5, 4]) await clickAt([0.4, 0, z]);
  await wait(1);
  assert.ok((await groundAt([0.4, 0, 4.5])).oil > 0.5);
  await page.evaluate(() =>
    playground.game.world.fire.ignite({ position: [0.4, 0, 10] }, { rings: 1 }),
  );
  await wait(2);
  const burnsAt = (point) =>
    page.evaluate((at) => playground.game.world.fire.forecastPoint(at) === 0, point);
  assert.ok(await burnsAt([0.4, 0.1, 5.5]));
  await page.keyboard.press('7');
  await clickAt([0.4, 0, 5.5]);
  await wait(0.8);
  assert.ok(!(await burnsAt([0.4, 0.1, 5.5])));
  await look('liquids');
});

test('a bottle breaks on a house, whose roof takes the click, and the house burns', async () => {
  await restartWith('1');
  await stand([10.5, 0, 8.5]);
  const roof = await aimAt([10.5, 1.7, 1.9]);
  assert.ok(roof.name?.startsWith('props') && roof.position[1] > 1.3, JSON.stringify(roof));
  await clickAt([10.5, 0.8, 2]);
  const broke = await page.evaluate(() => {
    for (let tick = 0; tick < 120; tick++) {
      playground.advance(1 / 60);
      const event = playground.game.world.events().find(({ type }) => type === 'bottleBreak');
      if (event) return event;
    }
  });
  assert.ok(broke.thing.kind === 'body' && broke.position.z > 1.9);
  await wait(2);
  assert.ok((await tally()).ignited > 0);
  await look('burning');
});

test('lightning breaks the wall, fire burns the gate, and the lift carries the figure', async () => {
  await restartWith('2');
  const [x, y, z] = await placeOf('wall');
  await stand([x + 4, y, z + 4], Math.PI / 4);
  for (let strikes = 0; strikes < 3 && (await placeOf('wall')); strikes++) {
    await clickAt([x, y + 1.2, z]);
    await wait(0.7);
  }
  assert.equal(await placeOf('wall'), undefined);

  await restartWith('1');
  await stand([16.4, 0.25, -13.2]);
  await wait(5);
  assert.ok((await placeOf('hero'))[1] > 5.3);

  await restartWith('1');
  await stand([12.8, 0, 0]);
  await page.keyboard.press('f');
  await wait(7);
  assert.equal(await placeOf('gate'), undefined);
});

test('the guards give chase, by jumping', async () => {
  await restartWith('5');
  await wait(16);
  for (const name of ['guard', 'lookout']) {
    const [x, y, z] = await placeOf(name);
    assert.ok(Math.hypot(x, y, z - 9) < 4, `${name} is at ${[x, y, z]}`);
  }
  assert.ok((await tally()).jump > 0);
});

test('with its back to a wall or a house, the figure stays in sight', async () => {
  await restartWith('1');
  for (const [position, yaw] of [
    [[18.2, 0, 4.9], 0],
    [[16.3, 0, 7], Math.PI / 2],
    [[8, 0, -1.6], Math.PI],
    [[0, 1.2, -15.5], Math.PI],
  ]) {
    await stand(position, yaw);
    await wait(0.6);
    const { distance, blocked } = await page.evaluate(() => {
      const { game, renderer } = playground;
      const head = game.hero.position.clone().setY(game.hero.position.y + 1.5);
      const eye = renderer.camera.position;
      const { hit } = game.world.space.cast(
        { a: head, b: head, radius: 0.1 },
        eye.clone().sub(head),
        16,
        game.hero.handle,
      );
      return { distance: eye.distanceTo(head), blocked: hit !== null };
    });
    assert.ok(distance > 2.5 && !blocked, `at ${position}: ${distance} m, blocked: ${blocked}`);
  }
});

test('every uniform and attribute that a shader reads is given', async () => {
  await look('last');
  const missing = await page.evaluate(() => {
    const names = new Set();
    playground.renderer.scene.traverse(({ material, geometry }) => {
      const program =
        material?.uniforms && playground.renderer.gl.properties.get(material).currentProgram;
      if (!program) return;
      for (const name in program.getUniforms().map)
        if (name.startsWith('u_') && !material.uniforms[name]) names.add(name);
      const isFilled = geometry.instanceCount !== 0 && geometry.drawRange.count > 0;
      for (const name in program.getAttributes())
        if (name.startsWith('a_') && isFilled && !geometry.attributes[name]) names.add(name);
    });
    return [...names];
  });
  // shaders/hole.glsl takes that one as optional.
  assert.deepEqual(
    missing.filter((name) => name !== 'u_hole_colors'),
    [],
  );
});

const FLOOR = ['floor.obj', 'v -6 0 -6\nv -6 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n'];
const sceneFile = (keys) => [
  'game.json',
  JSON.stringify({ version: 2, level: 'floor.obj', ...keys }),
];

test('a prop that falls off the level no longer counts', async () => {
  const props = [
    { position: [0, 0.3, 0], size: 0.5 },
    { position: [5.9, 1, 0], size: 0.5, velocity: [6, 0, 0] },
  ];
  assert.equal(
    await drop(
      FLOOR,
      sceneFile({
        props,
        holes: [{ position: [0, 0, 0] }],
        characters: [{ position: [-4, 0, 4] }],
      }),
    ),
    '',
  );
  await wait(4);
  await page.evaluate(() => playground.draw());
  assert.equal(await page.textContent('#score'), 'You swallowed everything');
});

test('a timed round against a bot ends with the standings', async () => {
  const props = [-2, 0, 2].map((z) => ({ position: [3, 0.3, z], size: 0.5 }));
  const holes = [
    { position: [-4.5, 0, 4.5] },
    { name: '<i>Gulp', position: [0, 0, -3], bot: true, params: { growth: 0 } },
  ];
  assert.equal(await drop(FLOOR, sceneFile({ time_limit: 6, props, holes })), '');
  await wait(7);
  await page.evaluate(() => playground.draw());
  assert.match(await page.textContent('#message'), /You came second/);
  assert.match(await page.textContent('#standings li'), /^<i>Gulp/);
  assert.ok((await tally()).swallow >= 2);
});

test('each of the project’s scenes runs, and skips nothing of its script', async () => {
  const scenes = await page.$$eval('#scenes option:enabled', (options) =>
    options.map(({ value }) => value),
  );
  for (const scene of process.env.GW_TEST_FULL ? scenes : ['town', 'causeway']) {
    await page.selectOption('#scenes', scene);
    assert.equal(await settled(), '');
    await wait(4);
    assert.equal(await page.textContent('#message'), '');
    if (scene === 'town') assert.ok((await tally()).swallow > 0);
  }
});

test('a scene that loads names its steps, and the page answers while it bakes', async () => {
  const steps = await page.evaluate(async () => {
    const [list, bar] = ['scenes', 'progress'].map((id) => document.getElementById(id));
    list.value = 'farm';
    list.dispatchEvent(new Event('change'));
    const seen = [];
    do {
      await new Promise((resolve) => setTimeout(resolve));
      seen.push(document.getElementById('message').textContent);
    } while (!bar.hidden);
    return seen;
  });
  assert.ok(
    steps.filter((step) => step.endsWith('baking the navmesh…')).length > 3,
    `${[...new Set(steps)]}`,
  );
  assert.equal(await settled(), '');
});

test('the picture coarsens in a slow spell, and sharpens after it', async () => {
  const widthAfter = (frames, seconds) =>
    page.evaluate(
      ([frames, seconds]) => {
        for (let i = 0; i < frames; i++) playground.renderer.pace(seconds);
        playground.draw();
        return playground.renderer.canvas.width;
      },
      [frames, seconds],
    );
  assert.equal(await widthAfter(60, 0.1), 320);
  assert.equal(await widthAfter(600, 1 / 60), 640);
});

test('left to itself, it runs', async () => {
  await page.setViewportSize({ width: 320, height: 200 });
  await page.goto(`${url}#scene=causeway`);
  await page.waitForFunction(() => window.playground?.game.world.tick > 8);
});
