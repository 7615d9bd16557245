// How one C value looks in TypeScript: `type` as it comes out, `input` as it may go in, and the
// `codec` that moves it.
import { ENUM_ARGUMENTS, FLAGS, OPTIONAL_FIELDS, PRESENCE } from './hints.mjs';
import { camel, pascal } from './names.mjs';

const SCALARS = {
  float: 'float32',
  double: 'float64',
  uint8_t: 'uint8',
  uint32_t: 'uint32',
  uint64_t: 'uint64',
};

const builtIn = (codec, type, input = type) => ({ codec: `values.${codec}`, type, input });

export const enumValue = (name) => ({
  codec: `codecs.${camel(name)}`,
  type: `types.${pascal(name)}`,
  input: `types.${pascal(name)}`,
});

function structValue(struct, name) {
  if (struct === 'gw_vec3') {
    return name === 'color'
      ? builtIn('color', 'values.Color', 'values.ColorLike')
      : builtIn('vec3', 'values.Vec3', 'values.Vec3Like');
  }
  if (struct === 'gw_quat') return builtIn('quat', 'values.Quat', 'values.QuatLike');
  const type = `types.${pascal(struct)}`;
  return {
    codec: `codecs.${camel(struct)}`,
    type: PRESENCE[struct] ? `${type} | null` : type,
    input: `${type}Like`,
  };
}

/** For a field or an argument; pointers are looked through. */
export function valueOf({ name, type, doc = '' }) {
  if (type.length > 0) {
    return builtIn(`floats(${type.length})`, 'Float32Array', 'ArrayLike<number>');
  }
  if (type.kind === 'struct') return structValue(type.name, name);
  if (type.kind === 'alias') return builtIn('uint32', `types.${pascal(type.name)}`);
  const enumName = doc.match(/^A (gw_\w+)\./)?.[1] ?? ENUM_ARGUMENTS[name];
  if (enumName) return enumValue(enumName);
  if (FLAGS.has(name)) return builtIn('flag', 'boolean');
  if (name === 'area_mask') return builtIn('mask', 'number');
  if (name === 'memory') return builtIn('byteCount', 'number');
  if (!SCALARS[type.name]) throw new Error(`${name}: ${type.text} has no TypeScript form`);
  return builtIn(SCALARS[type.name], type.name === 'uint64_t' ? 'bigint' : 'number');
}

/** Whether a bare position may stand for the struct, because the rest may be left out. */
export function takesPosition({ name, fields }) {
  const [first, ...rest] = fields;
  return first.name === 'position' && rest.every((field) => OPTIONAL_FIELDS[name]?.[field.name]);
}
