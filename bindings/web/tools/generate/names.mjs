// C names and comments, as TypeScript spells them.
import { CLASS_PREFIXES, FREE, RENAMED } from './hints.mjs';

export const camel = (name) =>
  name
    .toLowerCase()
    .replace(/^gw_/, '')
    .replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

export const pascal = (name) => camel(name).replace(/^\w/, (letter) => letter.toUpperCase());

/** gw_fire_params is `tables.fire`, and its partial form is FireOptions. */
export const tableKey = (name) => camel(name.replace(/_params$/, ''));
export const optionsType = (name) => `${pascal(name.replace(/_params$/, ''))}Options`;

/** The opaque struct of which a function is a method, if any. */
export function ownerOf({ name, params }) {
  return params[0]?.type.kind === 'object' && !FREE.has(name) ? params[0].type.name : undefined;
}

/** gw_fire_ignite is `ignite`; gw_target_set_position, on a space, is `setTargetPosition`. */
export function functionName(declaration) {
  const owner = ownerOf(declaration);
  if (!owner || RENAMED[declaration.name]) {
    return RENAMED[declaration.name] ?? camel(declaration.name);
  }
  const words = declaration.name.split('_').slice(1);
  const isOwn = CLASS_PREFIXES[owner].includes(words[0]);
  if (isOwn) words.shift();
  if (!isOwn || words[0] === 'system') [words[0], words[1]] = [words[1], words[0]];
  return camel(words.join('_'));
}

/** The strings that stand for an enum's constants: their names, less the words that all share. */
export function enumStrings({ name, values }) {
  const words = values.map((value) => value.name.split('_'));
  const shared = words[0].findIndex((word, i) => words.some((other) => other[i] !== word));
  const skipped = (parts) => (name === 'gw_result_code' && parts[1] === 'ERROR' ? 2 : shared);
  return words.map((parts) => camel(parts.slice(skipped(parts)).join('_')));
}

/** Returns a function that turns a C comment into a TSDoc block, or into "". */
export function commentWriter(api) {
  const spellings = new Map([
    ...[...api.structs, ...api.objects, ...api.enums].map(({ name }) => [name, pascal(name)]),
    ...api.functions.map((each) => [each.name, `\`${functionName(each)}\``]),
    ...api.constants.map(({ name }) => [name, name.slice('GW_'.length)]),
    ...api.enums.flatMap((each) =>
      enumStrings(each).map((text, i) => [each.values[i].name, `"${text}"`]),
    ),
  ]);
  return (doc) => {
    const text = doc
      .replace(/\s*(Set `\w+->size` first\.|`\w+` may be NULL\.|\(may be NULL\))/g, '')
      .replace(/\b(gw|GW)_\w+/g, (name) => spellings.get(name) ?? name)
      .replace(/`[a-z]+(_[a-z]+)+`/g, (name) => (name.startsWith('`u_') ? name : camel(name)))
      .replace(/\bNULL\b/g, 'absent')
      .replaceAll('->', '.')
      .trim();
    return text ? `/** ${text.replaceAll('\n', '\n * ')} */\n` : '';
  };
}
