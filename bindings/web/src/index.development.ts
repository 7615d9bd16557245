// The entry point for development servers. Vite's moves a dependency's code away from its files, so
// this one carries the binary inside it.
import { base64 } from './generated/binary.js';
import { load, type WasmSource } from './runtime/load.js';

export * from './api.js';

export function init(source?: WasmSource): Promise<void> {
  return load(() => source ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}
