// The entry point for pages with no bundler, and for the production builds of Vite and webpack.
import { load, type WasmSource } from './runtime/load.js';

export * from './api.js';

/** Loads the core. Await it before anything else; later calls cost nothing. */
export function init(source?: WasmSource): Promise<void> {
  return load(() => source ?? new URL('./groundwork.wasm', import.meta.url));
}
