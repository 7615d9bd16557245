// C names and comments, as TypeScript spells them.
import { TYPESCRIPT } from '../../../../scripts/api/hints.mjs';

export const camel = (name) =>
  name
    .toLowerCase()
    .replace(/^gw_/, '')
    .replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

export const pascal = (name) => camel(name).replace(/^\w/, (letter) => letter.toUpperCase());

/** gw_fire_params is `tables.fire`, and its partial form is FireOptions. */
export const tableKey = (name) => camel(name.replace(/_params$/, ''));
export const optionsType = (name) => `${pascal(name.replace(/_params$/, ''))}Options`;

/** The object that holds an enum's bits: `Stops`, `Systems`. */
export const bitSetName = (name) => pascal(name).replace(/s?$/, 's');

export const functionName = ({ name, words }) => TYPESCRIPT.functions[name] ?? camel(words);

/** Returns a function that turns a C comment into a TSDoc block, or into "". */
export function commentWriter(api) {
  const spellings = new Map([
    ...[...api.structs, ...api.objects, ...api.enums].map(({ name }) => [name, pascal(name)]),
    ...api.calls.map((call) => [call.name, `\`${functionName(call)}\``]),
    ...api.constants.map(({ name }) => [name, name.slice('GW_'.length)]),
    ...api.enums.flatMap(({ name: type, values, isBitSet }) =>
      values.map(({ name, short }) => [
        name,
        isBitSet ? `${bitSetName(type)}.${camel(short)}` : `"${camel(short)}"`,
      ]),
    ),
  ]);
  return (doc) => {
    const text = doc
      .replace(/\s*(Set `\w+->size` first\.|`\w+` may be NULL\.|\(may be NULL\))/g, '')
      .replace(/\b(gw|GW)_\w+/g, (name) => spellings.get(name) ?? name)
      .replace(/`[a-z]+(_[a-z]+)+`/g, (name) => (name.startsWith('`u_') ? name : camel(name)))
      .replace(/\bNULL\b/g, 'absent')
      .replace(/\b0 or 1\b/g, 'true or false')
      .replaceAll('->', '.')
      .replaceAll('*/', '* /')
      .trim();
    return text ? `/** ${text.replaceAll('\n', '\n * ')} */\n` : '';
  };
}
