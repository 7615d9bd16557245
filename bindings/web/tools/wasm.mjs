// Compiles the core to WebAssembly.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { BUILD, PACKAGE, REPOSITORY } from './paths.mjs';

const CLANG = process.env.CLANG ?? 'clang';
const TARGET = [
  '--target=wasm32-wasi',
  '-msimd128',
  '-mbulk-memory',
  '-msign-ext',
  '-mnontrapping-fptoint',
];
const FEATURES = ['simd', 'bulk-memory', 'sign-ext', 'nontrapping-float-to-int'];
/** As in cmake/targets.cmake, for the same bits as every other build. */
const ARITHMETIC = ['-std=c17', '-fno-fast-math', '-ffp-contract=off', '-fno-math-errno'];

/** Passes that suit a processor's registers. Here they add bytes, and the browser redoes them. */
const SKIPPED_PASSES = [
  '-disable-lsr',
  '-disable-machine-licm',
  '-disable-tail-duplicate',
  '-jump-threading-threshold=0',
  '-enable-pre=false',
  '-enable-load-pre=false',
  '-disable-licm-promotion',
];

/** The inner loops. The rest is compiled for size, and its inlining is left to wasm-opt. */
const HOT = {
  fire: ['flood', 'store', 'touch'],
  grass: ['disc', 'look', 'press', 'pressure', 'sight', 'state', 'tree'],
  level: ['bvh_entry', 'bvh_nearest', 'bvh_ray', 'bvh_sweep', 'precise', 'slab_ray'],
  lightning: ['bolt', 'ribbon', 'strand'],
  nav: ['walk'],
  space: ['broad_walk', 'casts', 'walk'],
  surface: ['probe', 'walk'],
};
const FOR_SPEED = ['-Os'];
const FOR_SIZE = [
  '-Oz',
  '-fno-inline-functions',
  '-fno-slp-vectorize',
  ...SKIPPED_PASSES.flatMap((option) => ['-mllvm', option]),
];

const STACK_BYTES = 1 << 19;
const SOURCE = join(REPOSITORY, 'src');
const INCLUDE = join(REPOSITORY, 'include');

async function run(program, options) {
  try {
    await promisify(execFile)(program, options);
  } catch (error) {
    console.error(error.stderr || `${program} could not be run: ${error.code}`);
    process.exit(1);
  }
}

const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(extension))
    .sort();

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isStale = (output, inputs) => changedAt(output) < Math.max(...inputs.map(changedAt));
const objectOf = (source) => join(BUILD, 'objects', `${source.replaceAll('/', '_')}.o`);

async function compile(sources) {
  const headers = [SOURCE, INCLUDE].flatMap((root) =>
    filesIn(root, '.h').map((h) => join(root, h)),
  );
  const stale = sources.filter((source) =>
    isStale(objectOf(source), [join(SOURCE, source), ...headers, new URL(import.meta.url)]),
  );
  const common = [
    ...TARGET,
    ...ARITHMETIC,
    '-flto',
    '-DGW_NO_HELP',
    '-DGW_NO_NULL_CHECKS',
    '-I',
    SOURCE,
    '-I',
    INCLUDE,
  ];
  const work = async () => {
    for (let source; (source = stale.pop());) {
      const effort = HOT[dirname(source)]?.includes(basename(source, '.c')) ? FOR_SPEED : FOR_SIZE;
      await run(CLANG, [...common, ...effort, '-c', join(SOURCE, source), '-o', objectOf(source)]);
    }
  };
  mkdirSync(join(BUILD, 'objects'), { recursive: true });
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

async function link(objects, exported, output) {
  const linked = join(BUILD, 'linked.wasm');
  const linker = [
    ...exported.map((name) => `--export=${name}`),
    ...[...SKIPPED_PASSES, '-enable-merge-functions'].map((option) => `-mllvm,${option}`),
    '--strip-all',
    '--stack-first', // An overflow traps instead of running into the data.
    `-zstack-size=${STACK_BYTES}`,
  ].map((flag) => `-Wl,${flag}`);
  await run(CLANG, [...TARGET, '-mexec-model=reactor', ...linker, ...objects, '-o', linked]);
  // The lowest addresses are the far end of the stack, so offsets may be folded into loads.
  const passes = [
    '--low-memory-unused',
    '--traps-never-happen',
    '--one-caller-inline-max-function-size=200',
    '-Oz',
    '--flatten',
    '--rereloop',
    '-Oz',
    '--flatten',
    '--local-cse',
    '-Oz',
    '-Oz',
  ];
  await run('wasm-opt', [
    ...FEATURES.map((name) => `--enable-${name}`),
    ...passes,
    linked,
    '-o',
    output,
  ]);
}

/** Returns the module's bytes. */
export async function buildWasm(exported) {
  const sources = [...filesIn(SOURCE, '.c'), relative(SOURCE, join(PACKAGE, 'native', 'heap.c'))];
  await compile(sources);
  const [objects, output] = [sources.map(objectOf), join(BUILD, 'groundwork.wasm')];
  if (isStale(output, objects)) await link(objects, [...exported, 'malloc', 'free'], output);
  return readFileSync(output);
}
