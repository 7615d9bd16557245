// Gives one corpus to the program's importer and to the playground's, which must agree on the
// triangles or on the cause. $GW_CORPUS may name a folder of further files.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { createServer } from 'vite';
import { PACKAGE, REPOSITORY } from '../tools/paths.mjs';
import { launch } from './support/browser.mjs';
import { glbOf } from './support/glb.mjs';
import { FLOOR, WALL } from './support/levels.mjs';

const IMPORTER = join(REPOSITORY, 'build/bin/import_dump');
const LEVELS = process.env.GW_LEVELS ?? join(REPOSITORY, '../shared/levels');
const TEST_MODELS = '/usr/share/assimp/models';
const lacking = (...paths) => {
  const absent = [IMPORTER, ...paths].find((path) => !existsSync(path));
  return { skip: absent && `${absent} is absent` };
};

const scratch = mkdtempSync(join(tmpdir(), 'groundwork-corpus-'));
const server = await createServer({
  configFile: join(PACKAGE, 'playground/vite.config.ts'),
  cacheDir: join(scratch, 'vite'),
  logLevel: 'error',
  optimizeDeps: { noDiscovery: true },
  server: { host: '127.0.0.1', port: 0, hmr: false, watch: null, fs: { strict: false } },
});
await server.listen();
const browser = await launch();
const page = await browser.newPage();
await page.route('**/blank', (route) =>
  route.fulfill({ contentType: 'text/html', body: '<input type=file multiple>' }),
);
await page.goto(`${server.resolvedUrls.local[0]}blank`);
after(async () => {
  await Promise.all([browser.close(), server.close()]);
  rmSync(scratch, { recursive: true });
});

function readInProgram(path, pattern) {
  const { status, stdout } = spawnSync(IMPORTER, [path, ...(pattern ? [pattern] : [])], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return status === 0
    ? { corners: stdout.trim().split(/\s/).map(Number) }
    : { cause: stdout.trim() };
}

/** The file is dropped with the buffers and material files that lie beside it. */
async function readInPage(path, pattern) {
  const beside = readdirSync(dirname(path)).filter((name) => /\.(bin|mtl)$/i.test(name));
  await page.setInputFiles('input', [path, ...beside.map((name) => join(dirname(path), name))]);
  const { cause, json } = await page.evaluate(
    async ([name, pattern]) => {
      const modules = ['read', 'files', 'model', 'survey'].map(
        (name) => import(`/level/${name}.ts`),
      );
      const { readModel, Files, placeModel, cornersOf, Survey, FileFault } = Object.assign(
        {},
        ...(await Promise.all(modules)),
      );
      try {
        const model = await readModel(name, new Files([...document.querySelector('input').files]));
        const { solid } = placeModel(
          model,
          { ignore: pattern ? [pattern] : [] },
          await Survey.create(),
        );
        return { json: `[${cornersOf(solid)}]` };
      } catch (error) {
        if (error instanceof FileFault) return { cause: error.message };
        throw error;
      }
    },
    [basename(path), pattern],
  );
  return { cause, corners: json && JSON.parse(json) };
}

/** Whether triangle `i` is the same in both, from whichever corner it starts. */
function isSameTriangle(a, b, i, tolerance) {
  return [0, 3, 6].some((turn) =>
    a
      .slice(9 * i, 9 * i + 9)
      .every((value, k) => Math.abs(value - b[9 * i + ((k + turn) % 9)]) <= tolerance),
  );
}

/** Each side may add what only it knows, such as a vertex's number or how to mend the fault. */
const CAUSES = [
  /NaN or infinity/,
  /past the limit of \d+ m/,
  /^needs the file [^,:]+/,
  /^is truncated(?= at line \d+, |: its JSON)/,
  /^is damaged(?= at line \d+, |: it is not valid JSON)/,
];
const gist = (cause) => CAUSES.map((pattern) => cause?.match(pattern)?.[0]).find(Boolean) ?? cause;

async function assertAgreed(path, pattern) {
  const [program, playground] = [readInProgram(path, pattern), await readInPage(path, pattern)];
  assert.equal(gist(playground.cause), gist(program.cause));
  if (program.cause) return program.cause;
  assert.equal(playground.corners.length, program.corners.length);
  const tolerance =
    2e-6 * program.corners.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  for (let i = 0; i < program.corners.length / 9; i++)
    assert.ok(
      isSameTriangle(program.corners, playground.corners, i, tolerance),
      `triangle ${i} differs`,
    );
  return program.corners;
}

const levelsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(obj|gltf|glb)$/i.test(name))
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

function boundsOf(corners) {
  const along = (axis, pick) =>
    corners.filter((_, i) => i % 3 === axis).reduce((a, b) => pick(a, b));
  return [0, 1, 2].flatMap((axis) => [along(axis, Math.min), along(axis, Math.max)]);
}

function write(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

async function assertAgreedWhenPacked(path) {
  const bounds = boundsOf(await assertAgreed(path));
  const size = Math.max(bounds[1] - bounds[0], bounds[3] - bounds[2], bounds[5] - bounds[4]);
  for (const options of [[], ['-cc', '-mi']]) {
    const packed = join(scratch, 'packed.glb');
    execFileSync(
      join(PACKAGE, 'node_modules/.bin/gltfpack'),
      ['-i', path, '-o', packed, ...options],
      { stdio: 'ignore' },
    );
    // Quantizing moves a vertex by at most one part in 2^14 of the level.
    for (const [i, side] of boundsOf(await assertAgreed(packed)).entries())
      assert.ok(
        Math.abs(side - bounds[i]) < size / 2 ** 12,
        `gltfpack ${options} moves the bounds`,
      );
  }
}

test('the demo level, as it is and through gltfpack', lacking(), () =>
  assertAgreedWhenPacked(join(REPOSITORY, 'scenes/demo.obj')),
);

test('the real levels, as they are and through gltfpack', lacking(LEVELS), async (t) => {
  const all = levelsIn(LEVELS);
  for (const path of process.env.GW_TEST_FULL
    ? all
    : all.filter((path) => /bridges|house|garage/.test(path)))
    await t.test(basename(path), () => assertAgreedWhenPacked(path));
});

test('the OBJ and glTF 2 files of assimp-testmodels', lacking(TEST_MODELS), async (t) => {
  for (const path of ['OBJ', 'glTF2', 'invalid'].flatMap((folder) =>
    levelsIn(join(TEST_MODELS, folder)),
  ))
    await t.test(path.slice(TEST_MODELS.length), () => assertAgreed(path));
});

test('further files', lacking(process.env.GW_CORPUS ?? '$GW_CORPUS'), async (t) => {
  for (const path of levelsIn(process.env.GW_CORPUS))
    await t.test(basename(path), () => assertAgreed(path));
});

const SQUARE = 'v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 0 5 0\n';

test('odd but whole files, and patterns', lacking(), async () => {
  const counted = async (...given) => (await assertAgreed(...given)).length / 9;
  assert.equal(await counted(write('edge.obj', `o Floor\n${SQUARE}f 1 2 3 4\nl 1 5\n`)), 2);
  assert.equal(
    await counted(write('typed.obj', `\uFEFFv .5 0 1,5\r\tv 0 0 4 # a\rv 4 0 4\rf -3 -2 \\\r -1`)),
    1,
  );
  assert.equal(
    await counted(
      write('map.obj', `${SQUARE}f 1 2 3 4\no a b\nusemtl flags/clip\nf 1 2 5\n`),
      'flags/*',
    ),
    2,
  );
  assert.equal(await counted(join(REPOSITORY, 'tests/import/regrouped.obj'), 'second'), 2);
  assert.equal(await counted(join(REPOSITORY, 'tests/import/turned.gltf')), 21);
  const named = (gltf) => {
    gltf.nodes.push({ name: 'Trigger volumes.001', children: [2] }, { mesh: 0 });
    gltf.scenes[0].nodes.push(1);
  };
  assert.equal(await counted(write('named.glb', glbOf(WALL, named)), 'Trigger volumes.*'), 2);
});

test('damaged files', lacking(), async () => {
  const required = (name, extend) => (gltf) => {
    gltf.extensionsRequired = gltf.extensionsUsed = [name];
    extend?.(gltf);
  };
  const draco = ({ meshes }) =>
    (meshes[0].primitives[0].extensions = {
      KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } },
    });
  const cases = [
    ['cut.obj', `${SQUARE}f 1 2 3\nf 1 3`, /truncated at line 7/],
    ['index.obj', `${SQUARE}f 1 2 9\n`, /names a vertex past the last/],
    ['photo.obj', Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0]), /JPEG/],
    ['cut.glb', glbOf(FLOOR).subarray(0, -30), /truncated at byte/],
    [
      'cut.gltf',
      readFileSync(join(REPOSITORY, 'tests/import/turned.gltf')).subarray(0, 300),
      /truncated/,
    ],
    ['words.gltf', 'words', /damaged/],
    ['draco.glb', glbOf(FLOOR, required('KHR_draco_mesh_compression', draco)), /Draco data/],
    [
      'unknown.glb',
      glbOf(FLOOR, required('ACME_terrain')),
      /requires the glTF extension ACME_terrain/,
    ],
    ['short.glb', glbOf(FLOOR, ({ accessors }) => (accessors[0].count = 60)), /past the end/],
    ['huge.glb', glbOf(FLOOR, ({ accessors }) => (accessors[0].count = 2e9)), /limit/],
    ['far.glb', glbOf(FLOOR.map((x) => 1e4 * x)), /past the limit/],
    ['nan.glb', glbOf([NaN, ...FLOOR.slice(1)]), /NaN/],
    [
      'split.glb',
      glbOf(FLOOR, ({ buffers }) => (buffers[0].uri = 'floor.bin')),
      /needs the file floor.bin/,
    ],
  ];
  for (const [name, bytes, cause] of cases)
    assert.match(await assertAgreed(write(name, bytes)), cause, name);
});
