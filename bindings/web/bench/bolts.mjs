// Bolt meshes against LightningStrike from three-stdlib, in time a vertex, at like sizes. Both make
// a new shape in every call and leave it in JavaScript arrays that are ready to upload.
import { boltMesh, init, PackedArray } from 'groundwork-mechanics';
import { Vector3 } from 'three';
import { LightningStrike } from 'three-stdlib';

const FROM = new Vector3(0, 0, 0);
const TO = new Vector3(10, 2, 0);
const EYE = new Vector3(4, 3, 12);
const ROUNDS = 15;
const VERTICES_A_ROUND = 300000;
const PEER_STRIKES = 16;
const TARGET_RATIO = 10;

/** Options for each side that give about as many vertices; `ours` is the default in the second. */
const SIZES = {
  small: {
    ours: { displacement: 2.5, detail: 0.1, branches: 2, branchDepth: 1 },
    peer: { maxIterations: 5, ramification: 3, maxSubrayRecursion: 2 },
  },
  default: { ours: {}, peer: { maxIterations: 6, ramification: 5, maxSubrayRecursion: 3 } },
  large: {
    ours: { displacement: 2.5, detail: 0.006, branches: 10 },
    peer: { maxIterations: 9, ramification: 11, maxSubrayRecursion: 2 },
  },
};

function groundwork(options) {
  const mesh = new PackedArray();
  const timed = { ...options, time: 0 };
  return (time) => {
    timed.time = time;
    return boltMesh(FROM, TO, EYE, timed, mesh).length;
  };
}

/** Its branches are random in each run, so several take turns, which steadies their size. */
function threeStdlib(options) {
  const shape = { sourceOffset: FROM, destOffset: TO, radius0: 0.15, radius1: 0.1, ...options };
  const strikes = Array.from({ length: PEER_STRIKES }, () => new LightningStrike(shape));
  let turn = 0;
  return (time) => {
    const strike = strikes[turn++ % PEER_STRIKES];
    strike.update(time);
    return strike.currentVertex;
  };
}

/** Unlike the wall clock, it leaves out what other programs take. */
function cpuNanoseconds() {
  const { user, system } = process.cpuUsage();
  return 1000 * (user + system);
}

function timeRound(build, round) {
  let [vertices, calls] = [0, 0];
  const start = cpuNanoseconds();
  // A tenth of a second apart, which is a new shape at the default 15 a second.
  for (; vertices < VERTICES_A_ROUND; calls++) vertices += build(100 * round + 0.1 * calls);
  return {
    nanoseconds: (cpuNanoseconds() - start) / vertices,
    size: vertices / calls,
  };
}

const median = (rounds) => rounds.sort((a, b) => a.nanoseconds - b.nanoseconds)[ROUNDS >> 1];

function measure(name, options) {
  const sides = [groundwork(options.ours), threeStdlib(options.peer)];
  const rounds = Array.from({ length: ROUNDS }, (_, round) =>
    sides.map((build) => timeRound(build, round)),
  );
  const [ours, peer] = sides.map((_, side) => median(rounds.map((pair) => pair[side])));
  if (Math.max(ours.size / peer.size, peer.size / ours.size) > 1.5) {
    throw new Error(`${name}: ${ours.size} and ${peer.size} vertices are not like sizes`);
  }
  return {
    name: `web_bolt_${name}`,
    ours: Number(ours.nanoseconds.toFixed(2)),
    peer: Number(peer.nanoseconds.toFixed(2)),
    unit: 'ns/vertex',
    ratio: Number((peer.nanoseconds / ours.nanoseconds).toFixed(1)),
    our_vertices: Math.round(ours.size),
    peer_vertices: Math.round(peer.size),
  };
}

await init();
const results = Object.entries(SIZES).map(([name, options]) => measure(name, options));
if (process.argv.includes('--json')) {
  for (const result of results) console.log(JSON.stringify(result));
} else {
  console.table(results);
  console.log(`The target is a ratio of ${TARGET_RATIO}.`);
}
