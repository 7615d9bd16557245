// The part that each argument plays in a TypeScript call. A part may have:
//
//   input    {name, type, fallback}  what the caller gives
//   options  {table, type}           or the parameters that the caller gives last
//   before   a statement that prepares the call
//   pass     the expressions that it passes to C
//   buffer   the name of its Output, when the call may have to be repeated with more room
//   result   {name, type, value}     what the caller gets back
//   after    a statement that follows the call
import { DRAW_DATA, OPTIONAL_IN_TYPESCRIPT } from '../../../../scripts/api/hints.mjs';
import { hintFor } from '../../../../scripts/api/values.mjs';
import { camel, optionsType, pascal, tableKey } from './names.mjs';
import { valueOf } from './values.mjs';

const TYPED_ARRAYS = { uint8_t: 'Uint8Array', uint32_t: 'Uint32Array' };

function inputOf(call, arg, type, name = camel(arg.name)) {
  const own = hintFor(OPTIONAL_IN_TYPESCRIPT, call.name, arg.name);
  const value = own === undefined ? arg.fallback : own;
  const literal = arg.meaning === 'flag' && value !== undefined ? Boolean(value) : value;
  return { name, type, fallback: value === null ? 'undefined' : JSON.stringify(literal) };
}

const orNull = ({ name, fallback }, expression, none = 0) =>
  fallback === 'undefined' ? `${name} === undefined ? ${none} : ${expression}` : expression;

/** A call's only parameter struct, or the one named `params`, is its options. */
function params(call, arg) {
  const table = `tables.${tableKey(arg.type.name)}`;
  const type = `types.${optionsType(arg.type.name)}`;
  if (arg.name === 'params' || call.args.filter(({ role }) => role === 'params').length === 1) {
    return { options: { table, type }, pass: [`putParams(${table}, params)`] };
  }
  const input = { name: tableKey(arg.name), type, fallback: 'undefined' };
  return { input, pass: [orNull(input, `putParams(${table}, ${input.name})`)] };
}

function triangles(call, { tags }) {
  const type = tags ? `Triangles & { ${tags}?: ArrayLike<number> | undefined }` : 'Triangles';
  const pass = tags ? `...putTaggedTriangles(triangles, '${tags}')` : '...putTriangles(triangles)';
  return { input: { name: 'triangles', type }, pass: [pass] };
}

function paramsOut(call, { name, type }) {
  const table = `tables.${tableKey(type.name)}`;
  const at = `${camel(name)}At`;
  return {
    before: `const ${at} = putParams(${table}, {});`,
    pass: [at],
    result: {
      name: camel(name),
      type: `types.${pascal(type.name)}`,
      value: `getParams(${table}, ${at})`,
    },
  };
}

function buffer(call, arg) {
  const name = camel(arg.name);
  const { codec, type } = valueOf(arg);
  const buffers = call.args.filter(({ role }) => role === 'buffer');
  const chosen = call.chosenCapacity && camel(call.chosenCapacity);
  const capacity = chosen ? `values.uint32.check(${chosen}, '${chosen}')` : `${name}.capacity`;
  const part = {
    input: chosen && { name: chosen, type: 'number' },
    before: `const ${name} = new Output(${buffers.indexOf(arg)}, ${codec});`,
    pass: [`${name}.address`, capacity, `${name}.countAt`],
    buffer: name,
  };
  const typed = arg.meaning !== 'enum' && TYPED_ARRAYS[arg.type.name];
  if (typed) {
    return { ...part, result: { name, type: typed, value: `new ${typed}(${name}.copy())` } };
  }
  if (!DRAW_DATA.has(arg.type.name) && !DRAW_DATA.has(arg.name)) {
    return { ...part, result: { name, type: `${type}[]`, value: `${name}.toArray()` } };
  }
  const packed = `PackedArray<${type}>`;
  return { ...part, into: packed, result: { name, type: packed, value: `${name}.pack(into)` } };
}

function array(call, arg) {
  const { codec, type, input: element } = valueOf(arg);
  const forms = {
    float: 'ArrayLike<number>',
    gw_vec3: 'Points',
    uint8_t: 'Uint8Array | readonly number[]',
    uint32_t: 'ArrayLike<number>',
  };
  const items = element.includes('|') ? `(${element})` : element;
  const list = forms[arg.type.name] ?? `PackedArray<${type}> | readonly ${items}[]`;
  const input = inputOf(call, arg, arg.type.const ? list : `PackedArray<${type}>`);
  const { name } = input;
  return {
    input,
    before: `const [${name}At, ${name}Count] = putArray(${codec}, ${name}${input.fallback ? ' ?? []' : ''}, '${name}');`,
    pass: [`${name}At`, `${name}Count`],
    after: arg.type.const ? undefined : `${name}.assign(${codec}, ${name}At, ${name}Count);`,
  };
}

function output(call, arg) {
  const name = camel(arg.name);
  const { codec, type } = valueOf(arg);
  return {
    before: `const ${name}At = reserve(${codec}.size);`,
    pass: [`${name}At`],
    result: { name, type, value: `${codec}.read(memoryView(), ${name}At)` },
  };
}

function object(call, arg) {
  const input = inputOf(call, arg, `api.${pascal(arg.type.name)}`);
  const endsLoan = call.loans.some(({ action }) => action === 'end_loan');
  const address = `${endsLoan ? 'addressOfLent' : 'addressOf'}(${input.name}, '${arg.type.name}', '${input.name}')`;
  return { input, pass: [orNull(input, address)] };
}

function value(call, arg) {
  const { codec, input: type } = valueOf(arg);
  const input = inputOf(call, arg, type);
  // WebAssembly passes a struct by its address, even where C passes it by value.
  const isInMemory = arg.type.kind === 'struct' || arg.type.pointers > 0;
  const move = isInMemory ? `put(${codec}, ` : `${codec}.check(`;
  const none = isInMemory && arg.type.pointers === 0 ? `reserve(${codec}.size)` : 0;
  return { input, pass: [orNull(input, `${move}${input.name}, '${input.name}')`, none)] };
}

const PARTS = {
  self: () => ({ pass: ['this.address'] }),
  error: () => ({ pass: ['errorAt'] }),
  allocator: () => ({ pass: ['0'] }),
  created: () => ({ pass: ['createdAt'] }),
  ...{ value, object, triangles, params, paramsOut, array, buffer, output },
};

export const partsOf = (call) => call.args.map((arg) => ({ ...PARTS[arg.role](call, arg), arg }));
