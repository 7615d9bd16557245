// The entry point for Node, whose fetch does not read files.
import { readFileSync } from 'node:fs';
import { load, type WasmSource } from './runtime/load.js';

export * from './api.js';

export function init(source?: WasmSource): Promise<void> {
  return load(() => source ?? readFileSync(new URL('./groundwork.wasm', import.meta.url)));
}
