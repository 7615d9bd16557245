// The golden scenarios and the playground in a stock Firefox, which is driven through WebDriver BiDi.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { createServer } from 'vite';
import { readBindings } from '../../../scripts/api/bindings.mjs';
import { BUILD, PACKAGE, REPOSITORY } from '../tools/paths.mjs';
import { COLORS, SCREENSHOTS, share } from './support/browser.mjs';
import { servePlayground } from './playground/page.mjs';

const PATIENCE = 240000;
const onPath = ['firefox-esr', 'firefox'].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.FIREFOX ?? onPath.find(existsSync);
assert.ok(executablePath, 'firefox is not on PATH; install it, or set FIREFOX');

// Without a display Firefox has no WebGL, so it is given one of its own.
const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '800x600x24', '-nolisten', 'tcp'], {
  stdio: ['ignore', 'pipe', 'ignore'],
});
process.once('exit', () => xvfb.kill());
const [display] = await once(xvfb.stdout, 'data');

const browser = await puppeteer.launch({
  browser: 'firefox',
  executablePath,
  headless: false,
  env: { ...process.env, DISPLAY: `:${String(display).trim()}` },
  protocolTimeout: PATIENCE,
  extraPrefsFirefox: { 'webgl.force-enabled': true, 'dom.max_script_run_time': 0 },
});
after(() => browser.close().finally(() => xvfb.kill()));

const playgroundUrl = await servePlayground();

async function open(url) {
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.setViewport({ width: 640, height: 400 });
  await page.goto(url);
  return { page, errors };
}

/** Serves the replay to a browser: with the API already read from its headers, and without Node. */
const replayInBrowser = {
  name: 'replay-in-browser',
  enforce: 'pre',
  resolveId: (id) =>
    id === 'node:assert/strict' ? join(PACKAGE, 'tests/playground/node-in-browser.mjs') : undefined,
  load: (id) =>
    id.endsWith('api/bindings.mjs')
      ? `export const readBindings = () => (${JSON.stringify({ calls: readBindings().calls })});`
      : undefined,
  configureServer({ middlewares }) {
    middlewares.use('/blank', (_, response) =>
      response
        .setHeader('Content-Type', 'text/html')
        .end('<!doctype html><link rel=icon href=data:,>'),
    );
    middlewares.use('/trace', (_, response) =>
      response.end(readFileSync(join(REPOSITORY, 'build/core/golden.trace'))),
    );
  },
};

test('the golden scenarios give the native answers, and the hashes on record', async (t) => {
  const server = await createServer({
    configFile: false,
    root: PACKAGE,
    cacheDir: join(BUILD, 'vite'),
    logLevel: 'error',
    plugins: [replayInBrowser],
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null, fs: { allow: [REPOSITORY] } },
  });
  await server.listen();
  t.after(() => server.close());
  const { page } = await open(`${server.resolvedUrls.local[0]}blank`);
  const hashes = await page.evaluate(async () => {
    const { Replay, readTrace } = await import('/tests/support/trace.mjs');
    await (await import('/dist/index.js')).init();
    const replay = new Replay();
    return readTrace(Buffer.from(await (await fetch('/trace')).arrayBuffer())).flatMap((record) => {
      const answer = replay.play(record);
      return record.name === 'gw_world_hash' ? [answer.toString(16).padStart(16, '0')] : [];
    });
  });
  const worlds = [
    ...readFileSync(join(REPOSITORY, 'tests/golden/hash.txt'), 'utf8').matchAll(
      /^(\w+) world (\w+)$/gm,
    ),
  ];
  assert.ok(worlds.length > 0);
  for (const [, name, hash] of worlds) assert.ok(hashes.includes(hash), name);
  await page.close();
});

test('the playground opens with its address’s tuning, and draws the fire that a click throws', async () => {
  const { page, errors } = await open(`${playgroundUrl}?paused#fire.rings=7`);
  await page.waitForFunction(() => document.getElementById('progress').hidden, { polling: 200 });
  assert.equal(await page.$eval('#message', ({ textContent }) => textContent), '');
  await page.mouse.click(220, 190);
  const { rings, tally } = await page.evaluate(() => {
    for (let tick = 0; tick < 150; tick++) playground.advance(1 / 60);
    playground.draw();
    return { rings: playground.game.inForce('fire').rings, tally: playground.game.tally };
  });
  assert.ok(rings === 7 && tally.flameLit > 30);
  const image = PNG.sync.read(
    Buffer.from(await page.screenshot({ path: join(SCREENSHOTS, 'firefox.png') })),
  );
  assert.ok(share(image, COLORS.flame) > 0.005 && share(image, COLORS.grass) > 0.02);
  assert.deepEqual(errors, []);
});
