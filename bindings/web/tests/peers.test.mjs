// A game that was written against 1.0.0, with the oldest peers that the adapters are meant for and
// React Three Fiber beside them. npm installs them for real, so a conflict of versions fails here.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { build } from 'vite';
import { REPOSITORY } from '../tools/paths.mjs';
import { COLORS, launch, picture, SCREENSHOTS, share } from './support/browser.mjs';
import { Project, visit } from './support/project.mjs';

const PEERS = [
  'three@0.181.0', // The example of 1.0.0 uses THREE.Timer, which the oldest lacks.
  '@types/three@0.181.0',
  'recast-navigation@0.44.0',
  '@react-three/rapier@2.2.0', // It brings @dimforge/rapier3d-compat 0.19.2.
  '@dimforge/rapier3d-compat@0.19.2',
  '@react-three/fiber@9.8.2',
  'react@19.3.1',
  'react-dom@19.3.1',
  '@types/react@19.3.4',
  '@types/react-dom@19.3.0',
];
/** What the peers print by themselves. */
const THEIR_WARNINGS = /using deprecated parameters for (the initialization function|`initSync)/;

const project = new Project();
project.install(`groundwork@file:${project.tarball}`, ...PEERS);
const archive = join(REPOSITORY, 'tests/release/groundwork-1.0.0.tar.gz');
project.run('tar', '-xzf', archive, '--strip-components=3', 'bindings/web/examples');
const browser = await launch();
after(() => browser.close());

/** Builds a page around one module, whose exports become `window.example`. */
async function visitModule(file, check) {
  project.writePage('index.html', `import('./${file}').then((all) => (window.example = all));`);
  const options = { target: 'es2022', minify: false, chunkSizeWarningLimit: Infinity };
  await build({ ...project.vite, build: options, esbuild: { jsx: 'automatic' } });
  const whenLoaded = async (page) => check(page, await page.waitForFunction('window.example'));
  await visit(browser, await project.serve('dist'), '', whenLoaded, THEIR_WARNINGS);
}

test('the first example of 1.0.0 runs unchanged, through the alias `groundwork`', () => {
  assert.match(project.read('fire.ts'), /from 'groundwork';/);
  project.tsc('--module', 'nodenext', '--skipLibCheck', 'fire.ts');
  assert.match(project.node('fire.js'), /^(burnt for 5\n)+\d\d flames\n$/);
});

test('and so does its three.js example, which draws all five mechanics', async () => {
  project.checkTypes('three.ts');
  await visitModule('three.ts', async (page) => {
    await page.evaluate('example.renderer.setAnimationLoop(null)');
    await page.evaluate('while (example.world.time < 1.5) example.world.advance(1 / 60)');
    const image = await picture(page, 'release', () => window.example.frame(0));
    for (const color of Object.keys(COLORS)) assert.ok(share(image, COLORS[color]) > 0.0002, color);
  });
});

test('on the oldest three, a hole swallows a body of @react-three/rapier and React unmounts it', async () => {
  project.install('three@0.170.0', '@types/three@0.170.0');
  const example = project.read('node_modules/groundwork/examples/fiber.tsx');
  project.write('fiber.tsx', example.replaceAll('groundwork-mechanics', 'groundwork'));
  project.checkTypes('fiber.tsx');
  await visitModule('fiber.tsx', async (page) => {
    const crate = `example.fireMesh.parent?.getObjectByName('crate')`;
    await page.waitForFunction(crate);
    await page.waitForFunction(`!${crate} || example.world.time > 6`);
    assert.equal(await page.evaluate('example.world.hole.getState(example.pit).swallowed'), 1);
    const image = await page.screenshot({ path: join(SCREENSHOTS, 'fiber.png') });
    assert.ok(share(PNG.sync.read(image), COLORS.flame) > 0.0002);
  });
});
