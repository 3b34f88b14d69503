import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { StartupError, summarise } from './errors';

export function randomSecret(prefix = ''): string {
  return prefix + randomBytes(24).toString('hex');
}

/** The secret in this file, which the first caller generates. */
export function storedSecret(path: string, prefix = ''): string {
  try {
    if (!existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // Linked into place whole, so that neither a crash nor a second process leaves half a secret.
      const draft = `${path}.${process.pid}`;
      writeFileSync(draft, `${randomSecret(prefix)}\n`, { mode: 0o600, flush: true });
      try {
        linkSync(draft, path);
      } catch (error) {
        if (!existsSync(path)) throw error;
      } finally {
        rmSync(draft);
      }
    }
    return readFileSync(path, 'utf8').trim();
  } catch (error) {
    throw new StartupError(`DATA_DIR can't be used: ${summarise(error)}`);
  }
}
