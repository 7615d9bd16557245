// The entry point that carries the binary inside it, for tools that would leave the file behind:
// development servers, which move a dependency's code, and bundlers such as esbuild.
import { base64 } from './generated/binary.js';
import { load, type WasmSource } from './runtime/load.js';

export * from './api.js';

export function init(source?: WasmSource): Promise<void> {
  return load(() => source ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}
