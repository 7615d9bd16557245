// Uses the packed tarball as a user would, from an empty project outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { build, createServer, preview } from 'vite';
import { PACKAGE } from '../tools/paths.mjs';
import { COLORS, launch, openPage, picture, share } from './support/browser.mjs';

const { version } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
const project = mkdtempSync(join(tmpdir(), 'groundwork game '));
const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, ...options) =>
  execFileSync(program, options, { cwd: project, encoding: 'utf8' });
const tsc = (...options) =>
  run(
    process.execPath,
    join(PACKAGE, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--target',
    'es2022',
    ...options,
  );
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

write('package.json', '{ "type": "module" }');
run('npm', 'pack', '--silent', '--ignore-scripts', PACKAGE);
run(
  'npm',
  'install',
  '--silent',
  '--offline',
  '--no-audit',
  `./groundwork-mechanics-${version}.tgz`,
);

test('the README’s first example passes tsc --strict and runs in Node, with no other package', () => {
  const readme = readFileSync(join(project, 'node_modules/groundwork-mechanics/README.md'), 'utf8');
  write('first.ts', readme.match(/```ts\n([^]*?)```/)[1]);
  tsc('--module', 'nodenext', 'first.ts');
  assert.match(run(process.execPath, 'first.js'), /^(burnt for 5\n)+\d\d flames\n$/);
  write(
    'wrong.ts',
    `import { World } from 'groundwork-mechanics'; new World(null).fire.ignite([0, 0, 0], { pattern: 'spoke' });`,
  );
  assert.throws(
    () => tsc('--module', 'nodenext', '--noEmit', 'wrong.ts'),
    ({ stdout }) => /"spoke"/.test(stdout),
  );
});

test('the three.js example passes tsc --strict', () => {
  for (const peer of ['three', '@types/three', '@dimforge/rapier3d-compat', 'recast-navigation']) {
    mkdirSync(dirname(join(project, 'node_modules', peer)), { recursive: true });
    symlinkSync(
      join(PACKAGE, 'node_modules', peer),
      join(project, 'node_modules', peer),
      'junction',
    );
  }
  copyFileSync(join(PACKAGE, 'examples/three.ts'), join(project, 'scene.ts'));
  tsc(
    '--module',
    'esnext',
    '--moduleResolution',
    'bundler',
    '--skipLibCheck',
    '--noEmit',
    'scene.ts',
  );
});

const HASH = `init().then(() => {
  const world = new World(null);
  world.lightning.bolt([0, 0, 0], [5, 0, 0]);
  world.step();
  return world.hash();
})`;
const IMPORT = `import { init, World } from 'groundwork-mechanics';`;
write('worker.js', `${IMPORT} ${HASH}.then(postMessage);`);
write(
  'index.html',
  `<link rel="icon" href="data:,"><script type="module">${IMPORT}
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  window.hashes = Promise.all([${HASH}, new Promise((done) => (worker.onmessage = ({ data }) => done(data)))]);
  </script>`,
);
write(
  'scene.html',
  `<link rel="icon" href="data:,"><script type="module">import('./scene.ts').then((all) => (window.example = all));</script>`,
);

const noConfig = { root: project, configFile: false, logLevel: 'error' };
const local = { host: '127.0.0.1', port: 0 };

async function visit(server, path, check) {
  try {
    const { page, complaints } = await openPage(browser, server.resolvedUrls.local[0] + path, {
      viewport: { width: 480, height: 300 },
    });
    await check(page);
    assert.deepEqual(complaints, []);
    await page.close();
  } finally {
    await server.close();
  }
}

async function pageAndWorkerAgree(page) {
  await page.waitForFunction('window.hashes');
  const [inPage, inWorker] = await page.evaluate('hashes');
  assert.ok(inPage > 0n && inPage === inWorker);
}

async function devServer() {
  // A build in this process has set it to "production".
  process.env.NODE_ENV = 'development';
  return (await createServer({ ...noConfig, server: local })).listen();
}

test('it works in a page and a worker that Vite built', async () => {
  await build(noConfig);
  await visit(await preview({ ...noConfig, preview: local }), '', pageAndWorkerAgree);
});

test('and in those that Vite’s development server serves', async () =>
  visit(await devServer(), '', pageAndWorkerAgree));

test('the three.js example draws all five, in the renderer’s own fog and exposure', async () => {
  await visit(await devServer(), 'scene.html', async (page) => {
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
