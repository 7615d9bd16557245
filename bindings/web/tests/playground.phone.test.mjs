// The playground under two thumbs, and at the smallest sizes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPlayground } from './playground/page.mjs';

const { page, wait, pixelOf, tally, placeOf, screenshot, stand } = await openPlayground({
  viewport: { width: 320, height: 568 },
  hasTouch: true,
  isMobile: true,
});
const session = await page.context().newCDPSession(page);
const touch = (type, ...points) =>
  session.send('Input.dispatchTouchEvent', {
    type,
    touchPoints: points.map(([x, y], id) => ({ x, y, id })),
  });

async function middleOf(selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function slide([x, y], across, down) {
  await touch('touchStart', [x, y]);
  for (let step = 1; step <= 6; step++)
    await touch('touchMove', [x + (across * step) / 6, y + (down * step) / 6]);
  await touch('touchEnd');
}

test('one thumb holds the stick while the other picks a tool, and a tap may slide', async () => {
  await wait(0.5);
  const [x, y] = await middleOf('#stick');
  await touch('touchStart', [x, y - 30]);
  await touch('touchStart', [x, y - 30], await middleOf('[aria-label=Lightning]'));
  await wait(0.4);
  await touch('touchEnd');
  assert.ok((await placeOf('hero'))[2] < 7.5);
  assert.equal(await page.getAttribute('#tools [aria-pressed=true]', 'aria-label'), 'Lightning');
  await page.tap('[aria-label=Fire]');
  await wait(0.5);
  await slide(await pixelOf([-2.5, 0, 4]), 9, 0);
  await wait(1.5);
  await page.tap('#jump');
  await wait(0.3);
  const { bottleBreak, jump } = await tally();
  assert.deepEqual([bottleBreak, jump], [1, 1]);
  await screenshot('phone');
});

/** A tool, where the figure stands, what is tapped, the seconds to wait, and what must then hold. */
const USES = [
  ['Fire', [-2, 0, 10], [-3, 0, 4], 2, ({ tally }) => tally.flameLit > 30],
  ['Lightning', [-1, 0, 8], [-1.6, 1.2, 1.5], 0.3, ({ tally }) => tally.chainHit >= 2],
  ['Jump', [0, 0, 11], [0, 0, 6], 0.5, ({ tally }) => tally.jump === 1],
  [
    'Hole',
    [0, 0, 9],
    [6, 0, 5.5],
    1.1,
    ({ world, hole }) => world.hole.getState(hole.id).position.z < 7,
  ],
  [
    'Grass',
    [-5, 0, 12],
    [-5, 0, 7],
    0.5,
    ({ world }) => world.grass.sampleAt([-5, 0, 7]).cut > 0.9,
  ],
  [
    'Oil',
    [0, 0, 12],
    [0.4, 0, 7],
    1,
    ({ world }) => world.fire.sampleSurface([0.4, 0, 7], 0.5).oil > 0.5,
  ],
  [
    'Water',
    [0, 0, 12],
    [0.4, 0, 7],
    1,
    ({ world }) => world.fire.sampleSurface([0.4, 0, 7], 0.5).wet > 0.5,
  ],
];

test('each tool is chosen and used by touch alone', async () => {
  for (const [tool, feet, point, seconds, holds] of USES) {
    await page.getByRole('button', { name: 'Reset' }).tap();
    await page.tap(`[aria-label=${tool}]`);
    await stand(feet);
    const game = await page.evaluateHandle(() => playground.game);
    assert.ok(!(await game.evaluate(holds)), `${tool}, before the tap`);
    await page.touchscreen.tap(...(await pixelOf(point)));
    await wait(seconds);
    assert.ok(await game.evaluate(holds), tool);
    await screenshot(`phone_${tool.toLowerCase()}`);
  }
});

test('a swipe over a slider scrolls the panel, and a drag along it tunes', async () => {
  await page.tap('#tune');
  const slider = '[data-param="fire.rings"] [type=range]';
  const [x, y] = await middleOf(slider);
  await slide([x + 30, y], 0, -70);
  await page.waitForFunction(() => document.getElementById('panel').scrollTop > 0);
  assert.deepEqual(await page.evaluate(() => playground.tuner.current), {});
  await page.locator(slider).tap({ trial: true });
  await slide(await middleOf(slider), 30, 0);
  assert.ok((await page.evaluate(() => playground.tuner.current['fire.rings'])) > 5);
  await page.tap('#tune');
});

/** The controls over the game that overlap, are cut short, or leave the game's part of the page. */
const layoutFaults = () =>
  page.evaluate(() => {
    const shown = [
      ...document.querySelectorAll(
        'header :is(button, select), #stick, #jump, #hint, #tools button, #gestures',
      ),
    ].filter((each) => each.checkVisibility());
    const view = document.getElementById('view').getBoundingClientRect();
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const faults = shown.filter((each) => {
      const box = each.getBoundingClientRect();
      const isOutside =
        box.left < view.left ||
        box.right > view.right ||
        box.top < view.top ||
        box.bottom > view.bottom;
      const isCut = each.tagName !== 'SELECT' && each.scrollWidth > each.clientWidth + 1;
      return (
        isOutside ||
        isCut ||
        shown.some((other) => other !== each && overlap(box, other.getBoundingClientRect()))
      );
    });
    const middle = document.elementFromPoint(view.width / 2, view.height * 0.4);
    return [
      ...faults.map((each) => each.id || each.ariaLabel),
      ...(middle.id === 'view' ? [] : ['the game is hidden']),
    ];
  });

test('at 320 px wide or 300 px tall, with the panel open or shut, all is readable', async () => {
  for (const [width, height] of [
    [320, 568],
    [640, 300],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    for (const state of ['shut', 'open']) {
      assert.deepEqual(await layoutFaults(), [], `${width} by ${height}, ${state}`);
      assert.ok(await page.isVisible('#gestures'));
      if ((width === 320) === (state === 'open') && height !== 390)
        await screenshot(`phone_${width}`);
      await page.click('#tune');
    }
  }
});
