// What a field, an argument or an enum's constant means, beyond its C type.
import { BIT_PATTERNS, BIT_SETS, ENUMS, FLAGS, MASKS } from './hints.mjs';

/** The entry of a table of hints for `holder.name`, or else for `name`. */
export function hintFor(table, holder, name) {
  const key = [`${holder}.${name}`, name].find((each) => Object.hasOwn(table, each));
  return key && table[key];
}

/**
 * One of `flag`, `enum`, `mask`, `bits` and `plain`, with the name of its `enum` if it has one.
 * `said` is what the header says of it: a field's comment, or the words after "`argument` is".
 */
export function meaningOf(api, holder, { name, type }, said) {
  if (type.name !== 'uint32_t') return { meaning: 'plain' };
  if (Object.hasOwn(BIT_SETS, name)) return { meaning: 'mask', enum: BIT_SETS[name] };
  const named = said.match(/^an? (gw_\w+)/i)?.[1] ?? hintFor(ENUMS, holder, name);
  if (api.enums.some((each) => each.name === named)) return { meaning: 'enum', enum: named };
  if (FLAGS.has(name) || /^(0 or 1|1:|1 (while|once|when|if)\b)/.test(said)) {
    return { meaning: 'flag' };
  }
  if (MASKS.has(name) || name.endsWith('_mask')) return { meaning: 'mask' };
  return { meaning: BIT_PATTERNS.has(name) ? 'bits' : 'plain' };
}

/** An enum's constants in snake case, less the words that all of them share. */
export function shortNames({ name, values }) {
  const words = values.map((value) => value.name.replace('GW_ERROR_', 'GW_').split('_'));
  const shared = words[0].findIndex((word, i) => words.some((other) => other[i] !== word));
  if (shared < 0) throw new Error(`${name} has one constant, which gives no prefix to drop`);
  return words.map((parts) => parts.slice(shared).join('_').toLowerCase());
}
