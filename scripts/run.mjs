// Runs a TypeScript file of this repository: node scripts/run.mjs FILE [ARGUMENTS]
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundleOwnCode } from './bundle.mjs';

const [entry = ''] = process.argv.splice(2, 1);
const dir = resolve('.cache', basename(entry, '.ts'));
await bundleOwnCode({ main: entry }, dir);
await import(pathToFileURL(resolve(dir, 'main.js')).href);
