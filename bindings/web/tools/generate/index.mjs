// Writes src/generated from the C headers and the shaders.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GENERATED, REPOSITORY } from '../paths.mjs';
import { writeCalls, writeExports, writeFunctionList } from './calls.mjs';
import { writeCodecs, writeTables, writeTypes } from './data.mjs';
import { camel, commentWriter } from './names.mjs';

function writeShaders() {
  const folder = join(REPOSITORY, 'shaders');
  const constant = (file) => {
    const source = readFileSync(join(folder, file), 'utf8').replace(/ *\/\/.*/g, '');
    return `export const ${camel(file.replace('.', '_'))}: string = ${JSON.stringify(source)};`;
  };
  return readdirSync(folder)
    .filter((file) => file.match(/\.(vert|frag|glsl)$/))
    .map(constant)
    .join('\n');
}

export function generate(api, binary, exportNames) {
  const comment = commentWriter(api);
  const files = {
    binary: `export const base64: string = '${binary.toString('base64')}';`,
    calls: writeCalls(api, comment),
    codecs: writeCodecs(api),
    exports: `${writeExports(api)}\n\nexport const EXPORT_NAMES = ${JSON.stringify(exportNames)};`,
    functions: writeFunctionList(api),
    shaders: writeShaders(),
    tables: writeTables(api),
    types: writeTypes(api, comment),
  };
  mkdirSync(GENERATED, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(GENERATED, `${name}.ts`), `// Written by tools/generate.\n\n${text}\n`);
  }
}
