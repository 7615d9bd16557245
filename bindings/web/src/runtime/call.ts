// The steps of a call into the core: arguments in, errors and buffers out.
import { ERROR_LAYOUT, event, resultCode } from '../generated/codecs.js';
import type { GroundworkEvent } from '../generated/types.js';
import { camelCase, GroundworkError, wrongKind } from './error.js';
import { allocate, bytes, reserve, scoped, view, wasm } from './memory.js';
import { PackedArray } from './packed.js';
import { float32, uint8, uint32, vec3 } from './values.js';
import type { Codec, Reader, Vec3, Vec3Like } from './values.js';

/** Points, or their coordinates in one run: x, y, z, x, y, z and so on. */
export type Points = readonly Vec3Like[] | ArrayLike<number> | PackedArray<Vec3>;

const SHORT_BUFFER = resultCode.check('shortBuffer', 'code');
const FIRST_STAGING_BYTES = 1 << 16;

/** The gw_error of every call. */
export let errorAt = 0;

export function allocateError(): void {
  errorAt = allocate(ERROR_LAYOUT.size);
}

function textAt(address: number): string {
  return new TextDecoder().decode(bytes().subarray(address, bytes().indexOf(0, address)));
}

/** Throws what the core has said, with its fields named as they are here. */
export function check(result: number): void {
  if (result === 0) return;
  const respell = (text: string) =>
    text.replaceAll('->', '.').replace(/\b(?!gw_)[a-z]+(_[a-z]+)+\b/g, camelCase);
  const field = textAt(errorAt + ERROR_LAYOUT.field);
  const problem = textAt(errorAt + ERROR_LAYOUT.message).slice(field.length + 1);
  const code = resultCode.read(view(), errorAt + ERROR_LAYOUT.code);
  throw new GroundworkError(code, respell(field), respell(problem));
}

export function put(codec: Codec<unknown>, value: unknown, field: string): number {
  const address = reserve(codec.size);
  codec.write(view(), address, value, field);
  return address;
}

/** The list's own bytes, where they are already what the core wants. */
function rawBytes(codec: Codec<unknown>, list: unknown): ArrayBufferView | undefined {
  if (list instanceof PackedArray) return list.holds(codec) ? list.words : undefined;
  if (list instanceof Float32Array && codec === float32) return list;
  if (list instanceof Uint32Array && codec === uint32) return list;
  return list instanceof Uint8Array && codec === uint8 ? list : undefined;
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));

/** Returns the address and the length of a copy of `list`. An empty one is at NULL. */
export function putArray(codec: Codec<unknown>, list: unknown, field: string): [number, number] {
  if (codec === vec3 && isList(list) && typeof list[0] === 'number') {
    if (list.length % 3 !== 0) {
      throw new GroundworkError(
        'invalid',
        field,
        `has ${list.length} numbers; a point takes three`,
      );
    }
    return [putArray(float32, list, field)[0], list.length / 3];
  }
  const raw = rawBytes(codec, list instanceof ArrayBuffer ? new Uint8Array(list) : list);
  if (raw) {
    const address = raw.byteLength && reserve(raw.byteLength);
    bytes().set(new Uint8Array(raw.buffer, raw.byteOffset, raw.byteLength), address);
    return [address, raw.byteLength / codec.size];
  }
  if (!isList(list)) throw wrongKind(field, list, 'an array');
  const address = list.length && reserve(list.length * codec.size);
  const memory = view();
  for (let i = 0; i < list.length; i++)
    codec.write(memory, address + i * codec.size, list[i], field);
  return [address, list.length];
}

export function getArray<Item>(reader: Reader<Item>, address: number, length: number): Item[] {
  const memory = view();
  return Array.from({ length }, (_, i) => reader.read(memory, address + i * reader.size));
}

export function getEvents(call: (countAt: number) => number): GroundworkEvent[] {
  return scoped(() => {
    const countAt = reserve(4);
    const address = call(countAt) >>> 0;
    return getArray(event, address, uint32.read(view(), countAt));
  });
}

/** Kept between calls and only ever grown, so that a call is seldom made twice. */
const stagings: { address: number; size: number }[] = [];

/** One `buffer, capacity, count` of a call; `slot` tells a call's buffers apart. */
export class Output<Item> {
  readonly countAt = reserve(4);
  readonly #staging;

  constructor(
    slot: number,
    private readonly reader: Reader<Item>,
  ) {
    this.#staging = stagings[slot] ??= {
      address: allocate(FIRST_STAGING_BYTES),
      size: FIRST_STAGING_BYTES,
    };
  }

  get address(): number {
    return this.#staging.address;
  }

  get capacity(): number {
    return Math.floor(this.#staging.size / this.reader.size);
  }

  get count(): number {
    return uint32.read(view(), this.countAt);
  }

  /** Makes room for `count` items, and says whether there had been too little. */
  grow(): boolean {
    if (this.count <= this.capacity) return false;
    const size = Math.ceil(1.25 * this.count) * this.reader.size;
    const address = allocate(size);
    wasm.free(this.address);
    Object.assign(this.#staging, { address, size });
    return true;
  }

  copy(): ArrayBuffer {
    return bytes().buffer.slice(this.address, this.address + this.count * this.reader.size);
  }

  toArray(): Item[] {
    return getArray(this.reader, this.address, this.count);
  }

  pack(into = new PackedArray<Item>()): PackedArray<Item> {
    if (!(into instanceof PackedArray)) throw wrongKind('into', into, 'a PackedArray');
    return into.assign(this.reader, this.address, this.count);
  }
}

/** Repeats a call until its buffers are large enough. */
export function fill(outputs: Output<unknown>[], call: () => number): void {
  let result = call();
  while (result === SHORT_BUFFER && outputs.some((output) => output.grow())) result = call();
  check(result);
}
