// Bundles the Node entries (few files start faster than many), the overlay and the type declarations into dist/.

import { execaSync } from 'execa';
import { readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { buildOverlay } from './build-overlay.mjs';

const root = join(import.meta.dirname, '..');

await build({
  root,
  configFile: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'node20',
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        index: 'src/index.ts',
        vite: 'src/vite/plugin.ts',
        'read-worker': 'src/crawl/read-worker.ts',
        'watch-worker': 'src/watch/watch-worker.ts',
      },
      // V8 builds a top-level const into optimised code, and loads a var every time.
      output: { chunkFileNames: 'chunks/[name].js', topLevelVar: false },
    },
  },
});
await buildOverlay();
execaSync('tsc', ['--noCheck'], { cwd: root, preferLocal: true, stdio: 'inherit' });

// tsc declares every source file, and users need only what the public entries reach.
const types = join(root, 'dist/types');
const entries = ['index.d.ts', 'vite/plugin.d.ts'].map((entry) => join(types, entry));
const listing = ['--ignoreConfig', '--listFilesOnly', '--module', 'nodenext', ...entries];
const reached = new Set(
  execaSync('tsc', listing, { cwd: root, preferLocal: true, lines: true }).stdout.map((file) => resolve(file)),
);
for (const name of readdirSync(types, { recursive: true })) {
  if (name.endsWith('.d.ts') && !reached.has(join(types, name))) rmSync(join(types, name));
}
