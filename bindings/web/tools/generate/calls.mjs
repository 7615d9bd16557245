// A method or a function for each C function, and the type of the module's exports.
import { partsOf } from './arguments.mjs';
import { BY_HAND, CLASS_PREFIXES, LEFT_OUT } from './hints.mjs';
import { functionName, ownerOf, pascal } from './names.mjs';

const IMPORTS = `import { check, errorAt, fill, getEvents, Output, put, putArray, type Points } from '../runtime/call.js';
import { reserve, scoped, view as memoryView, wasm } from '../runtime/memory.js';
import type { PackedArray } from '../runtime/packed.js';
import { getParams, putParams, checkOptions, updateParams } from '../runtime/params.js';
import { addressOf, Resource } from '../runtime/resource.js';
import * as values from '../runtime/values.js';
import type { Space } from '../space.js';
import * as codecs from './codecs.js';
import { tables } from './tables.js';
import type * as types from './types.js';`;

function isGenerated({ name, params, returns }) {
  const isAboutLifetime = /_destroy$/.test(name) || params.some(({ type }) => type.pointers > 1);
  const isPlumbing = returns.kind === 'object' || name.endsWith('_table');
  return !(isAboutLifetime || isPlumbing || BY_HAND.has(name) || LEFT_OUT.has(name));
}

const withDefault = ({ name, fallback }) =>
  fallback === 'undefined' ? name : `${name} = ${fallback}`;

function declare(input) {
  if (input.fallback === 'undefined') return `${input.name}?: ${input.type}`;
  return `${input.name}: ${input.type}${input.fallback ? ` = ${input.fallback}` : ''}`;
}

/** What must be given comes first. Where there are options, all the rest joins them. */
function signatureOf(parts, isUpdate) {
  const inputs = parts.flatMap((part) => part.input ?? []);
  const optional = inputs.filter((input) => input.fallback);
  const options = parts.find((part) => part.options)?.options;
  const list = inputs.filter((input) => !input.fallback).map(declare);
  let unpack = '';
  if (!options) {
    list.push(...optional.map(declare));
  } else if (optional.length === 0) {
    list.push(isUpdate ? `params: ${options.type} | null` : `params: ${options.type} = {}`);
  } else {
    const extras = optional.map(({ name, type }) => `${name}?: ${type} | undefined`);
    list.push(`options: ${options.type} & { ${extras.join('; ')} } = {}`);
    const others = optional.map(({ name }) => `'${name}'`).join(', ');
    parts.find((part) => part.options).pass = [`putParams(${options.table}, options, [${others}])`];
    unpack = `const { ${optional.map(withDefault).join(', ')} } = checkOptions(options);`;
  }
  const into = parts.find((part) => part.into)?.into;
  return { list: into ? [...list, `into?: ${into}`] : list, unpack };
}

function resultOf(parts) {
  const results = parts.flatMap((part) => part.result ?? []);
  if (results.length <= 1) return results[0] ?? { type: 'void' };
  const members = (form) =>
    `{ ${results.map((each) => `${each.name}: ${each[form]}`).join(', ')} }`;
  return { type: members('type'), value: members('value') };
}

/** A setter of parameters starts from what its getter gives, so that it takes only the changes. */
function startFromGetter(parts, getter) {
  const setting = parts.find((part) => part.options);
  const pass = parts.flatMap((part) => (part === setting ? 'at' : part.pass));
  const load = `(at) => wasm.${getter.name}(${pass.join(', ')})`;
  setting.pass = [`updateParams(${setting.options.table}, params, ${load})`];
}

function fallibleCall(declaration, api) {
  const parts = partsOf(declaration);
  const getterName = declaration.name.replace('_set_', '_get_');
  const isUpdate = getterName !== declaration.name && parts.some((part) => part.options);
  const getter = isUpdate && api.functions.find(({ name }) => name === getterName);
  if (getter) startFromGetter(parts, getter);

  const { list, unpack } = signatureOf(parts, getter);
  const call = `wasm.${declaration.name}(${parts.flatMap((part) => part.pass).join(', ')})`;
  const buffers = parts.flatMap((part) => part.buffer ?? []);
  const result = resultOf(parts);
  const statements = [
    unpack,
    ...parts.map((part) => part.before),
    buffers.length > 0 ? `fill([${buffers.join(', ')}], () => ${call});` : `check(${call});`,
    ...parts.map((part) => part.after),
    result.value && `return ${result.value};`,
  ];
  return {
    doc: getter
      ? `${declaration.doc}\nWhat is left out stays as it is; \`null\` resets all.`
      : declaration.doc,
    text: `${functionName(declaration)}(${list.join(', ')}): ${result.type} {
return scoped(() => {\n${statements.filter(Boolean).join('\n')}\n});\n}`,
  };
}

/** For what returns its answer itself: a count, a hash or the events. */
function directCall(declaration) {
  const name = functionName(declaration);
  const self = ownerOf(declaration) ? 'this.address' : '';
  const call = `wasm.${declaration.name}(${self})`;
  const number = `${self && 'get '}${name}(): number`;
  const forms = {
    gw_event: `${name}(): types.GroundworkEvent[] { return getEvents((countAt) => wasm.${declaration.name}(${self}, countAt)); }`,
    uint64_t: `${name}(): bigint { return BigInt.asUintN(64, ${call}); }`,
    uint32_t: `${number} { return ${call} >>> 0; }`,
    float: `${number} { return ${call}; }`,
  };
  const text = forms[declaration.returns.name];
  if (!text) throw new Error(`${declaration.name}: cannot return ${declaration.returns.text}`);
  return { doc: declaration.doc.replace(/, valid until the next/, ''), text };
}

export function writeCalls(api, comment) {
  const callsOf = (owner, prefix) =>
    api.functions
      .filter((each) => isGenerated(each) && ownerOf(each) === owner)
      .map((each) =>
        each.returns.name === 'gw_result' ? fallibleCall(each, api) : directCall(each),
      )
      .map(({ doc, text }) => comment(doc) + prefix + text)
      .join('\n\n');
  const classes = Object.keys(CLASS_PREFIXES).map(
    (owner) => `export abstract class ${pascal(owner)}Methods extends Resource {
/** @internal */\nreadonly cName = '${owner}';\n\n${callsOf(owner, '')}\n}`,
  );
  return [IMPORTS, ...classes, callsOf(undefined, 'export function ')].join('\n\n');
}

export function writeFunctionList(api) {
  const names = api.functions.filter((each) => isGenerated(each) && !ownerOf(each));
  return `export { ${names.map(functionName).join(', ')} } from './calls.js';`;
}

export function writeExports(api) {
  const typeOf = ({ name, pointers }) =>
    (pointers === 0 && { void: 'void', uint64_t: 'bigint' }[name]) || 'number';
  const members = api.functions.map(({ name, params, returns }) => {
    const list = params.map((param) => `${param.name}: ${typeOf(param.type)}`);
    return `${name}: (${list.join(', ')}) => ${typeOf(returns)};`;
  });
  return `export interface CoreExports {\n${members.join('\n')}\n}`;
}
