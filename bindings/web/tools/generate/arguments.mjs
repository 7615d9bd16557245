// The part that each C argument plays in a TypeScript call. A part may have:
//
//   input   {name, type, fallback}  what the caller gives
//   before  a statement that prepares the call
//   pass    the expressions that it passes to C
//   buffer  the name of its Output, when the call may have to be repeated with more room
//   result  {name, type, value}     what the caller gets back
//   after   a statement that follows the call
import { CHOSEN_CAPACITY, OPTIONAL, PACKED } from './hints.mjs';
import { camel, optionsType, ownerOf, pascal, tableKey } from './names.mjs';
import { valueOf } from './values.mjs';

const TYPED_ARRAYS = { uint8_t: 'Uint8Array', uint32_t: 'Uint32Array' };

function inputOf(declaration, param, type, name = camel(param.name)) {
  const fallback = OPTIONAL[`${declaration.name}.${param.name}`] ?? OPTIONAL[param.name];
  return { name, type, fallback };
}

const orNull = (input, expression) =>
  input.fallback === 'undefined' ? `${input.name} === undefined ? 0 : ${expression}` : expression;

function paramsInput(declaration, param) {
  const table = `tables.${tableKey(param.type.name)}`;
  const type = `types.${optionsType(param.type.name)}`;
  if (param.name.endsWith('_params')) {
    const input = inputOf(declaration, param, type, tableKey(param.name));
    return { input, pass: [`putParams(${table}, ${input.name})`] };
  }
  return { options: { table, type }, pass: [`putParams(${table}, params)`] };
}

function paramsOutput({ type }) {
  const table = `tables.${tableKey(type.name)}`;
  return {
    before: `const paramsAt = putParams(${table}, {});`,
    pass: ['paramsAt'],
    result: { type: `types.${pascal(type.name)}`, value: `getParams(${table}, paramsAt)` },
  };
}

function outputBuffer(declaration, param, slot) {
  const name = camel(param.name);
  const { codec, type } = valueOf(param);
  const chosen = CHOSEN_CAPACITY[declaration.name];
  const capacity = chosen ? `values.uint32.check(${chosen}, '${chosen}')` : `${name}.capacity`;
  const part = {
    input: chosen && { name: chosen, type: 'number' },
    before: `const ${name} = new Output(${slot}, ${codec});`,
    pass: [`${name}.address`, capacity, `${name}.countAt`],
    buffer: name,
  };
  const typed = TYPED_ARRAYS[param.type.name];
  if (typed)
    return { ...part, result: { name, type: typed, value: `new ${typed}(${name}.copy())` } };
  if (!PACKED.has(param.type.name) && !PACKED.has(param.name)) {
    return { ...part, result: { name, type: `${type}[]`, value: `${name}.toArray()` } };
  }
  const packed = `PackedArray<${type}>`;
  return { ...part, into: packed, result: { name, type: packed, value: `${name}.pack(into)` } };
}

function inputArray(declaration, param) {
  const { codec, type, input: element } = valueOf(param);
  const forms = {
    gw_vec3: 'Points',
    uint8_t: 'Uint8Array | readonly number[]',
  };
  const list = forms[param.type.name] ?? `PackedArray<${type}> | readonly ${element}[]`;
  const input = inputOf(declaration, param, param.type.const ? list : `PackedArray<${type}>`);
  const { name } = input;
  return {
    input,
    before: `const [${name}At, ${name}Count] = putArray(${codec}, ${name}${input.fallback ? ' ?? []' : ''}, '${name}');`,
    pass: [`${name}At`, `${name}Count`],
    after: param.type.const ? undefined : `${name}.assign(${codec}, ${name}At, ${name}Count);`,
  };
}

function singleOutput(param) {
  const name = camel(param.name);
  const { codec, type } = valueOf(param);
  return {
    before: `const ${name}At = reserve(${codec}.size);`,
    pass: [`${name}At`],
    result: { name, type, value: `${codec}.read(memoryView(), ${name}At)` },
  };
}

function singleInput(declaration, param) {
  if (param.type.kind === 'object') {
    const input = inputOf(declaration, param, pascal(param.type.name));
    const address = `addressOf(${input.name}, '${param.type.name}', '${input.name}')`;
    return { input, pass: [orNull(input, address)] };
  }
  const { codec, input: type } = valueOf(param);
  const input = inputOf(declaration, param, type);
  // WebAssembly passes a struct by its address, even where C passes it by value.
  const isStruct = param.type.kind === 'struct';
  const move = isStruct ? `put(${codec}, ` : `${codec}.check(`;
  return { input, pass: [orNull(input, `${move}${input.name}, '${input.name}')`)] };
}

function partAt(declaration, index, slot) {
  const [param, next] = declaration.params.slice(index);
  const { kind, name, pointers, const: isConst } = param.type;
  if (index === 0 && ownerOf(declaration)) return { pass: ['this.address'] };
  if (name === 'gw_error') return { pass: ['errorAt'] };
  if (kind === 'params') return isConst ? paramsInput(declaration, param) : paramsOutput(param);
  if (pointers > 0 && next?.name.endsWith('capacity'))
    return outputBuffer(declaration, param, slot);
  if (
    pointers > 0 &&
    kind !== 'object' &&
    /(_count|^size)$/.test(next?.name) &&
    !next.type.pointers
  ) {
    return inputArray(declaration, param);
  }
  const isOutput = pointers > 0 && !isConst && kind !== 'object';
  return isOutput ? singleOutput(param) : singleInput(declaration, param);
}

export function partsOf(declaration) {
  const parts = [];
  for (let index = 0; index < declaration.params.length; index += parts.at(-1).pass.length) {
    parts.push(partAt(declaration, index, parts.filter((part) => part.buffer).length));
  }
  return parts;
}
