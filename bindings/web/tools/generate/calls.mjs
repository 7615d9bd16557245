// A method or a function for each C function, and the type of the module's exports.
import { TYPESCRIPT } from '../../../../scripts/api/hints.mjs';
import { partsOf } from './arguments.mjs';
import { camel, functionName, pascal } from './names.mjs';
import { valueOf } from './values.mjs';

const IMPORTS = `import { check, errorAt, fill, getEvents, Output, put, putArray, type Points } from '../runtime/call.js';
import { reserve, scoped, view as memoryView, wasm } from '../runtime/memory.js';
import type { PackedArray } from '../runtime/packed.js';
import { getParams, putParams, checkOptions, updateParams } from '../runtime/params.js';
import { addressOf, addressOfLent, Resource } from '../runtime/resource.js';
import * as values from '../runtime/values.js';
import type * as api from '../api.js';
import { putTaggedTriangles, putTriangles, type Triangles } from '../runtime/triangles.js';
import * as codecs from './codecs.js';
import { tables } from './tables.js';
import type * as types from './types.js';`;

export const exportedCalls = (api) => api.calls.filter(({ name }) => !TYPESCRIPT.leftOut.has(name));

const generatedCalls = (api, owner) =>
  exportedCalls(api).filter(
    (call) =>
      call.owner === owner &&
      !call.isByHand &&
      ['fallible', 'getter', 'events'].includes(call.form),
  );

const generatedClasses = (api) =>
  api.objects.filter(({ name }) => !TYPESCRIPT.classesByHand.test(name));

const lines = (statements) => statements.filter(Boolean).join('\n');

const invocation = ({ name }, parts) =>
  `wasm.${name}(${parts.flatMap((part) => part.pass).join(', ')})`;

const withDefault = ({ name, fallback }) =>
  fallback === 'undefined' ? name : `${name} = ${fallback}`;

function declare(input) {
  if (input.fallback === 'undefined') return `${input.name}?: ${input.type}`;
  return `${input.name}: ${input.type}${input.fallback ? ` = ${input.fallback}` : ''}`;
}

/**
 * What must be given comes first, in order. What is `optional` follows, unless the call has
 * parameter structs: then it joins them in one object.
 */
export function layoutOf(parts) {
  const inputs = parts.filter((part) => part.input);
  const optional = inputs.filter((part) => part.input.fallback);
  return {
    required: inputs.filter((part) => !part.input.fallback),
    optional,
    options: parts.find((part) => part.options),
    isOneObject: optional.length > 0 && parts.some(({ arg }) => arg.role === 'params'),
  };
}

function signatureOf(parts, isUpdate) {
  const layout = layoutOf(parts);
  const optional = layout.optional.map((part) => part.input);
  const { table, type } = layout.options?.options ?? {};
  const list = layout.required.map((part) => declare(part.input));
  let unpack = '';
  if (layout.isOneObject) {
    const extras = optional.map((input) => `${input.name}?: ${input.type} | undefined`);
    list.push(`options: ${type ? `${type} & ` : ''}{ ${extras.join('; ')} } = {}`);
    const others = JSON.stringify(optional.map(({ name }) => name));
    if (table) layout.options.pass = [`putParams(${table}, options, ${others})`];
    const checked = `checkOptions(options${table ? '' : `, ${others}`})`;
    unpack = `const { ${optional.map(withDefault).join(', ')} } = ${checked};`;
  } else if (table) {
    list.push(isUpdate ? `params: ${type} | null` : `params: ${type} = {}`);
  } else {
    list.push(...optional.map(declare));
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
  const load = `(at) => wasm.${getter}(${pass.join(', ')})`;
  setting.pass = [`updateParams(${setting.options.table}, params, ${load})`];
}

function fallibleCall(call) {
  const { getter } = call;
  const parts = partsOf(call);
  if (getter) startFromGetter(parts, getter);

  const { list, unpack } = signatureOf(parts, getter);
  const buffers = parts.flatMap((part) => part.buffer ?? []);
  const result = resultOf(parts);
  const statements = [
    unpack,
    ...parts.map((part) => part.before),
    buffers.length > 0
      ? `fill([${buffers.join(', ')}], () => ${invocation(call, parts)});`
      : `check(${invocation(call, parts)});`,
    ...parts.map((part) => part.after),
    ...call.loans.map(({ action, object }) => `this.${camel(action)}(${camel(object)});`),
    result.value && `return ${result.value};`,
  ];
  return {
    doc: getter ? `${call.doc}\nWhat is left out stays as it is; \`null\` resets all.` : call.doc,
    text: `${functionName(call)}(${list.join(', ')}): ${result.type} {
return scoped(() => {\n${lines(statements)}\n});\n}`,
  };
}

/** A method that takes nothing and gives a number is a property. */
export const isProperty = ({ form, owner, args, returns }) =>
  form === 'getter' && owner && args.length === 1 && returns.name !== 'uint64_t';

/** For what returns its answer itself, such as a count or a hash. */
function getterCall(call) {
  const parts = partsOf(call);
  const answer = invocation(call, parts);
  const value = {
    uint64_t: `BigInt.asUintN(64, ${answer})`,
    uint32_t: `${answer} >>> 0`,
    float: answer,
  }[call.returns.pointers === 0 && call.returns.name];
  if (!value) throw new Error(`${call.name}: cannot return ${call.returns.text}`);
  const head = `${functionName(call)}(${signatureOf(parts).list.join(', ')})`;
  const body = lines([...parts.map((part) => part.before), `return ${value};`]);
  const isSimple = parts.every((part) => !part.input);
  return {
    doc: call.doc,
    text: `${isProperty(call) ? 'get ' : ''}${head}: ${valueOf({ type: call.returns }).type} { ${isSimple ? body : `return scoped(() => {\n${body}\n});`} }`,
  };
}

const eventsCall = (call) => ({
  doc: call.doc.replace(/, valid until the next/, ''),
  text: `${functionName(call)}(): types.GroundworkEvent[] { return getEvents((countAt) => wasm.${call.name}(this.address, countAt)); }`,
});

/** What Resource's constructor takes. */
function originOf(call) {
  const parts = partsOf(call);
  const { list, unpack } = signatureOf(parts);
  const lenders = call.loans.map(({ object }) => camel(object));
  const create = lines([...parts.map((part) => part.before), `return ${invocation(call, parts)};`]);
  const origin = `{ create: (createdAt: number) => {\n${create}\n}, borrows: [${lenders.join(', ')}] }`;
  return { list: list.join(', '), unpack, origin };
}

/** gw_x_create is the constructor, and gw_x_create_for_part the static method `createForPart`. */
function constructorOf(call) {
  const { list, unpack, origin } = originOf(call);
  if (call.words === 'create') return `constructor(${list}) {\n${unpack}\nsuper(${origin});\n}`;
  const type = pascal(call.made);
  return `static ${camel(call.words)}(${list}): ${type} {
${unpack}\nreturn Reflect.construct(Resource, [${origin}], ${type}) as ${type};\n}`;
}

export function writeCalls(api, comment) {
  const forms = { fallible: fallibleCall, getter: getterCall, events: eventsCall };
  const callsOf = (owner, prefix) =>
    generatedCalls(api, owner)
      .map((call) => forms[call.form](call))
      .map(({ doc, text }) => comment(doc) + prefix + text)
      .join('\n\n');
  const classOf = ({ name, doc }) => {
    const members = `/** @internal */\nget cName(): string { return '${name}'; }\n\n${callsOf(name, '')}`;
    if (TYPESCRIPT.classesByHand.test(name)) {
      return `export abstract class ${pascal(name)}Methods extends Resource {\n${members}\n}`;
    }
    const constructors = api.calls
      .filter(({ made }) => made === name)
      .map((call) => comment(call.doc) + constructorOf(call));
    return `${comment(doc)}export class ${pascal(name)} extends Resource {
${constructors.join('\n\n')}\n\n${members}\n}`;
  };
  return [IMPORTS, ...api.objects.map(classOf), callsOf(undefined, 'export function ')].join(
    '\n\n',
  );
}

export function writeFunctionList(api) {
  const classes = generatedClasses(api).map(({ name }) => pascal(name));
  const names = [...classes, ...generatedCalls(api, undefined).map(functionName)];
  return `export { ${names.join(', ')} } from './calls.js';`;
}

export function writeExports(api) {
  const typeOf = ({ name, pointers }) =>
    (pointers === 0 && { void: 'void', uint64_t: 'bigint' }[name]) || 'number';
  const members = exportedCalls(api).map(({ name, params, returns }) => {
    const list = params.map((param) => `${param.name}: ${typeOf(param.type)}`);
    return `${name}: (${list.join(', ')}) => ${typeOf(returns)};`;
  });
  return `export interface CoreExports {\n${members.join('\n')}\n}`;
}
