import { allocateError } from './call.js';
import { attach } from './memory.js';

/** groundwork.wasm: its URL, its bytes, or the module compiled from it. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

const ADVICE =
  'If your bundler left it behind, serve dist/groundwork.wasm yourself and give init() its URL.';

let loading: Promise<void> | undefined;

async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${String(url)} gave status ${response.status}`);
  return response.arrayBuffer();
}

async function instantiate(find: () => WasmSource): Promise<void> {
  const source = find();
  const code =
    typeof source === 'string' || source instanceof URL ? await download(source) : source;
  const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
  attach(await WebAssembly.instantiate(module));
  allocateError();
}

/** Loads the core once. A load that fails may be tried again. */
export function load(source: () => WasmSource): Promise<void> {
  return (loading ??= instantiate(source).catch((cause: unknown) => {
    loading = undefined;
    throw new Error(`groundwork.wasm could not be loaded: ${String(cause)}. ${ADVICE}`, { cause });
  }));
}
