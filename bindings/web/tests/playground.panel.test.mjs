// The playground as a designer's tool: tuning that is kept, what it copies, and the files it opens.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, resolveParams, tables } from 'groundwork-mechanics';
import ts from 'typescript';
import { REPOSITORY } from '../tools/paths.mjs';
import { glbOf } from './support/glb.mjs';
import { FLOOR, WALL } from './support/levels.mjs';
import { openPlayground } from './playground/page.mjs';

const { url, page, settled, wait, tally, drop, startDrop, sceneName } = await openPlayground({
  viewport: { width: 900, height: 600 },
  permissions: ['clipboard-read', 'clipboard-write'],
  reducedMotion: 'reduce',
});

const inForce = (key) =>
  page.evaluate(([group, name]) => playground.game.inForce(group)[name], key.split('.'));
const boxOf = (key) => page.locator(`[data-param="${key}"] [type=number]`).first();
const message = () => page.textContent('#message');
const hash = () => page.evaluate(() => location.hash);
const focused = () => page.evaluate(() => document.activeElement.id);

async function type(key, text) {
  await page.fill('#search', key);
  await boxOf(key).fill(text);
  await page.keyboard.press('Enter');
}

async function copyAs(format) {
  await page.click(`[data-format=${format}]`);
  await page.waitForFunction(
    async () => (await navigator.clipboard.readText()) === document.getElementById('copied').value,
  );
  return page.inputValue('#copied');
}

test('the panel leads with a few parameters, and a search finds any other', async () => {
  await page.keyboard.press('t');
  assert.equal(await page.locator('#parameters .row').count(), 8);
  for (const name of ['fire', 'bolt', 'chain', 'character', 'hole', 'grass']) {
    await page.fill('#search', name);
    const shown = await page.$$eval('#parameters .row', (rows) =>
      rows.map((row) => row.dataset.param),
    );
    for (const { cName } of tables[name].rows) assert.ok(shown.includes(`${name}.${cName}`), cName);
  }
  assert.equal(await inForce('lightning_system.flash_limit'), 3, 'reduced motion');
});

test('each preset applies, and undo, redo and the defaults go back and forth', async () => {
  for (const preset of await page.locator('#presets button').all()) {
    const before = await hash();
    await preset.click();
    assert.ok((await hash()).length > before.length && (await message()) === '');
  }
  assert.equal(await inForce('hole.radius'), 2);
  await page.click('#undo');
  assert.equal(await inForce('hole.radius'), 0.9);
  await page.keyboard.press('Control+Shift+Z');
  assert.equal(await inForce('hole.radius'), 2);
  await page.click('#defaults');
  assert.deepEqual(
    [await hash(), await inForce('fire.rings'), await inForce('second_jump.distance')],
    ['', 5, await untunedJump],
  );
  await page.keyboard.press('Control+Z');
  assert.equal(await inForce('fire.rings'), 12);
  await page.click('#defaults');
});
const untunedJump = inForce('second_jump.distance');

test('a value that cannot be applied is not shown, and the reason is', async () => {
  const refusals = [
    ['fire.rings', '2.5', /must be a whole number from 1 to/],
    ['bolt.duration', '0', /lasts until the game removes/],
    ['chain.teams', '-1', /whole number from 0 to 4294967295/],
    ['hole.radius', '', /must be a number/],
    ['grass.density', '0.0001', /grass/],
  ];
  for (const [key, text, reason] of refusals) {
    const before = await inForce(key);
    await type(key, text);
    assert.match(await message(), reason);
    assert.deepEqual([Number(await boxOf(key).inputValue()), await inForce(key)], [before, before]);
  }
  assert.equal(await hash(), '');
});

test('after Enter or a click on the view, keys are the game’s', async () => {
  await type('fire.rings', '7');
  await page.keyboard.press('2');
  await boxOf('fire.rings').focus();
  await page.mouse.click(200, 90, { button: 'right' });
  await page.keyboard.press('3');
  assert.equal(await boxOf('fire.rings').inputValue(), '7');
  assert.equal(await page.getAttribute('#tools [aria-pressed=true]', 'aria-label'), 'Jump');
});

test('it is usable by keyboard, and every control has a name', async () => {
  for (const input of ['range', 'number']) {
    const before = await inForce('fire.rings');
    await page.focus(`[data-param="fire.rings"] [type=${input}]`);
    await page.keyboard.press('ArrowUp');
    assert.equal(await inForce('fire.rings'), before + 1);
  }
  await page.fill('#search', '');
  const controls = await page.$$eval(':is(button, input, select, textarea, canvas)', (all) =>
    all
      .filter((each) => each.checkVisibility())
      .map((each) => [
        each.ariaLabel || each.labels?.[0]?.textContent || each.textContent,
        each.tabIndex,
      ]),
  );
  assert.ok(controls.every(([name]) => name.trim()));
  assert.ok(controls.filter(([, tabIndex]) => tabIndex >= 0).length < 32);
  await page.keyboard.press('Escape');
  assert.deepEqual([await page.isVisible('#panel'), await focused()], [false, 'tune']);
  await page.keyboard.press('Space');
  await wait(0.3);
  assert.deepEqual([await page.isVisible('#panel'), (await tally()).jump], [true, undefined]);
  await page.focus('#tools [aria-pressed=true]');
  await page.keyboard.press('ArrowRight');
  assert.equal(await page.getAttribute('#tools [aria-pressed=true]', 'aria-label'), 'Hole');
});

test('what it copies compiles as it stands, and follows the tuning', async () => {
  await page.fill('#search', 'fire.pattern');
  await page.selectOption('[data-param="fire.pattern"] select', 'spokes');
  await copyAs('c');
  await type('fire.wind', '3.2');
  await type('second_jump.distance', '11');
  const c = await page.inputValue('#copied');
  assert.match(c, /params\.pattern = 1 [^]*params\.wind = \(gw_vec3\)\{3\.2f, 0\.0f, 0\.0f\};/);
  execFileSync(
    'clang',
    [
      '-fsyntax-only',
      '-Werror',
      '-Wall',
      '-Wconversion',
      '-I',
      join(REPOSITORY, 'include'),
      '-xc',
      '-',
    ],
    { input: c },
  );

  await init();
  const script = ts.transpile(await copyAs('typescript'), { module: ts.ModuleKind.ESNext });
  const { fire, secondJump } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  assert.deepEqual([resolveParams(tables.fire, fire).pattern, secondJump.distance], ['spokes', 11]);
});

test('a copied scene is the demo with its tuning, and runs from any folder', async (t) => {
  const text = await copyAs('scene');
  const [scene, demo] = [
    JSON.parse(text.replaceAll('builtin:', '')),
    JSON.parse(readFileSync(join(REPOSITORY, 'scenes/demo.json'), 'utf8')),
  ];
  for (const key of ['parts', 'props', 'targets', 'holes', 'grass', 'script'])
    assert.deepEqual(scene[key], demo[key]);
  assert.deepEqual(
    [scene.fire.wind, scene.characters[0].facing],
    [[3.2, 0, 0], demo.characters[0].facing],
  );
  const program = join(REPOSITORY, 'build/bin/groundwork');
  if (!existsSync(program)) return t.skip('the groundwork program is not built');
  const folder = mkdtempSync(join(tmpdir(), 'groundwork-copied-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, 'copied.json'),
    JSON.stringify({ ...JSON.parse(text), duration: 0.1 }),
  );
  assert.match(
    execFileSync(program, ['sim', 'copied.json'], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }),
    /"end"/,
  );
});

test('tuning survives a reload, and a damaged address is reported as text and ignored', async () => {
  const address = await hash();
  await page.reload();
  assert.equal(await settled(), '');
  assert.deepEqual(
    [await hash(), await inForce('second_jump.distance'), await inForce('fire.wind')],
    [address, 11, [3.2, 0, 0]],
  );
  for (const damaged of [
    'fire.rings=3&<img src=x>=1',
    'scene=constructor',
    'fire.rings=%E0%',
    'fire.wind=1,2',
  ]) {
    await page.goto(`${url}?paused#${damaged}`);
    await page.waitForFunction((kept) => location.hash === kept, address);
    assert.match(await message(), /^The address was ignored: /);
  }
  assert.deepEqual([await page.locator('img').count(), await inForce('fire.rings')], [0, 9]);
  await page.evaluate(() => playground.tuner.replace({}));
});

const objOf = (corners, head = '') =>
  head +
  corners
    .map(
      (value, i) =>
        `${i % 3 ? '' : 'v'} ${value}${i % 3 === 2 ? '\n' : ''}${i % 9 === 8 ? 'f -3 -2 -1\n' : ''}`,
    )
    .join('');

test('a bad file gets its cause, with its name as text, and the game stays', async () => {
  const before = await page.evaluate(() => String(playground.game.world.hash()));
  const cases = [
    ['<img src=x onerror=alert(1)>.glb', 'words', /a GLB file begins with/],
    ['cut.obj', objOf(FLOOR).slice(0, -4), /truncated at line 8/],
    ['notes.txt', 'words', /is not named as a level is/],
    ['wall.glb', glbOf(WALL), /has no floor/],
    ['cut.json', '{"version": 2', /not valid JSON/],
    ['alone.json', '{"version": 2, "level": "absent.obj"}', /names absent.obj, which is missing/],
    [
      'rings.json',
      '{"version": 2, "level": "demo.obj", "fire": {"rings": 0.5}}',
      /fire.rings: must be a whole number/,
    ],
  ];
  for (const [name, bytes, cause] of cases) {
    const said = await drop([name, bytes]);
    assert.ok(said.startsWith(`${name} was not loaded: `), said);
    assert.match(said, cause);
  }
  assert.deepEqual([await page.locator('img').count(), await sceneName()], [0, 'demo']);
  assert.equal(await page.evaluate(() => String(playground.game.world.hash())), before);
});

const width = () =>
  page.evaluate(() => {
    const { min, max } = playground.game.arena.level.getInfo().bounds;
    return Math.round(max.x - min.x);
  });

test('a level in centimetres with Z up gets the program’s warnings, and is mended on the spot', async () => {
  const onItsSide = FLOOR.map((_, i) => 25 * [FLOOR[i], -FLOOR[i + 1], FLOOR[i - 1]][i % 3]);
  assert.match(await drop(['plan.obj', objOf(onItsSide)]), /has no floor/);
  assert.match(await page.textContent('#findings'), /is 1000 m across[^]*may have Z up/);
  await page.click('text=Use Z up');
  assert.deepEqual([await settled(), await width()], ['', 1000]);
  await page.click('text=for centimetres');
  assert.deepEqual(
    [await settled(), await width(), await page.isVisible('#level')],
    ['', 10, false],
  );
  for (const key of ['1', 'f', '2', 'f', 'Space']) {
    await page.keyboard.press(key);
    await wait(0.8);
  }
  const { bottleBreak, bolt, jump } = await tally();
  assert.ok(bottleBreak === 1 && bolt > 0 && jump === 1);
});

test('an OBJ comes with its MTL, a trigger can be left out, and KTX2 is a warning', async () => {
  const map = objOf(FLOOR, 'mtllib map.mtl\nusemtl paint\n') + objOf(WALL, 'o trigger_once\n');
  assert.equal(await drop(['map.mtl', 'newmtl paint\nKd 0.5 0 0\n'], ['map.obj', map]), '');
  const ground = () =>
    page.evaluate(() => playground.game.arena.ground.drawn.map(({ look }) => look.color.r));
  assert.deepEqual(await ground(), [0.5, 0.5]);
  await page.click('text=Leave it out');
  assert.deepEqual([await settled(), await ground()], ['', [0.5]]);

  const ktx = (gltf) => {
    gltf.meshes[0].primitives[0].material = 0;
    Object.assign(gltf, {
      extensionsRequired: ['KHR_texture_basisu'],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
      images: [{ bufferView: 0, mimeType: 'image/ktx2' }],
    });
  };
  assert.equal(
    await drop([
      'ktx.glb',
      glbOf(
        FLOOR.map((x) => x / 4),
        ktx,
      ),
    ]),
    '',
  );
  assert.match(await page.textContent('#findings'), /has textures in KTX2/);
});

test('of two drops in quick turn the later wins, and a key that is not honoured is named', async () => {
  await startDrop(['first.obj', objOf(FLOOR.map((x) => x / 4))]);
  const scene = {
    version: 2,
    level: 'second.obj',
    look: { time: 'night' },
    script: [{ do: 'save' }],
  };
  assert.equal(
    await drop(['second.obj', objOf(FLOOR)], ['second.json', JSON.stringify(scene)]),
    '',
  );
  assert.deepEqual([await sceneName(), await width()], ['second.json', 40]);
  assert.match(await page.textContent('#findings'), /does not honour .*look\.time, script: save/);
});
