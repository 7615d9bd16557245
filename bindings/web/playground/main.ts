import { init as initRapier } from '@dimforge/rapier3d-compat';
import { init } from 'groundwork';
import { demoArena } from './game/arena';
import { Stage } from './look/stage';
import { Playground } from './playground';
import { byId, reasonOf, say } from './ui/dom';
import { wirePage } from './ui/page';

function run(playground: Playground): void {
  let before: number | undefined;
  playground.stage.renderer.setAnimationLoop((now) => {
    const seconds = Math.max(now - (before ?? now), 0) / 1000;
    before = now;
    playground.stage.pace(seconds);
    playground.advance(seconds);
    playground.draw();
  });
}

try {
  const stage = new Stage(byId('view'));
  await Promise.all([init(), initRapier()]);
  const playground = new Playground(stage, await demoArena());
  wirePage(playground);
  say('');
  // For the console and for tests. With ?paused, only its `advance` and `draw` move the game.
  Object.assign(window, { playground });
  if (!new URLSearchParams(location.search).has('paused')) run(playground);
} catch (error) {
  say(`The playground could not start: ${reasonOf(error)}`);
  throw error;
}
