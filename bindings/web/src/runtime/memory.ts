// The one instance of the core, and scratch memory for the arguments of a call.
import { EXPORT_NAMES, type CoreExports } from '../generated/exports.js';
import { GroundworkError } from './error.js';

interface Exports extends CoreExports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (address: number) => void;
}

const SCRATCH_BYTES = 1 << 16;

export let wasm = new Proxy({} as Exports, {
  get() {
    throw new Error('Groundwork is not loaded yet: await init() first');
  },
});

let heap = new Uint8Array(0);
let heapView = new DataView(heap.buffer);
let scratchTop = 0;
let scratchEnd = 0;
const largeBlocks: number[] = [];

export function attach(instance: WebAssembly.Instance): void {
  // tools/minify.mjs has numbered them.
  const entries = EXPORT_NAMES.map((name, i) => [name, instance.exports[i.toString(36)]]);
  wasm = Object.fromEntries(entries) as Exports;
  wasm._initialize();
  scratchTop = allocate(SCRATCH_BYTES);
  scratchEnd = scratchTop + SCRATCH_BYTES;
}

/** All of the core's memory. Do not keep it: growth detaches it. */
export function bytes(): Uint8Array<ArrayBuffer> {
  if (heap.length === 0) {
    heap = new Uint8Array(wasm.memory.buffer);
    heapView = new DataView(heap.buffer);
  }
  return heap;
}

export function view(): DataView {
  bytes();
  return heapView;
}

export function allocate(size: number): number {
  const address = size < 2 ** 32 ? wasm.malloc(size) >>> 0 : 0;
  if (address === 0)
    throw new GroundworkError('noMemory', 'memory', `has no room for ${size} bytes`);
  return address;
}

/** Zeroed memory that lasts until the enclosing `scoped` returns. */
export function reserve(size: number): number {
  const aligned = Math.ceil(size / 16) * 16;
  let address = scratchTop;
  if (address + aligned < scratchEnd) {
    scratchTop += aligned;
  } else {
    address = allocate(aligned);
    largeBlocks.push(address);
  }
  bytes().fill(0, address, address + size);
  return address;
}

export function scoped<T>(call: () => T): T {
  const top = scratchTop;
  const blockCount = largeBlocks.length;
  try {
    return call();
  } finally {
    scratchTop = top;
    if (largeBlocks.length > blockCount) largeBlocks.splice(blockCount).forEach(wasm.free);
  }
}
