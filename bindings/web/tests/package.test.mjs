// Uses the packed tarball as a user would, from an empty project outside the checkout.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { build } from 'vite';
import webpack from 'webpack';
import { COLORS, launch, picture, share } from './support/browser.mjs';
import { Project, visit } from './support/project.mjs';

const INSTALLED = 'node_modules/groundwork-mechanics';
const project = new Project();
project.install('--offline', `./${project.tarball}`);
const browser = await launch();
after(() => browser.close());

test('the README’s first example passes tsc --strict and runs in Node, with no other package', () => {
  project.write('first.ts', project.read(`${INSTALLED}/README.md`).match(/```ts\n([^]*?)```/)[1]);
  project.tsc('--module', 'nodenext', 'first.ts');
  assert.match(project.node('first.js'), /^(burnt for 5\n)+\d\d flames\n$/);
  project.write(
    'wrong.ts',
    `import { World } from 'groundwork-mechanics';
    new World(null).fire.ignite([0, 0, 0], { pattern: 'spoke' });`,
  );
  assert.throws(
    () => project.tsc('--module', 'nodenext', '--noEmit', 'wrong.ts'),
    ({ stdout }) => /"spoke"/.test(stdout),
  );
});

test('so does the streaming example', () => {
  project.write('streaming.ts', project.read(`${INSTALLED}/examples/streaming.ts`));
  project.tsc('--module', 'nodenext', 'streaming.ts');
  assert.equal(project.node('streaming.js'), 'entity 42 burnt out\nthe grass is 100% burnt\n');
});

const HASH = `init().then(() => {
  const world = new World(null);
  world.lightning.bolt([0, 0, 0], [5, 0, 0]);
  world.step();
  return String(world.hash());
})`;
const IMPORT = `import { init, World } from 'groundwork-mechanics';`;
project.write('print.js', `${IMPORT} ${HASH}.then(console.log);`);
project.write('page.js', `${IMPORT} window.hashes = Promise.all([${HASH}]);`);
project.write('worker.js', `${IMPORT} ${HASH}.then(postMessage);`);
project.writePage(
  'index.html',
  `${IMPORT}
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  window.hashes = Promise.all([${HASH}, new Promise((done) => (worker.onmessage = ({ data }) => done(data)))]);`,
);
const hashInNode = project.node('print.js').trim();

async function agreesWithNode(server, count) {
  await visit(browser, server, '', async (page) => {
    await page.waitForFunction('window.hashes');
    assert.deepEqual(await page.evaluate('hashes'), Array(count).fill(hashInNode));
  });
}

const hasBinary = (folder) =>
  readdirSync(project.path(folder), { recursive: true }).some((file) => file.endsWith('.wasm'));

function serveBundle(folder) {
  project.write(
    `${folder}/index.html`,
    '<link rel="icon" href="data:,"><script src="main.js"></script>',
  );
  return project.serve(folder);
}

test('it works in a page and a worker that Vite built, with the binary as a file', async () => {
  await build(project.vite);
  assert.ok(hasBinary('dist'));
  await agreesWithNode(await project.serve('dist'), 2);
});

test('and in those that Vite’s development server serves', async () =>
  agreesWithNode(await project.devServer(), 2));

test('it works in a page that webpack built with no configuration', async () => {
  const output = { path: project.path('webpack') };
  const entry = project.path('page.js');
  const { compilation } = await promisify(webpack)({ mode: 'production', entry, output });
  assert.deepEqual(compilation.errors, []);
  assert.ok(hasBinary('webpack'));
  await agreesWithNode(await serveBundle('webpack'), 1);
});

test('it works in a page and in a Node program that esbuild bundled with no options', async () => {
  const bundle = (entry, outfile, options) =>
    esbuild.build({
      absWorkingDir: project.folder,
      entryPoints: [entry],
      outfile,
      bundle: true,
      ...options,
    });
  assert.deepEqual((await bundle('page.js', 'esbuild/main.js')).warnings, []);
  await agreesWithNode(await serveBundle('esbuild'), 1);
  await bundle('print.js', 'esbuild/print.cjs', { platform: 'node' });
  assert.equal(project.node('esbuild/print.cjs').trim(), hashInNode);
});

test('a bundle whose binary was left behind says what to do', async () => {
  const options = { absWorkingDir: project.folder, entryPoints: ['page.js'], bundle: true };
  await esbuild.build({
    ...options,
    outfile: 'left/main.js',
    conditions: ['production'],
    logLevel: 'silent',
  });
  const check = (page) => assert.rejects(page.evaluate('hashes'), /give init\(\) its URL/);
  await visit(browser, await serveBundle('left'), '', check, /give init\(\) its URL/);
});

test('the three.js example passes tsc --strict', () => {
  project.link('three', '@types/three', '@dimforge/rapier3d-compat', 'recast-navigation');
  project.write('scene.ts', project.read(`${INSTALLED}/examples/three.ts`));
  project.writePage('scene.html', `import('./scene.ts').then((all) => (window.example = all));`);
  project.checkTypes('scene.ts');
});

test('the three.js example draws all five, in the renderer’s own fog and exposure', async () => {
  await visit(browser, await project.devServer(), 'scene.html', async (page) => {
    await page.waitForFunction('window.example');
    await page.evaluate('example.renderer.setAnimationLoop(null)');
    await page.evaluate('while (example.world.time < 1.5) example.world.advance(1 / 60)');
    const image = await picture(page, 'example', () => window.example.frame(0));
    for (const color of Object.keys(COLORS)) assert.ok(share(image, COLORS[color]) > 0.0002, color);

    await page.evaluate('example.renderer.toneMappingExposure = 0');
    const dark = await picture(page, 'example-dark', () => window.example.frame(0));
    assert.equal(
      share(dark, (r, g, b) => r + g + b > 6),
      0,
    );

    await page.evaluate(`example.renderer.toneMappingExposure = 1;
      example.scene.fog = { isFog: true, near: 0, far: 1, color: example.scene.children[0].color.clone().set(0xff0000) }`);
    const fogged = await picture(page, 'example-fog', () => window.example.frame(0));
    assert.equal(
      share(fogged, (r, g, b) => g + b > 6),
      0,
    );
  });
});
