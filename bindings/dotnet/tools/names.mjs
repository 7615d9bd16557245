// C names, types and comments, as C# spells them.
import { CSHARP } from '../../../scripts/api/hints.mjs';

const SCALARS = {
  char: 'byte',
  double: 'double',
  float: 'float',
  int32_t: 'int',
  uint8_t: 'byte',
  uint32_t: 'int',
  uint64_t: 'ulong',
  void: 'void',
};
const KEYWORDS = /^(base|checked|default|event|fixed|in|lock|object|out|ref|string)$/;

export const pascal = (name) =>
  name
    .toLowerCase()
    .replace(/^gw_/, '')
    .replace(/(?:^|_)(\w)/g, (_, letter) => letter.toUpperCase());

export function camel(name) {
  if (name === 'params') return 'parameters';
  const word = pascal(name).replace(/^\w/, (letter) => letter.toLowerCase());
  return KEYWORDS.test(word) ? `@${word}` : word;
}

export const typeName = (name) => CSHARP.types[name] ?? pascal(name);

/** The type of one value of a field or an argument, less its stars. A flag is still a word here. */
export function valueType(value) {
  const { type, meaning } = value;
  if (type.kind !== 'scalar' && type.kind !== 'void') return typeName(type.name);
  if (value.enum) return typeName(value.enum);
  return meaning === 'mask' || meaning === 'bits' ? 'uint' : SCALARS[type.name];
}

export const isFlag = ({ meaning }) => meaning === 'flag';

/** Whether a call's first argument is the struct that it is named for, and so C#'s `this`. */
export const isOnStruct = ({ name, args: [first] }) =>
  first?.role === 'value' && first.type.pointers === 1 && name.startsWith(`${first.type.name}_`);

export const isMethod = (call) => Boolean(call.owner) || isOnStruct(call);

/** The longest type with which a function's name starts; or else its first word. */
function prefixOf(api, { name }) {
  const types = [...api.objects, ...api.structs].map((each) => each.name);
  const fitting = types.filter((type) => name.startsWith(`${type}_`));
  return fitting.sort((a, b) => b.length - a.length)[0] ?? name.split('_', 2).join('_');
}

export function classOf(api, call) {
  if (call.owner) return typeName(call.owner);
  if (CSHARP.statics[call.name]) return CSHARP.statics[call.name][0];
  const prefix = prefixOf(api, call);
  const system = api.objects.find(({ name }) => name === `${prefix}_system`);
  return typeName(system?.name ?? prefix);
}

export function methodName(api, call) {
  if (CSHARP.statics[call.name]) return CSHARP.statics[call.name][1];
  const words = call.owner ? call.words : call.name.slice(prefixOf(api, call).length + 1);
  return pascal(/^(events|debug)/.test(words) ? `get_${words}` : words);
}

/** Returns a function that turns a C comment into the lines of an XML one. */
export function commentWriter(api) {
  const types = [...api.structs, ...api.objects, ...api.enums, ...api.aliases];
  const spellings = new Map([
    ...types.map(({ name }) => [name, typeName(name)]),
    ...api.calls.map((call) => [call.name, `${classOf(api, call)}.${methodName(api, call)}`]),
    ...api.objects.map(({ name }) => [`${name}_create`, `new ${typeName(name)}`]),
    ...api.constants.map(({ name }) => [name, `Constants.${pascal(name)}`]),
    ...api.enums.flatMap((each) =>
      each.values.map(({ name, short }) => [name, `${typeName(each.name)}.${pascal(short)}`]),
    ),
  ]);
  return (doc, spell = pascal) => {
    const text = doc
      .replace(
        /\s*(Set `\w+->size` first\.|`(fire|bolt|chain)` may be NULL\.|\(may be NULL\))/g,
        '',
      )
      .replace(/, valid until the next/, '')
      .replace(/\b(gw|GW)_\w+/g, (name) => spellings.get(name) ?? name)
      .replace(/\bNULL\b/g, 'null')
      .replace(/(?<=\bis )0 or 1\b/g, 'true or false')
      .replaceAll('->', '.')
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replace(/`(?![au]_)([a-z_]+)`/g, (_, name) => `\`${spell(name)}\``)
      .replace(/`([^`]*)`/g, '<c>$1</c>')
      .trim();
    return text ? `<summary>${text}</summary>`.split('\n').map((line) => `/// ${line}`) : [];
  };
}

/** `head { body }`, as lines. */
export const block = (head, body) => [
  ...[head].flat(),
  '{',
  ...body.map((line) => line && `    ${line}`),
  '}',
];

/** Runs of lines, with an empty one between them. */
export const spaced = (runs) => runs.flatMap((lines, i) => (i > 0 ? ['', ...lines] : lines));
