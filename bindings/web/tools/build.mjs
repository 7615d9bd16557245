// Builds dist/: the core as WebAssembly, the bindings generated from its headers, and the package.
import { spawnSync } from 'node:child_process';
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readBindings } from '../../../scripts/api/bindings.mjs';
import { exportedCalls } from './generate/calls.mjs';
import { generate } from './generate/index.mjs';
import { minifyExports } from './minify.mjs';
import { DIST, PACKAGE, REPOSITORY } from './paths.mjs';
import { buildWasm } from './wasm.mjs';

const api = readBindings();
const exported = exportedCalls(api).map(({ name }) => name);
const { binary, names } = minifyExports(await buildWasm(exported));
generate(api, binary, names);

rmSync(DIST, { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const compiled = spawnSync(process.execPath, [tsc, '--project', PACKAGE], {
  stdio: ['ignore', 2, 2],
});
if (compiled.status !== 0) process.exit(1);
writeFileSync(join(DIST, 'groundwork.wasm'), binary);
copyFileSync(join(REPOSITORY, 'LICENSE'), join(PACKAGE, 'LICENSE'));
console.error(
  `groundwork.wasm: ${binary.length} bytes, ${gzipSync(binary, { level: 9 }).length} gzipped`,
);
