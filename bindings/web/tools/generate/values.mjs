// How one C value looks in TypeScript: `type` as it comes out, `input` as it may go in, and the
// `codec` that moves it.
import { PRESENCE, TYPESCRIPT } from '../../../../scripts/api/hints.mjs';
import { camel, pascal } from './names.mjs';

const SCALARS = {
  float: 'float32',
  double: 'float64',
  int32_t: 'int32',
  uint8_t: 'uint8',
  uint32_t: 'uint32',
};

const builtIn = (codec, type, input = type) => ({ codec: `values.${codec}`, type, input });

function generated(name, type = `types.${pascal(name)}`, input = type) {
  return { codec: `codecs.${camel(name)}`, type, input };
}

function structValue(struct, name) {
  if (struct === 'gw_vec3') {
    return name === 'color'
      ? builtIn('color', 'values.Color', 'values.ColorLike')
      : builtIn('vec3', 'values.Vec3', 'values.Vec3Like');
  }
  if (struct === 'gw_quat') return builtIn('quat', 'values.Quat', 'values.QuatLike');
  const type = `types.${pascal(struct)}`;
  return generated(struct, PRESENCE[struct] ? `${type} | null` : type, `${type}Like`);
}

function arrayValue(field) {
  const { length, name } = field.type;
  if (name === 'float') return builtIn(`floats(${length})`, 'Float32Array', 'ArrayLike<number>');
  const { codec, type, input } = valueOf({ ...field, type: { ...field.type, length: 0 } });
  return builtIn(`list(${codec}, ${length})`, `(${type})[]`, `readonly (${input})[]`);
}

/** For an argument, or for a field of the struct `holder`; pointers are looked through. */
export function valueOf(value, holder) {
  const { name, type, meaning, handle } = value;
  if (type.length > 0) return arrayValue(value);
  if (type.kind === 'struct') return structValue(type.name, name);
  if (type.kind === 'alias' || handle) {
    return builtIn('uint32', `types.${pascal(handle ?? type.name)}`);
  }
  if (meaning === 'enum') return generated(value.enum);
  if (meaning === 'mask') return builtIn('mask', 'number');
  if (meaning === 'flag' && !TYPESCRIPT.numbers.has(`${holder}.${name}`)) {
    return builtIn('flag', 'boolean');
  }
  if (type.name === 'uint64_t') {
    const isSize = name === 'memory';
    return isSize ? builtIn('byteCount', 'number') : builtIn('uint64', 'bigint', 'bigint | number');
  }
  if (!SCALARS[type.name]) throw new Error(`${name}: ${type.text} has no TypeScript form`);
  return builtIn(SCALARS[type.name], 'number');
}

/** Whether a bare position may stand for the struct, because the rest may be left out. */
export function takesPosition({ fields: [first, ...rest] }) {
  const isNeeded = (field) => !field.isOptional && !field.name.startsWith('reserved');
  return first.name === 'position' && !rest.some(isNeeded);
}
