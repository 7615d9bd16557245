import * as THREE from 'three';
import { PackedArray } from '../runtime/packed.js';

/**
 * For each attribute of a shader: the field that it starts at, its length, "words" for uint, and
 * how far into an array it starts.
 */
export type Attributes<Item> = Record<
  string,
  [field: keyof NonNullable<Item>, size: number, kind?: 'words', skipped?: number]
>;

/** Structs that the core refills each frame, as the vertices or the instances of a geometry. */
export class Stream<Item> {
  /** Pass it to the call that fills it, then `upload`. */
  readonly items = new PackedArray<Item>();
  readonly #buffers = new Map<string | undefined, THREE.InterleavedBuffer>();
  #storage: ArrayBuffer | undefined;

  constructor(
    private readonly geometries: THREE.BufferGeometry[],
    private readonly attributes: Attributes<Item>,
  ) {}

  upload(): void {
    const { items } = this;
    if (items.length > 0 && items.buffer !== this.#storage) this.#rebind();
    for (const buffer of this.#buffers.values()) {
      buffer.clearUpdateRanges();
      buffer.addUpdateRange(0, items.length * items.stride);
      buffer.needsUpdate = items.length > 0;
    }
    for (const geometry of this.geometries) {
      if (geometry instanceof THREE.InstancedBufferGeometry) geometry.instanceCount = items.length;
      else geometry.setDrawRange(0, items.length);
    }
  }

  /** A GPU buffer cannot grow, and only disposing its geometry frees it. */
  #rebind(): void {
    const { buffer: storage, stride, offsets } = this.items;
    const Buffer =
      this.geometries[0] instanceof THREE.InstancedBufferGeometry
        ? THREE.InstancedInterleavedBuffer
        : THREE.InterleavedBuffer;
    this.#storage = storage;
    this.#buffers.clear();
    for (const geometry of this.geometries) geometry.dispose();
    for (const [name, [field, size, kind, skipped = 0]] of Object.entries(this.attributes)) {
      const array = kind === 'words' ? new Uint32Array(storage) : new Float32Array(storage);
      const buffer =
        this.#buffers.get(kind) ?? new Buffer(array, stride).setUsage(THREE.DynamicDrawUsage);
      this.#buffers.set(kind, buffer);
      const attribute = new THREE.InterleavedBufferAttribute(
        buffer,
        size,
        offsets[field] + skipped,
      );
      for (const geometry of this.geometries) geometry.setAttribute(name, attribute);
    }
  }
}
