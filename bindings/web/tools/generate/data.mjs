// The types and codecs of the enums, structs and events, and the parameter tables.
import { named } from '../../../../scripts/api/bindings.mjs';
import { bitSetName, camel, optionsType, pascal, tableKey } from './names.mjs';
import { takesPosition, valueOf } from './values.mjs';

/** Structs that src/runtime deals with itself. Those that hold pointers have no use here. */
const BUILT_IN = /^gw_(vec3|quat|error|event)$/;

const plainStructs = (api) =>
  api.structs
    .filter(({ name }) => !BUILT_IN.test(name) && !named(api.tables, name))
    .filter(({ fields }) => fields.every(({ type }) => type.pointers === 0));

const shownFields = ({ fields, presence }) =>
  fields.filter(({ name }) => !name.startsWith('reserved') && name !== presence);

const union = (strings) => strings.map((text) => `'${text}'`).join(' | ');

const enumStrings = ({ values }) => values.map(({ short }) => camel(short));

function structTypes(struct, comment) {
  const name = pascal(struct.name);
  const members = (form) =>
    shownFields(struct).map((field) => {
      const optional = form === 'input' && field.isOptional ? '?' : '';
      return `${comment(field.doc)}${camel(field.name)}${optional}: ${valueOf(field, struct.name)[form]};\n`;
    });
  const doc = comment(struct.presence ? struct.doc.replace(/ With `.*/s, '') : struct.doc);
  const position = takesPosition(struct) ? 'values.Vec3Like | ' : '';
  return `${doc}export interface ${name} {\n${members('type').join('')}}
${doc}export type ${name}Like = ${position}{\n${members('input').join('')}};`;
}

function structCodec(struct) {
  const { type } = valueOf({ type: { kind: 'struct', name: struct.name } });
  const fields = shownFields(struct).map((field) => ({
    key: camel(field.name),
    at: `at + ${field.offset.bits32}`,
    words: field.offset.bits32 / 4,
    isOptional: field.isOptional,
    isRotation: field.type.name === 'gw_quat',
    codec: valueOf(field, struct.name).codec,
  }));
  const presence = struct.fields.find((field) => field.name === struct.presence);
  const presenceAt = `at + ${presence?.offset.bits32}`;
  const reads = fields.map(({ key, at, codec }) => `${key}: ${codec}.read(view, ${at})`);
  // The memory starts as zeros, which stand for a field that is left out.
  const writes = fields.map(({ key, at, codec, isOptional, isRotation }) => {
    const write = (given) => `${codec}.write(view, ${at}, ${given}, field + '.${key}');`;
    if (!isOptional) return write(`given.${key}`);
    if (isRotation) return write(`given.${key} ?? [0, 0, 0, 1]`);
    return `if (given.${key} != null) ${write(`given.${key}`)}`;
  });
  return `export const ${camel(struct.name)}: values.StructCodec<${type}> = {
size: ${struct.size.bits32},
offsets: { ${fields.map(({ key, words }) => `${key}: ${words}`).join(', ')} },
read: (view, at) => ${presence ? `!values.flag.read(view, ${presenceAt}) ? null : ` : ''}({ ${reads.join(', ')} }),
write(view, at, value, field) {
const given = values.${takesPosition(struct) ? 'positioned' : 'record'}(value, field, this.offsets);
${presence ? `values.flag.write(view, ${presenceAt}, true, field);` : ''}${writes.join('\n')}
},
};`;
}

function eventField(field) {
  const read = (codec, { offset }) => `${codec}.read(view, at + ${offset.bits32})`;
  if (field.kind) {
    const [kind, id] = [read('codecs.thingKind', field.kind), read('values.uint32', field.id)];
    return { type: 'types.Thing', read: `{ kind: ${kind}, id: ${id} }` };
  }
  const { type, codec } = valueOf(field);
  return { type, read: read(codec, field) };
}

/** Each type of event, with the fields that it uses under their own names. */
const eventForms = (api) =>
  api.events.map((event) => ({
    ...event,
    type: camel(event.short),
    fields: event.fields.map((field) => ({
      ...eventField(field),
      key: camel(field.key),
      source: field.source,
    })),
  }));

function eventType(api, comment) {
  const members = eventForms(api).map(({ type, fields, doc }) => {
    const rename = (all, source) => `\`${fields.find((f) => f.source === source)?.key ?? source}\``;
    const rest = fields.map((field) => `${field.key}: ${field.type}`).join('; ');
    return `\n| {\n${comment(doc.replace(/`(\w+)`/g, rename))}type: '${type}'; ${rest} }`;
  });
  return `${comment(named(api.structs, 'gw_event').doc)}export type GroundworkEvent = ${members.join('')};`;
}

function eventCodec(api) {
  const cases = eventForms(api).map(({ value, type, fields }) => {
    const reads = fields.map(({ key, read }) => `${key}: ${read}`);
    return `case ${value}: return { type: '${type}', ${reads.join(', ')} };`;
  });
  return `export const event: values.Reader<types.GroundworkEvent> = {
size: ${named(api.structs, 'gw_event').size.bits32},
read(view, at) {
switch (values.uint32.read(view, at)) {
${cases.join('\n')}
default: throw new Error('groundwork.wasm is of another version than this package');
}
},
};`;
}

function paramType({ kind, choices }, form) {
  const like = form === 'input' ? 'Like' : '';
  const special = {
    flag: 'boolean',
    enum: union(choices.map(camel)),
    vec3: `values.Vec3${like}`,
    color: `values.Color${like}`,
  };
  return special[kind] ?? 'number';
}

function paramDefault({ kind, choices, default: value }) {
  if (kind === 'flag') return value === 1;
  return kind === 'enum' ? camel(choices[value]) : value;
}

function tableTypes(table, api, comment) {
  const members = (form, mark) =>
    table.params.map((row) => {
      const ranged = ['float', 'uint', 'vec3'].includes(row.kind);
      const range = ranged ? ` From ${row.min} to ${row.max}${row.unit && ` ${row.unit}`}.` : '';
      const doc = `${row.help}${range}\n@defaultValue ${JSON.stringify(paramDefault(row))}`;
      return `${comment(doc)}${camel(row.name)}${mark}: ${paramType(row, form)}${mark && ' | undefined'};\n`;
    });
  const doc = comment(named(api.structs, table.name).doc);
  return `${doc}export interface ${pascal(table.name)} {\n${members('type', '').join('')}}
${doc}export interface ${optionsType(table.name)} {\n${members('input', '?').join('')}}`;
}

export function writeTypes(api, comment) {
  const enumType = (each) =>
    `${comment(each.doc)}export type ${pascal(each.name)} = ${union(enumStrings(each))};`;
  const bitSet = ({ name, doc, values }) => {
    const bits = values.map((bit) => `${comment(bit.doc)}${camel(bit.short)}: ${bit.value},\n`);
    return `${comment(doc)}export const ${bitSetName(name)} = {\n${bits.join('')}} as const;`;
  };
  const constant = ({ name, doc, value }) =>
    `${comment(doc)}export const ${name.slice('GW_'.length)} = ${value};`;
  const handles = api.aliases.filter(({ name }) => name.endsWith('_id'));
  const text = [
    "import type * as values from '../runtime/values.js';",
    ...api.constants.map(constant),
    ...handles.map(({ name, doc }) => `${comment(doc)}export type ${pascal(name)} = number;`),
    ...api.enums.map((each) => (each.isBitSet ? bitSet(each) : enumType(each))),
    ...plainStructs(api).map((struct) => structTypes(struct, comment)),
    ...api.tables.map((table) => tableTypes(table, api, comment)),
    eventType(api, comment),
  ].join('\n\n');
  return text.replace(/\btypes\.(?=[A-Z])/g, '');
}

export function writeCodecs(api) {
  const enumCodec = (each) => {
    const pairs = enumStrings(each).map((text, i) => `${text}: ${each.values[i].value}`);
    return `export const ${camel(each.name)} = values.choice<types.${pascal(each.name)}>({ ${pairs.join(', ')} });`;
  };
  const { size, fields } = named(api.structs, 'gw_error');
  const offsets = fields.map(({ name, offset }) => `${name}: ${offset.bits32}`);
  return [
    "import * as values from '../runtime/values.js';\nimport type * as types from './types.js';",
    `export const ERROR_LAYOUT = { size: ${size.bits32}, ${offsets.join(', ')} };`,
    ...api.enums.filter(({ isBitSet }) => !isBitSet).map(enumCodec),
    ...plainStructs(api).map(structCodec),
    eventCodec(api),
  ]
    .join('\n\n')
    .replace(/\bcodecs\./g, '');
}

export function writeTables(api) {
  const entries = api.tables.map(({ name, initializer, params }) => {
    const { size, fields } = named(api.structs, name);
    const rows = params.map((row) => ({
      ...row,
      name: camel(row.name),
      cName: row.name,
      default: paramDefault(row),
      choices: row.choices.map(camel),
      offset: fields.find((field) => field.name === row.name).offset.bits32,
    }));
    const table = JSON.stringify({ cName: name, cDefault: initializer, size: size.bits32, rows });
    return `${tableKey(name)}: ${table} as ParamTable<types.${pascal(name)}, types.${optionsType(name)}>,`;
  });
  return `import type { ParamTable } from '../runtime/params.js';
import type * as types from './types.js';

/** Every parameter of the core with its default, range, unit and help, for sliders and editors. */
export const tables = {\n${entries.join('\n')}\n};`;
}
