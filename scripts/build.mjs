import { execFileSync } from 'node:child_process';
import { build as buildPages } from 'vite';
import { bundleCommand } from './bundle.mjs';
import './web-types.mjs';

// `prisma generate` never runs the schema engine, yet downloads it unless this names an existing file.
execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
  env: { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath },
  stdio: 'pipe',
});
await bundleCommand('dist/node');
await buildPages({ configFile: 'apps/web/vite.config.ts', logLevel: 'error' });
