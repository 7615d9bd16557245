// The record of the released API, one fact a line: tests/api-record.txt.
//
//   node scripts/api/record.mjs          adds what is new, and never drops a line
//   node scripts/api/record.mjs --check  fails if a recorded fact no longer holds, or one is missing
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { readWholeApi } from './whole.mjs';

const RECORD = new URL('../../tests/api-record.txt', import.meta.url);

const both = ({ bits64, bits32 }) => `${bits64}/${bits32}`;

function* structFacts({ name, size, fields }, mayGrow) {
  if (!mayGrow) yield `struct ${name} size ${both(size)}`;
  for (const field of fields.filter((each) => each.name !== 'reserved')) {
    yield `field ${name}.${field.name} ${field.type.text} at ${both(field.offset)}`;
  }
}

function* facts(api) {
  for (const { name, returns, params } of api.functions) {
    yield `function ${returns.text} ${name}(${params.map(({ type }) => type.text).join(', ')})`;
  }
  for (const { name, type } of api.aliases) yield `alias ${name} ${type.text}`;
  for (const { name, value } of api.enums.flatMap(({ values }) => values)) {
    yield `enum ${name} ${value}`;
  }
  // Limits may rise, and the version does.
  for (const { name, value } of api.constants) {
    yield /^GW_(MAX|VERSION)_/.test(name) ? `constant ${name}` : `constant ${name} ${value}`;
  }
  const tables = new Set(api.tables.map(({ name }) => name));
  for (const struct of api.structs) yield* structFacts(struct, tables.has(struct.name));
  for (const table of api.tables) {
    for (const param of table.params) {
      yield `default ${table.name}.${param.name} ${JSON.stringify(param.default)}`;
    }
  }
}

const present = new Set(facts(readWholeApi()));
const recorded = new Set(existsSync(RECORD) ? readFileSync(RECORD, 'utf8').trim().split('\n') : []);
const broken = [...recorded].filter((fact) => !present.has(fact));
const added = [...present].filter((fact) => !recorded.has(fact));

for (const fact of broken) console.error(`released, and no longer true: ${fact}`);
if (process.argv.includes('--check')) {
  for (const fact of added) console.error(`not recorded (run scripts/api/record.mjs): ${fact}`);
  process.exitCode = broken.length + added.length > 0 ? 1 : 0;
} else {
  writeFileSync(RECORD, `${[...recorded, ...added].sort().join('\n')}\n`);
  process.exitCode = broken.length > 0 ? 1 : 0;
}
