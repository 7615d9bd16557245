// The battle of bench/battlefield.c in WebAssembly, beside the native one on the same level. It
// follows the same recipe with other random numbers, and its time includes the calls from here.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GroundworkError, init, World } from 'groundwork-mechanics';
import { bakeNavmesh } from 'groundwork-mechanics/recast';
import { levelFromObject } from 'groundwork-mechanics/three';
import { MathUtils, Triangle, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { REPOSITORY } from '../tools/paths.mjs';

const [FIRES, BOLTS, JUMPERS, HOLES, TUFTS] = [100, 200, 1000, 8, 1000000];
const [WARM_TICKS, TIMED_TICKS] = [360, 600];
const LEVEL = join(REPOSITORY, 'scenes', 'demo.obj');

const random = () => MathUtils.seededRandom();
const raised = ({ x, y, z }, height) => new Vector3(x, y + height, z);
const heading = (speed) => new Vector3().setFromCylindricalCoords(speed, 2 * Math.PI * random(), 0);

/** Points that lie evenly over the navmesh, each on its floor. */
function scatter(level, navmesh) {
  const triangles = navmesh
    .getTriangles()
    .map(({ a, b, c }) => new Triangle(raised(a, 0), raised(b, 0), raised(c, 0)));
  const area = triangles.reduce((sum, triangle) => sum + triangle.getArea(), 0);
  const roots = triangles.flatMap((triangle) =>
    Array.from({ length: Math.round((TUFTS * triangle.getArea()) / area) }, () => {
      const onEdge = triangle.b.clone().lerp(triangle.c, random());
      const above = triangle.a.clone().lerp(onEdge, Math.sqrt(random()));
      return level.raycast(raised(above, 0.4), raised(above, -1))?.position ?? above;
    }),
  );
  return { roots, area };
}

/** Undefined when the library refuses the call. */
function attempt(call) {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof GroundworkError)) throw error;
    return undefined;
  }
}

function fight(level, navmesh) {
  const { roots, area } = scatter(level, navmesh);
  const spot = () => roots[Math.floor(random() * roots.length)];
  const world = new World(level, { navmesh, maxFires: 1024, maxFlames: 131072, maxEvents: 65536 });
  world.grass.plant(roots, { density: TUFTS / area });
  const jumpers = Array.from({ length: JUMPERS }, () => world.jump.add(spot()));
  const holes = [];
  while (holes.length < HOLES) {
    const hole = attempt(() => world.hole.add(spot(), { swallowsHoles: false }));
    if (hole) holes.push(hole);
  }
  const [fires, bolts] = [new Set(), new Set()];
  const times = [];
  for (let tick = 0; tick < WARM_TICKS + TIMED_TICKS; tick++) {
    const start = performance.now();
    while (fires.size < Math.min(FIRES, tick / 3 + 1)) fires.add(world.fire.ignite(spot()));
    while (bolts.size < Math.min(BOLTS, 8 * (tick + 1))) {
      const from = raised(spot(), 1.8);
      bolts.add(world.lightning.bolt(from, from.clone().add(heading(10))));
    }
    for (let i = tick % 60; i < JUMPERS; i += 60) {
      world.jump.setVelocity(jumpers[i], heading(4));
      world.jump.jump(jumpers[i]);
    }
    if (tick % 60 < HOLES) world.hole.setVelocity(holes[tick % 60], heading(3));
    world.step();
    times.push(performance.now() - start);
    for (const fire of fires) if (!attempt(() => world.fire.getState(fire))) fires.delete(fire);
    for (const bolt of bolts)
      if (!attempt(() => world.lightning.getParams(bolt))) bolts.delete(bolt);
  }
  return times.slice(WARM_TICKS).sort((a, b) => a - b);
}

await init();
MathUtils.seededRandom(1);
const level = levelFromObject(new OBJLoader().parse(readFileSync(LEVEL, 'utf8')));
const times = fight(level, await bakeNavmesh(level));
const bench = join(REPOSITORY, 'build', 'bin', 'groundwork-bench');
const lines = execFileSync(bench, ['--json', '--only', 'battle', LEVEL], { encoding: 'utf8' });
const [ours, peer] = [times[TIMED_TICKS / 2], JSON.parse(lines.split('\n')[0]).ours];
const row = { name: 'battle_wasm', level: 'demo.obj', ours, peer, unit: 'ms/tick' };
console.log(
  process.argv.includes('--json')
    ? JSON.stringify({ ...row, ratio: peer / ours, worst: times.at(-1) })
    : `${row.name}: ${ours.toFixed(2)} ms a tick, worst ${times.at(-1).toFixed(1)}; native ${peer}`,
);
