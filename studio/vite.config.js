import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  // The page lies under a launch token, or anywhere on a static site.
  base: './',
  logLevel: 'error',
  resolve: {
    alias: [
      { find: /^levelwright$/, replacement: here('../src/index.ts') },
      { find: /^levelwright\/(\w+)$/, replacement: here('../src/$1/index.ts') },
    ],
  },
  worker: { format: 'es' },
  build: {
    outDir: here('../dist/studio'),
    emptyOutDir: true,
    target: 'es2022',
    reportCompressedSize: false,
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
  },
});
