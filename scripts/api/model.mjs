// The public API as plain data, read from the headers through clang. The bindings' generators, the
// ABI record and the parameter reference all start here. `node scripts/api/print.mjs` shows it.
//
//   headers    {name, doc}
//   constants  {name, header, doc, type, value}             type: float, int32_t or uint32_t
//   enums      {name, header, doc, values: [{name, doc, value}]}
//   aliases    {name, header, doc, type}                    gw_result and the handles
//   objects    {name, header, doc}                          opaque structs
//   structs    {name, header, doc, size, align, fields: [{name, doc, type, offset}]}
//   functions  {name, header, doc, returns, params: [{name, type}]}
//   tables     {name, header, list, initializer,
//               params: [{name, kind, default, min, max, unit, choices, help}]}
//
// A type is {text, name, kind, const, pointers, length}: `name` has no qualifier, star or bracket;
// `kind` is scalar, alias, object, struct, params, callback or void; `length` is an array's, or 0.
// Each size, align and offset is {bits64, bits32}, in bytes. Lists are in order of declaration.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Clang } from './clang.mjs';
import { Header } from './headers.mjs';
import { readTables, shortestFloat } from './tables.mjs';

const INCLUDE = fileURLToPath(new URL('../../include', import.meta.url));
const TARGETS = { bits64: 'x86_64-linux-gnu', bits32: 'wasm32' };

const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

function parseType(text, kinds) {
  const callback = text.includes('(');
  const name = callback ? text : text.replace(/\b(const|struct)\b|\*|\[\d+\]/g, '').trim();
  const lengths = [...text.matchAll(/\[(\d+)\]/g)].map(([, length]) => Number(length));
  return {
    text,
    name,
    kind: callback ? 'callback' : (kinds.get(name) ?? 'scalar'),
    const: text.startsWith('const '),
    pointers: callback ? 1 : text.split('*').length - 1,
    length: lengths.length > 0 ? lengths.reduce((a, b) => a * b) : 0,
  };
}

/** Sorts the syntax tree's declarations into the model's lists. Numbers come later. */
function readDeclarations(clang, headers, tables) {
  const model = { enums: [], aliases: [], objects: [], structs: [], functions: [] };
  const nodes = clang.declarations().filter((node) => node.name?.startsWith('gw_'));
  const defined = new Set(nodes.filter((node) => node.completeDefinition).map(({ name }) => name));
  const kinds = new Map([['void', 'void']]);
  for (const { name, type } of nodes.filter((node) => node.kind === 'TypedefDecl')) {
    const isStruct = type.qualType.startsWith('struct ');
    kinds.set(name, !isStruct ? 'alias' : defined.has(name) ? 'struct' : 'object');
  }
  for (const table of tables) kinds.set(table.name, 'params');

  for (const node of nodes) {
    const header = headers.find(({ name }) => name === basename(node.file));
    const named = (child) => ({ name: child.name, doc: header.docOf(child) });
    const typeOf = (child) => parseType(child.type.qualType, kinds);
    const entry = { ...named(node), header: header.name };
    const kind = kinds.get(node.name);
    if (node.kind === 'EnumDecl') {
      model.enums.push({ ...entry, values: children(node, 'EnumConstantDecl').map(named) });
    } else if (node.completeDefinition) {
      const fields = children(node, 'FieldDecl');
      model.structs.push({
        ...entry,
        fields: fields.map((f) => ({ ...named(f), type: typeOf(f) })),
      });
    } else if (node.kind === 'FunctionDecl') {
      const returns = parseType(node.type.qualType.split('(')[0].trim(), kinds);
      const params = children(node, 'ParmVarDecl').map((p) => ({ name: p.name, type: typeOf(p) }));
      model.functions.push({ ...entry, returns, params });
    } else if (node.kind === 'TypedefDecl' && kind === 'alias') {
      model.aliases.push({ ...entry, type: typeOf(node) });
    } else if (node.kind === 'TypedefDecl' && kind === 'object') {
      model.objects.push(entry);
    }
  }
  return model;
}

function addLayouts(clang, structs) {
  const questions = structs.flatMap((struct) => [
    [(struct.size = {}), `sizeof(${struct.name})`],
    [(struct.align = {}), `_Alignof(${struct.name})`],
    ...struct.fields.map((f) => [(f.offset = {}), `offsetof(${struct.name}, ${f.name})`]),
  ]);
  const expressions = questions.map(([, expression]) => expression);
  for (const [width, target] of Object.entries(TARGETS)) {
    const values = clang.evaluate(expressions, target);
    for (const [answer, expression] of questions) answer[width] = values.get(expression);
  }
}

function addValues(clang, constants, enumerators) {
  const typeTest = ({ name }) => `_Generic(${name}, int: 0, unsigned: 1, default: 2)`;
  const names = [...constants, ...enumerators].map(({ name }) => name);
  const values = clang.evaluate([...names, ...constants.map(typeTest)], TARGETS.bits64);
  for (const enumerator of enumerators) enumerator.value = values.get(enumerator.name);
  for (const constant of constants) {
    const value = values.get(constant.name);
    constant.type = ['int32_t', 'uint32_t', 'float'][values.get(typeTest(constant))];
    constant.value = constant.type === 'float' ? shortestFloat(value) : value;
  }
}

/** Reads every header in `includeDirectory`/groundwork. */
export function readApi(includeDirectory = INCLUDE) {
  const folder = join(includeDirectory, 'groundwork');
  const names = readdirSync(folder).filter((name) => name.endsWith('.h'));
  const headers = names.sort().map((name) => new Header(join(folder, name)));
  const clang = new Clang(includeDirectory, names);

  const tables = headers.flatMap((header) => header.tables());
  const constants = headers.flatMap((header) => header.constants());
  const model = readDeclarations(clang, headers, tables);
  addLayouts(clang, model.structs);
  const enumerators = model.enums.flatMap(({ values }) => values);
  addValues(clang, constants, enumerators);
  return {
    headers: headers.map(({ name, doc }) => ({ name, doc })),
    constants,
    ...model,
    tables: readTables(clang, tables, TARGETS.bits64),
  };
}
