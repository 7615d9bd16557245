// The entry point for browsers, workers and production bundles.
import { load, type WasmSource } from './runtime/load.js';

export * from './api.js';

/** Loads the core. Await it before anything else; later calls cost nothing. */
export function init(source?: WasmSource): Promise<void> {
  return load(() => source ?? new URL('./groundwork.wasm', import.meta.url));
}
