import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';

export interface FoundFile {
  path: string;
  /** Undefined for a pipe. */
  size?: number;
  changedAtMs?: number;
  /** Found in a folder, where not every file is meant to be an export. */
  inFolder: boolean;
}

/** The files at and below these paths, each once. Hidden names in a folder are left out. */
export async function findFiles(paths: string[]): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  // Links can lead to the same file twice, or round in a circle.
  const seen = new Set<string>();
  const visit = async (path: string, inFolder: boolean): Promise<void> => {
    const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
      if (!inFolder) throw new Error(`There is no file or folder ${JSON.stringify(path)}.`);
    });
    // A broken link, or a file that was just rotated away. Opening it will fail, and be reported with the rest.
    if (!stats) return void found.push({ path, inFolder });
    if (!stats.isFile() && !stats.isDirectory()) {
      if (!inFolder) found.push({ path, inFolder });
      return;
    }
    if (seen.size === seen.add(await realpath(path)).size) return;
    if (stats.isFile())
      return void found.push({ path, size: stats.size, changedAtMs: stats.mtimeMs, inFolder });
    for (const name of (await readdir(path)).sort()) {
      if (!name.startsWith('.')) await visit(join(path, name), true);
    }
  };
  for (const path of paths) await visit(path, false);
  return found;
}
