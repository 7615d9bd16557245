// Sorts each function and its arguments by the conventions of base.h.
//
// A call's `form` is create, destroy, view (of an object that another owns), table, events, getter
// (it returns its answer) or fallible. Its `owner` is the object of which it is a method, `made`
// the one that it creates, and `words` its name there.
// Each of its `args` covers one or more C `params`, and has a `role`:
//
//   self, error, allocator     supplied by the binding
//   value                      a number, a handle or a struct, by value or by const pointer
//   object                     an opaque struct
//   params, paramsOut          a parameter struct that goes in, or comes out
//   array                      items and their count; unless const, the call changes them in place
//   triangles                  positions, indices and their counts, and perhaps `tags`, one a triangle
//   buffer                     `buffer, capacity, count`
//   output, created            one value, or one new object, that comes out
//
// One that may be left out has a `fallback`, which is null for NULL.
//
// The core goes on reading an object that it was given, so a binding must keep that in memory. Each
// of a call's `loans` is {action, object}, and the action is borrow, lend_to_space or end_loan.
import * as hints from './hints.mjs';
import { hintFor, meaningOf } from './values.mjs';

const VERBS = new Set(
  'add attach clear correct detach draw find get is load release remove reset save set'.split(' '),
);

function formOf({ name, returns, params }) {
  if (name.endsWith('_destroy')) return 'destroy';
  if (params.some(({ type }) => type.kind === 'object' && type.pointers === 2)) return 'create';
  if (returns.kind === 'object') return 'view';
  if (name.endsWith('_table')) return 'table';
  if (returns.name === 'gw_event') return 'events';
  return returns.name === 'gw_result' ? 'fallible' : 'getter';
}

/** gw_fire_ignite is `ignite`; gw_target_set_position, on a space, is `set_target_position`. */
function methodWords(name, owner) {
  const own = [owner.replace(/^gw_|_system$/g, ''), ...(hints.OWN_PREFIXES[owner] ?? [])];
  const prefix = own.find((each) => name.startsWith(`gw_${each}_`));
  const words = name.slice(`gw_${prefix ? `${prefix}_` : ''}`.length).split('_');
  if (words[0] === 'system' && words.length === 2) words.shift();
  if (!prefix || words[0] === 'system') {
    const verb = words.findIndex((word) => VERBS.has(word));
    words.unshift(...words.splice(verb < 0 ? 1 : verb, 1));
  }
  return hints.METHOD_WORDS[name] ?? words.join('_');
}

function roleOf([{ type }, next, , fourth]) {
  const follows = next?.type.pointers === 0 ? next.name : '';
  if (type.name === 'gw_error') return 'error';
  if (type.name === 'gw_allocator') return 'allocator';
  if (type.kind === 'object') return type.pointers === 2 ? 'created' : 'object';
  if (type.kind === 'params') return type.const ? 'params' : 'paramsOut';
  if (type.pointers === 0) return 'value';
  if (fourth?.name === 'triangle_count') return 'triangles';
  if (follows.endsWith('capacity')) return 'buffer';
  if (/_count$|^size$/.test(follows)) return 'array';
  return type.const ? 'value' : 'output';
}

/** What a function's comment says after "`name` is", or after "`name` and `other` are". */
function saidOf(doc, name) {
  const others = '(?:(?:,| and| or) `\\w+`)*';
  const sentence = new RegExp(
    `\`${name}\`${others},? (?:is|are|becomes|(?=may be|an? gw_)) ?([^.;]*)`,
  );
  return doc.replace(/\s+/g, ' ').match(sentence)?.[1] ?? '';
}

function fallbackOf(declaration, { name, type }, role) {
  const hinted = hintFor(hints.OPTIONAL, declaration.name, name);
  const mayBeNull = type.pointers > 0 && saidOf(declaration.doc, name).startsWith('may be NULL');
  const isInput = ['value', 'object', 'array'].includes(role);
  if (!isInput) return undefined;
  return hinted === undefined && mayBeNull ? null : hinted;
}

function loansOf({ name }, args) {
  const objects = args.filter(({ role }) => role === 'object').map((arg) => arg.name);
  const hasBorrower = args.some(({ role }) => role === 'self' || role === 'created');
  if (!hasBorrower || hints.BORROWS_NOTHING.has(name)) return [];
  const action = name.includes('_release_')
    ? 'end_loan'
    : hints.LENDS_TO_SPACE.has(name)
      ? 'lend_to_space'
      : 'borrow';
  return objects.map((object) => ({ action, object }));
}

function readArguments(api, declaration, owner) {
  const rest = [...declaration.params];
  const args = [];
  while (rest.length > 0) {
    const [param] = rest;
    const role = owner && args.length === 0 ? 'self' : roleOf(rest);
    const tags =
      role === 'triangles' && rest[4]?.type.name === 'uint8_t' ? rest[4].name : undefined;
    args.push({
      ...param,
      ...meaningOf(api, declaration.name, param, saidOf(declaration.doc, param.name)),
      role,
      params: rest.splice(0, { triangles: tags ? 5 : 4, buffer: 3, array: 2 }[role] ?? 1),
      tags,
      fallback: fallbackOf(declaration, param, role),
    });
  }
  return args;
}

/** For a setter of parameters, the function that gives those that it would replace. */
function getterOf(api, { name }, args) {
  const isSetter = name.includes('_set_') && args.some(({ role }) => role === 'params');
  if (!isSetter || hints.STARTS_AFRESH.has(name)) return undefined;
  return api.functions.find((other) => other.name === name.replace('_set_', '_get_'))?.name;
}

export function readCall(api, declaration) {
  const { name, params } = declaration;
  const form = formOf(declaration);
  const isMethod = params[0]?.type.kind === 'object' && form !== 'create' && !hints.FREE.has(name);
  const owner = isMethod ? params[0].type.name : undefined;
  const args = readArguments(api, declaration, owner);
  const made = args.find(({ role }) => role === 'created')?.type.name;
  return {
    ...declaration,
    form,
    owner,
    made,
    words: owner ? methodWords(name, owner) : name.slice(`${made ?? 'gw'}_`.length),
    args,
    loans: loansOf(declaration, args),
    getter: getterOf(api, declaration, args),
    isByHand: hints.BY_HAND.has(name),
    chosenCapacity: hints.CHOSEN_CAPACITY[name],
  };
}
