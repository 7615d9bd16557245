// Codecs: how single values are checked, written to the core's memory and read back. Ranges and NaN
// are the core's to refuse; these refuse what would otherwise be coerced on the way there.
import { wrongKind } from './error.js';

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

/** Linear, as THREE.Color is. */
export interface Color {
  r: number;
  g: number;
  b: number;
}

/** `{ x, y, z }`, such as a vector of three.js or Rapier, or `[x, y, z]`. */
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;
export type QuatLike = Readonly<Quat> | ArrayLike<number>;
export type ColorLike = Readonly<Color> | ArrayLike<number>;

export interface Reader<Value> {
  /** In bytes. */
  readonly size: number;
  /** Of a struct's fields, in words of four bytes. */
  readonly offsets?: Readonly<Record<string, number>>;
  read(view: DataView, at: number): Value;
}

export interface Codec<Value> extends Reader<Value> {
  write(view: DataView, at: number, value: unknown, field: string): void;
}

export interface StructCodec<Value> extends Codec<Value> {
  readonly offsets: Readonly<Record<string, number>>;
}

/** A value that C takes as a number, which `check` returns. */
export interface ScalarCodec<Value, Passed = number> extends Codec<Value> {
  check(value: unknown, field: string): Passed;
}

function checkNumber(value: unknown, field: string): number {
  if (typeof value !== 'number') throw wrongKind(field, value, 'a number');
  return value;
}

/** `lowest` is the least that an error names. */
const wholeNumbers =
  (min: number, max: number, lowest = min) =>
  (value: unknown, field: string) => {
    if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) {
      return value as number;
    }
    throw wrongKind(field, value, `a whole number from ${lowest} to ${max}`);
  };

function word<Value>(
  check: ScalarCodec<Value>['check'],
  decode: (bits: number) => Value,
): ScalarCodec<Value> {
  return {
    size: 4,
    check,
    read: (view, at) => decode(view.getUint32(at, true)),
    write: (view, at, value, field) => view.setUint32(at, check(value, field), true),
  };
}

export const float32: ScalarCodec<number> = {
  size: 4,
  check: checkNumber,
  read: (view, at) => view.getFloat32(at, true),
  write: (view, at, value, field) => view.setFloat32(at, checkNumber(value, field), true),
};

export const float64: ScalarCodec<number> = {
  size: 8,
  check: checkNumber,
  read: (view, at) => view.getFloat64(at, true),
  write: (view, at, value, field) => view.setFloat64(at, checkNumber(value, field), true),
};

export const checkByte = wholeNumbers(0, 0xff);

export const uint8: Codec<number> = {
  size: 1,
  read: (view, at) => view.getUint8(at),
  write: (view, at, value, field) => view.setUint8(at, checkByte(value, field)),
};

export const uint32 = word(wholeNumbers(0, 0xffffffff), Number);

export const int32 = word(wholeNumbers(-0x80000000, 0x7fffffff), (bits) => bits | 0);

/** JavaScript's bit operators give negative numbers, such as `~2`. */
export const mask = word(wholeNumbers(-0x80000000, 0xffffffff, 0), Number);

export const flag = word((value, field) => {
  if (typeof value !== 'boolean') throw wrongKind(field, value, 'true or false');
  return Number(value);
}, Boolean);

/** A number past 2^53 has lost its last digits already, so only a bigint may be that large. */
function checkUint64(value: unknown, field: string): bigint {
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof whole === 'bigint' && whole === BigInt.asUintN(64, whole)) return whole;
  throw wrongKind(field, value, 'a bigint from 0 to 2^64 - 1, or a whole number below 2^53');
}

export const uint64: ScalarCodec<bigint, bigint> = {
  size: 8,
  check: checkUint64,
  read: (view, at) => view.getBigUint64(at, true),
  write: (view, at, value, field) => view.setBigUint64(at, checkUint64(value, field), true),
};

export const byteCount: Codec<number> = {
  ...uint64,
  read: (view, at) => Number(uint64.read(view, at)),
};

export function choice<Name extends string>(numbers: Record<Name, number>): ScalarCodec<Name> {
  const names = new Map((Object.keys(numbers) as Name[]).map((name) => [numbers[name], name]));
  const check = (value: unknown, field: string) => {
    if (typeof value === 'string' && Object.hasOwn(numbers, value)) return numbers[value as Name];
    throw wrongKind(field, value, `one of "${[...names.values()].join('", "')}"`);
  };
  return word(check, (bits) => names.get(bits) as Name);
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Floats that are given by name, or in order. */
function tuple<Value>(keys: string[], read: Reader<Value>['read']): StructCodec<Value> {
  const wanted = `{ ${keys.join(', ')} } or [${keys.join(', ')}], all numbers`;
  return {
    size: 4 * keys.length,
    offsets: Object.fromEntries(keys.map((key, i) => [key, i])),
    read,
    write(view, at, value, field) {
      if (!isObject(value)) throw wrongKind(field, value, wanted);
      const inOrder = value.length === keys.length;
      for (let i = 0; i < keys.length; i++) {
        const component = value[inOrder ? i : (keys[i] as string)];
        if (typeof component !== 'number') throw wrongKind(field, value, wanted);
        view.setFloat32(at + 4 * i, component, true);
      }
    },
  };
}

export const vec3 = tuple<Vec3>(['x', 'y', 'z'], (view, at) => ({
  x: float32.read(view, at),
  y: float32.read(view, at + 4),
  z: float32.read(view, at + 8),
}));

export const quat = tuple<Quat>(['x', 'y', 'z', 'w'], (view, at) => ({
  ...vec3.read(view, at),
  w: float32.read(view, at + 12),
}));

export const color = tuple<Color>(['r', 'g', 'b'], (view, at) => {
  const { x, y, z } = vec3.read(view, at);
  return { r: x, g: y, b: z };
});

export const floats = (length: number): Codec<Float32Array> => ({
  size: 4 * length,
  read: (view, at) => new Float32Array(view.buffer, view.byteOffset + at, length).slice(),
  write(view, at, value, field) {
    if (!isObject(value) || value.length !== length)
      throw wrongKind(field, value, `${length} numbers`);
    for (let i = 0; i < length; i++) float32.write(view, at + 4 * i, value[i], field);
  },
});

/** An array in a struct. A shorter list leaves the rest of it zero. */
export const list = <Item>(item: Codec<Item>, length: number): Codec<Item[]> => ({
  size: item.size * length,
  read: (view, at) => Array.from({ length }, (_, i) => item.read(view, at + i * item.size)),
  write(view, at, value, field) {
    if (!Array.isArray(value) || value.length > length)
      throw wrongKind(field, value, `an array of at most ${length}`);
    value.forEach((each, i) => item.write(view, at + i * item.size, each, field));
  },
});

/** An object with at least one of a struct's fields. */
export function record(value: unknown, field: string, fields: object): Record<string, unknown> {
  if (isObject(value)) {
    for (const key in fields) if (key in value) return value;
  }
  throw wrongKind(field, value, `{ ${Object.keys(fields).join(', ')} }`);
}

/** The same, or a bare position in its place. */
export function positioned(value: unknown, field: string, fields: object): Record<string, unknown> {
  const isBare = isObject(value) && ('x' in value || 0 in value);
  return isBare ? { position: value } : record(value, field, fields);
}
