import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { surveyModule } from './native/plugin';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  base: './',
  clearScreen: false,
  plugins: [surveyModule(here('../../..'))],
  worker: { format: 'es' },
  preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4173) },
  build: {
    target: 'es2022',
    outDir: here('../../../build/web/playground'),
    emptyOutDir: true,
    // Rapier carries its WebAssembly inside its script.
    chunkSizeWarningLimit: 8000,
  },
});
