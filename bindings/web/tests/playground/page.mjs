// Opens the built playground in Chromium, with real input and frames that are stepped by hand.
import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { preview } from 'vite';
import { PACKAGE } from '../../tools/paths.mjs';
import { launch, openPage, picture, SCREENSHOTS } from '../support/browser.mjs';

export async function servePlayground() {
  const server = await preview({
    configFile: join(PACKAGE, 'playground/vite.config.ts'),
    preview: { port: 0 },
  });
  after(() => server.close());
  mkdirSync(SCREENSHOTS, { recursive: true });
  return server.resolvedUrls.local[0];
}

/** A test fails if the page logs an error or a warning. */
export async function openPlayground(options = {}) {
  const [url, browser] = await Promise.all([servePlayground(), launch()]);
  const { page, complaints } = await openPage(browser, `${url}?paused`, options);
  after(() => browser.close());
  afterEach(() => assert.deepEqual(complaints.splice(0), []));

  const settled = async () => {
    await page.waitForFunction(() => document.getElementById('progress').hidden);
    return page.textContent('#message');
  };
  const wait = (seconds) =>
    page.evaluate((ticks) => {
      for (let i = 0; i < ticks; i++) playground.advance(1 / 60);
    }, 60 * seconds);
  /** The pixel that shows a point of the level. */
  const pixelOf = (point) =>
    page.evaluate((at) => {
      const { camera, canvas } = playground.renderer;
      Object.assign(camera, {
        aspect: canvas.clientWidth / canvas.clientHeight,
      }).updateProjectionMatrix();
      const { x, y } = camera.position.clone().fromArray(at).project(camera);
      return [(canvas.clientWidth * (1 + x)) / 2, (canvas.clientHeight * (1 - y)) / 2];
    }, point);
  /** Starts a drop of files, each a name and its bytes, and does not wait for it. */
  const startDrop = (...files) =>
    page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of files)
          dataTransfer.items.add(
            new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
          );
        document.body.dispatchEvent(
          new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      files.map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]),
    );
  assert.equal(await settled(), '');

  return {
    url,
    page,
    settled,
    wait,
    pixelOf,
    startDrop,
    /** Returns the message that it ends with. */
    drop: async (...files) => (await startDrop(...files), settled()),
    clickAt: async (point) => page.mouse.click(...(await pixelOf(point))),
    tally: () => page.evaluate(() => playground.game.tally),
    /** Where a thing is, or undefined while it is not there. */
    placeOf: (name) =>
      page.evaluate((name) => {
        const { id, position } = playground.game.named(name);
        return id ? position.toArray() : undefined;
      }, name),
    sceneName: () => page.$eval('#scenes', (list) => list.value),
    look: (name) => picture(page, name, () => playground.draw()),
    /** The whole page, with its controls. */
    async screenshot(name) {
      await page.evaluate(() => playground.draw());
      await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
    },
    async hold(key, seconds) {
      await page.keyboard.down(key);
      await wait(seconds);
      await page.keyboard.up(key);
    },
    /** Puts the hero somewhere, with the camera looking along `yaw`: 0 is -z. */
    async stand(position, yaw = 0) {
      await page.evaluate(
        ([position, yaw]) => {
          playground.game.world.jump.setPosition(playground.game.hero.id, position);
          playground.player.orbit.orbit.theta = yaw;
        },
        [position, yaw],
      );
      await wait(0.6);
    },
    async restartWith(toolKey) {
      await page.focus('#view');
      await page.keyboard.press('r');
      await page.keyboard.press(toolKey);
      await wait(0.5);
    },
  };
}
