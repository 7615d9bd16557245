import { init as initRapier } from '@dimforge/rapier3d-compat';
import { init } from 'groundwork-mechanics';
import { Renderer } from './look/renderer';
import { Playground } from './playground';
import { byId, reasonOf, say } from './ui/dom';
import { wirePage } from './ui/page';

function run(playground: Playground): void {
  let before: number | undefined;
  playground.renderer.gl.setAnimationLoop((now) => {
    const seconds = Math.max(now - (before ?? now), 0) / 1000;
    before = now;
    playground.renderer.pace(seconds);
    playground.advance(seconds);
    playground.draw();
  });
}

try {
  const renderer = new Renderer(byId('view'));
  await Promise.all([init(), initRapier()]);
  const playground = new Playground(renderer);
  wirePage(playground);
  await playground.followAddress();
  // For the console and for tests. With ?paused, only its `advance` and `draw` move the game.
  Object.assign(window, { playground });
  if (!new URLSearchParams(location.search).has('paused')) run(playground);
} catch (error) {
  byId('progress').hidden = true;
  say(`The playground could not start: ${reasonOf(error)}`);
  throw error;
}
