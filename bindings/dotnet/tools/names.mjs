// C names, types and comments, as C# spells them.
import * as hints from './hints.mjs';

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
const ARGUMENTS = { params: 'parameters' };

export const pascal = (name) =>
  name
    .toLowerCase()
    .replace(/^gw_/, '')
    .replace(/(?:^|_)(\w)/g, (_, letter) => letter.toUpperCase());

export const camel = (name) =>
  ARGUMENTS[name] ?? pascal(name).replace(/^\w/, (letter) => letter.toLowerCase());

export const typeName = (name) => hints.RENAMED_TYPES[name] ?? pascal(name);

/** The type of one value of a field or an argument, less its stars. A flag is still a word here. */
export function valueType({ name, type, doc = '' }) {
  if (type.kind !== 'scalar' && type.kind !== 'void') return typeName(type.name);
  if (type.name !== 'uint32_t') return SCALARS[type.name];
  const enumName = /^A (gw_\w+)\.$/.exec(doc)?.[1] ?? hints.ENUM_ARGUMENTS[name];
  return enumName ? typeName(enumName) : hints.UNSIGNED.has(name) ? 'uint' : 'int';
}

export const isFlag = ({ name, type }) => type.name === 'uint32_t' && hints.FLAGS.has(name);

/** An enum's constants, less the words that all of them share. */
export function memberNames({ name, values }) {
  const words = values.map((value) => value.name.replace('GW_ERROR_', 'GW_').split('_'));
  const shared = words[0].findIndex((word, i) => words.some((other) => other[i] !== word));
  if (shared < 0) throw new Error(`${name} has one constant, which gives no prefix to drop`);
  return words.map((parts) => pascal(parts.slice(shared).join('_')));
}

/** Whether a function's first argument is what C# calls `this`. */
export function isMethod({ name, params: [first] }) {
  if (name.endsWith('_create') || name.startsWith('gw_bolt_')) return false;
  return first?.type.kind === 'object' || first?.type.name === 'gw_arc';
}

export function classOf(declaration) {
  const { name, params } = declaration;
  if (name.endsWith('_create')) return typeName(name.replace(/_create$/, ''));
  return isMethod(declaration) ? typeName(params[0].type.name) : hints.HOMES[name.split('_')[1]];
}

/** gw_fire_ignite is Ignite; gw_target_set_position, on a space, is SetTargetPosition. */
export function methodName(declaration) {
  const { name, params } = declaration;
  const words = name.split('_').slice(1);
  const isOwn =
    !isMethod(declaration) ||
    words[0] === 'character' ||
    params[0].type.name.startsWith(`gw_${words[0]}`);
  if (isOwn) words.shift();
  if (!isOwn || words[0] === 'system') [words[0], words[1]] = [words[1], words[0]];
  if (words[0] === 'events' || words[0] === 'debug') words.unshift('get');
  return hints.RENAMED[name] ?? pascal(words.join('_'));
}

/** Returns a function that turns a C comment into the lines of an XML one. */
export function commentWriter(api) {
  const types = [...api.structs, ...api.objects, ...api.enums, ...api.aliases];
  const spellings = new Map([
    ...types.map(({ name }) => [name, typeName(name)]),
    ...api.functions.filter(classOf).map((f) => [f.name, `${classOf(f)}.${methodName(f)}`]),
    ...api.objects.map(({ name }) => [`${name}_create`, `new ${typeName(name)}`]),
    ...api.constants.map(({ name }) => [name, `Constants.${pascal(name)}`]),
    ...api.enums.flatMap((each) =>
      memberNames(each).map((text, i) => [each.values[i].name, `${typeName(each.name)}.${text}`]),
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
