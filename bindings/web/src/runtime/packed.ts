import { bytes } from './memory.js';
import type { Reader } from './values.js';

/**
 * Structs side by side, as a GPU wants them. The memory is its own, so it stays valid whatever the
 * core does next. Pass one as a call's last argument to have it refilled instead of making another.
 */
export class PackedArray<Item> implements Iterable<Item> {
  #reader: Reader<Item> | undefined;
  #length = 0;
  #storage = new Uint8Array(0);

  get length(): number {
    return this.#length;
  }

  /** Elements of `floats` and `words` from one item to the next. */
  get stride(): number {
    return (this.#reader?.size ?? 0) / 4;
  }

  /** Where each field lies in an item, in elements of `floats` and `words`. */
  get offsets(): Readonly<Record<keyof NonNullable<Item>, number>> {
    return (this.#reader?.offsets ?? {}) as Record<keyof NonNullable<Item>, number>;
  }

  /** Holds the items and perhaps room for more. A refill replaces it only to grow. */
  get buffer(): ArrayBuffer {
    return this.#storage.buffer;
  }

  get floats(): Float32Array<ArrayBuffer> {
    return new Float32Array(this.buffer, 0, this.#length * this.stride);
  }

  /** The same memory as `floats`, for fields that are whole numbers. */
  get words(): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.buffer, 0, this.#length * this.stride);
  }

  /** A copy of one item as an object. A negative index counts from the end. */
  at(index: number): Item | undefined {
    const place = Math.trunc(index < 0 ? index + this.#length : index);
    if (!(place >= 0 && place < this.#length)) return undefined;
    return this.#reader?.read(new DataView(this.buffer), place * this.#reader.size);
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let i = 0; i < this.#length; i++) yield this.at(i) as Item;
  }

  /** Keeps only the items at `indices`, in that order: to cull, or to sort. None may repeat. */
  select(indices: readonly number[]): void {
    if (indices.length > this.#length) throw new RangeError('There are more indices than items');
    const { stride, words } = this;
    const before = words.slice();
    indices.forEach((from, to) => {
      for (let i = 0; i < stride; i++) words[to * stride + i] = before[from * stride + i] ?? 0;
    });
    this.#length = indices.length;
  }

  /** @internal */
  holds(reader: Reader<unknown>): boolean {
    return this.#length === 0 || this.#reader === reader;
  }

  /** @internal Copies items out of the core's memory. */
  assign(reader: Reader<Item>, address: number, length: number): this {
    return this.assignBytes(reader, bytes().subarray(address, address + length * reader.size));
  }

  /** @internal */
  assignBytes(reader: Reader<Item>, items: Uint8Array): this {
    const length = items.length / reader.size;
    if (items.length > this.#storage.length) {
      this.#storage = new Uint8Array(Math.max(length, 2 * this.#length) * reader.size);
    }
    this.#storage.set(items);
    this.#reader = reader;
    this.#length = length;
    return this;
  }
}
