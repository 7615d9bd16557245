// Constants, enums, handles, plain structs and parameter classes.
import { named } from '../../../scripts/api/bindings.mjs';
import { BIT_SETS, CSHARP, DAMAGE_SOURCES } from '../../../scripts/api/hints.mjs';
import { block, camel, isFlag, pascal, spaced, typeName, valueType } from './names.mjs';

const SEQUENTIAL = '[StructLayout(LayoutKind.Sequential)]';
const NONE_OTHERWISE = '/// <summary>None for a type of event that does not have it.</summary>';
const INT_MAX = 2 ** 31 - 1;

const memberNames = ({ values }) => values.map(({ short }) => pascal(short));

function constant({ name, type, value }) {
  if (type === 'float') return `float ${pascal(name)} = ${value}f`;
  const bitSet = Object.values(BIT_SETS).find((set) => name.startsWith(`${set.toUpperCase()}_`));
  if (bitSet) return `${typeName(bitSet)} ${pascal(name)} = (${typeName(bitSet)})${value}`;
  if (CSHARP.unsigned.test(name)) {
    return `uint ${pascal(name)} = ${value}`;
  }
  return `int ${pascal(name)} = ${value | 0}`;
}

function enumeration(each, comment) {
  const names = memberNames(each);
  const members = each.values.flatMap(({ doc, value }, i) => [
    ...comment(doc),
    `${names[i]} = ${value},`,
  ]);
  const head = `public enum ${typeName(each.name)}`;
  return block([...comment(each.doc), each.isBitSet ? `[Flags] ${head} : uint` : head], members);
}

function handle({ name, doc }, comment) {
  const type = typeName(name);
  const head = [
    ...comment(`${doc} A handle, which goes stale when its thing dies. The default is none.`),
    SEQUENTIAL,
    `public partial struct ${type} : IEquatable<${type}>`,
  ];
  return block(head, [
    'public readonly uint Value;',
    `public ${type}(uint value) { Value = value; }`,
    'public bool IsNone => Value == 0;',
    `public bool Equals(${type} other) => Value == other.Value;`,
    `public override bool Equals(object other) => other is ${type} && Equals((${type})other);`,
    'public override int GetHashCode() => unchecked((int)Value);',
    `public override string ToString() => "${type} " + Value;`,
    `public static bool operator ==(${type} a, ${type} b) => a.Value == b.Value;`,
    `public static bool operator !=(${type} a, ${type} b) => a.Value != b.Value;`,
  ]);
}

/** What the field is called in the struct that C sees. Flags and arrays hide behind accessors. */
export const storedName = (field) =>
  isFlag(field) || field.type.length > 0 ? camel(field.name) : pascal(field.name);

function field(each, comment) {
  const { name, doc, type } = each;
  const stored = storedName(each);
  if (type.pointers > 0) return [`public IntPtr ${stored};`];
  if (type.length > 0) {
    const item = valueType(each);
    const storage = `internal fixed ${item} ${stored}[${type.length}];`;
    if (name === 'reserved' || type.name === 'char') return [storage];
    const pinned = (statement) => `{ fixed (${item}* p = ${stored}) ${statement}; }`;
    const span = `new Span<${item}>(p, ${type.length})`;
    return [
      storage,
      ...comment(`${doc} It has ${type.length} numbers.`),
      `public void Set${pascal(name)}(ReadOnlySpan<${item}> from) ${pinned(`from.CopyTo(${span})`)}`,
      `public void Get${pascal(name)}(Span<${item}> into) ${pinned(`${span}.CopyTo(into)`)}`,
    ];
  }
  if (isFlag(each)) {
    const property = name === 'hit' ? 'Found' : pascal(name);
    return [
      `int ${stored};`,
      ...comment(doc.replace(/^0 or 1\.$/, '').replace(/^1\b/, 'True')),
      `public bool ${property} { get { return ${stored} != 0; } set { ${stored} = value ? 1 : 0; } }`,
    ];
  }
  return [...comment(doc), `public ${valueType(each)} ${stored};`];
}

export const structName = (name) => (CSHARP.internal.has(name) ? 'Native' : '') + typeName(name);

function struct({ name, doc, fields }, comment) {
  const head = [
    ...comment(
      doc.replace('With `hit` 0', 'Unless `found`').replace('With `found` 0', 'Unless `found`'),
    ),
    ...(name === 'gw_vec3' ? ['[Serializable]'] : []),
    SEQUENTIAL,
    `${CSHARP.internal.has(name) ? 'internal' : 'public'} unsafe partial struct ${structName(name)}`,
  ];
  return block(
    head,
    fields.flatMap((each) => field(each, comment)),
  );
}

/** A table's row as a field: its type, its default and, for a flag, how C stores it. */
function row(param, enums) {
  const name = pascal(param.name);
  if (Object.hasOwn(BIT_SETS, param.name)) {
    const type = typeName(BIT_SETS[param.name]);
    return { name, type, value: `(${type})${param.default}` };
  }
  switch (param.kind) {
    case 'float':
      return { name, type: 'float', value: `${param.default}f` };
    case 'flag':
      return { name, type: 'bool', value: param.default ? 'true' : 'false', isFlag: true };
    case 'vec3':
    case 'color':
      return { name, type: 'Vec3', value: `new Vec3(${param.default.join('f, ')}f)` };
    case 'enum': {
      const choices = param.choices.map(pascal);
      const match = enums.find((each) => `${memberNames(each)}` === `${choices}`);
      if (!match) throw new Error(`${param.name}: no enum has the constants ${param.choices}`);
      const type = typeName(match.name);
      return { name, type, value: `${type}.${choices[param.default]}` };
    }
    default:
      return { name, type: param.max > INT_MAX ? 'uint' : 'int', value: param.default };
  }
}

function rowDoc({ kind, help, min, max, unit }) {
  const isRanged = ['float', 'uint', 'vec3', 'color'].includes(kind);
  return isRanged ? `${help} From ${min} to ${max}${unit && ` ${unit}`}.` : help;
}

// A class, since `new` on a struct would start every field from zero. Raw is the struct C takes.
function parameters(table, api, comment) {
  const type = typeName(table.name);
  const { doc } = api.structs.find(({ name }) => name === table.name);
  const rows = table.params.map((param) => ({ ...row(param, api.enums), doc: rowDoc(param) }));
  const head = [
    ...comment(`${doc} A new one holds the defaults.`),
    '[Serializable]',
    `public sealed unsafe partial class ${type} : Parameters`,
  ];
  const raw = rows.map(({ name, type, isFlag }) => `public ${isFlag ? 'int' : type} ${name};`);
  const writes = rows.map(
    ({ name, isFlag }) => `raw->${name} = ${name}${isFlag ? ' ? 1 : 0' : ''};`,
  );
  const reads = rows.map(({ name, isFlag }) => `${name} = raw->${name}${isFlag ? ' != 0' : ''};`);
  return block(
    head,
    spaced([
      ...rows.map((r) => [...comment(r.doc), `public ${r.type} ${r.name} = ${r.value};`]),
      [`public ${type} Clone() => (${type})MemberwiseClone();`],
      block('public override void Check()', ['Raw raw;', 'Check(Write(&raw));']),
      [`internal override NativeParamTable* NativeTable => Native.${table.name}_table();`],
      block([SEQUENTIAL, 'internal struct Raw'], ['public uint Size;', ...raw]),
      block('internal Raw* Write(Raw* raw)', [
        'raw->Size = (uint)sizeof(Raw);',
        ...writes,
        'return raw;',
      ]),
      block(`internal ${type} Read(Raw* raw)`, [...reads, 'return this;']),
    ]),
  );
}

/** A property of GameEvent for each handle that some type of event has: `Fire`, `SwallowedHole`. */
function eventHandles(api) {
  const causes = api.enums.find(({ name }) => name === 'gw_cause').values;
  const places = api.events.flatMap(({ short, fields }) =>
    fields
      .filter(({ handle }) => handle)
      .map(({ key, source, handle }) => {
        const noun = handle.slice('gw_'.length, -'_id'.length);
        const property = pascal(key.endsWith(noun) ? key : `${key}_${noun}`);
        return { property, handle, source, test: `Type == GameEventType.${pascal(short)}` };
      }),
  );
  for (const { name, short } of causes.filter((cause) => DAMAGE_SOURCES[cause.name])) {
    const handle = DAMAGE_SOURCES[name];
    const test = `Type == GameEventType.Damage && Index == (int)Cause.${pascal(short)}`;
    places.push({ property: pascal(handle).replace(/Id$/, ''), handle, source: 'source', test });
  }
  const properties = [...new Set(places.map(({ property }) => property))].map((property) => {
    const own = places.filter((place) => place.property === property);
    const type = typeName(own[0].handle);
    return [
      NONE_OTHERWISE,
      `public ${type} ${property} => new ${type}(`,
      ...own.map(({ test, source }) => `    ${test} ? (uint)${pascal(source)} :`),
      '    0);',
    ];
  });
  const things = api.events.flatMap(({ short, fields }) =>
    fields
      .filter(({ kind }) => kind)
      .map(({ kind, id }) => {
        const thing = `new Thing((ThingKind)${pascal(kind.name)}, (uint)${pascal(id.name)})`;
        return `    Type == GameEventType.${pascal(short)} ? ${thing} :`;
      }),
  );
  const thing = [NONE_OTHERWISE, 'public Thing Thing =>', ...things, '    default(Thing);'];
  return block('public partial struct GameEvent', spaced([...properties, thing]));
}

/** Each kind of handle converts to a Thing, and a Thing gives its handle back as that kind. */
function thingHandles(api) {
  const members = named(api.enums, 'gw_thing_kind')
    .values.filter(({ short }) => named(api.aliases, `gw_${short}_id`))
    .map(({ short }) => {
      const [name, kind] = [pascal(short), `ThingKind.${pascal(short)}`];
      return [
        '/// <summary>None for a thing of another kind.</summary>',
        `public ${name}Id ${name} => new ${name}Id(Kind == ${kind} ? Id : 0);`,
        `public static implicit operator Thing(${name}Id id) => id.IsNone ? default(Thing) : new Thing(${kind}, id.Value);`,
      ];
    });
  return block('public partial struct Thing', spaced(members));
}

export function writeData(api, comment) {
  const isTable = ({ name }) => api.tables.some((table) => table.name === name);
  const constants = api.constants.flatMap((each) => [
    ...comment(each.doc),
    `public const ${constant(each)};`,
  ]);
  return {
    Constants: [
      block([...comment('Limits and marks.'), 'public static class Constants'], constants),
    ],
    Enums: api.enums.map((each) => enumeration(each, comment)),
    Handles: api.aliases.filter(({ name }) => name.endsWith('_id')).map((a) => handle(a, comment)),
    Structs: api.structs.filter((each) => !isTable(each)).map((each) => struct(each, comment)),
    Events: [eventHandles(api)],
    Things: [thingHandles(api)],
    Params: api.tables.map((table) => parameters(table, api, comment)),
  };
}
