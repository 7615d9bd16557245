import assert from 'node:assert/strict';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { BUILD } from '../../tools/paths.mjs';

export const SCREENSHOTS = join(BUILD, 'screenshots');
/** Without a GPU, compiling the shaders alone takes many seconds. In milliseconds. */
const PATIENCE = 240000;

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, 'chromium is not on PATH; install it, or set CHROMIUM');
  return chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-quic',
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
    ],
  });
}

/** `complaints` gathers the page's errors and warnings, and any request that leaves its server. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 400 }, ...options });
  const complaints = [];
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('console', (message) => {
    // Taking a picture makes Chromium warn that it had to wait for the frame.
    const isOfTheTest = message.text().includes('GPU stall due to ReadPixels');
    if (['error', 'warning'].includes(message.type()) && !isOfTheTest)
      complaints.push(message.text());
  });
  await page.route(
    ({ origin }) => origin !== new URL(url).origin,
    (route) => (complaints.push(`a request for ${route.request().url()}`), route.abort()),
  );
  await page.goto(url);
  return { page, complaints };
}

/** Saves the picture that `draw`, which runs in the page, leaves on the canvas. */
export async function picture(page, name, draw) {
  const url = await page.evaluate(`(${draw})(), document.querySelector('canvas').toDataURL()`);
  const bytes = Buffer.from(url.split(',')[1], 'base64');
  mkdirSync(SCREENSHOTS, { recursive: true });
  writeFileSync(join(SCREENSHOTS, `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

/** The share of a picture's pixels that pass a test of their red, green and blue. */
export function share({ data }, passes) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4)
    count += Number(passes(data[i], data[i + 1], data[i + 2], i));
  return (4 * count) / data.length;
}

export const COLORS = {
  flame: (r, g, b) => r > 235 && g > 110 && b < 0.75 * g,
  bolt: (r, g, b) => b > 235 && b >= r && b >= g,
  rim: (r, g, b) => b > 200 && r > g + 30 && b > g + 60,
  grass: (r, g, b) => g > 1.05 * r && g > 1.5 * b && g > 50,
  teal: (r, g, b) => g > 1.6 * r && b > 1.6 * r && g > 70 && b < 1.3 * g,
};
