import { format } from 'node:util';
import { runCommand } from '@tokentab/cli';
import { Semaphores } from '@tokentab/platform';
import { vi } from 'vitest';

export interface Ran {
  code: number;
  stdout: string;
  stderr: string;
}

/** A command has the process's environment and output to itself. */
const turns = new Semaphores<''>(1);

/**
 * Runs `tokentab` in this process, with no settings but those given. A `Program` costs a start of Node, and is
 * for what only a process shows: standard input, signals, and that the built command works.
 */
export function tokentab(
  args: string[],
  env: Record<string, string> = {},
  cwd = process.cwd(),
): Promise<Ran> {
  return turns.run('', async () => {
    const ran = { code: 0, stdout: '', stderr: '' };
    const [usualEnv, usualFolder] = [{ ...process.env }, process.cwd()];
    const exit = new Error('The command has exited.');
    let hasExited = false;
    const writerTo = (stream: 'stdout' | 'stderr') => (text: unknown) => {
      if (!hasExited) ran[stream] += String(text);
      return true;
    };
    const spies = [
      vi.spyOn(process.stdout, 'write').mockImplementation(writerTo('stdout')),
      vi.spyOn(process.stderr, 'write').mockImplementation(writerTo('stderr')),
      vi.spyOn(console, 'log').mockImplementation((...parts) => writerTo('stdout')(`${format(...parts)}\n`)),
      vi
        .spyOn(console, 'error')
        .mockImplementation((...parts) => writerTo('stderr')(`${format(...parts)}\n`)),
      vi.spyOn(process, 'exit').mockImplementation((code) => {
        if (!hasExited) process.exitCode = code ?? undefined;
        hasExited = true;
        throw exit;
      }),
    ];
    try {
      replaceEnv({ PATH: usualEnv.PATH, HOME: usualEnv.HOME, ...env });
      process.chdir(cwd);
      await runCommand([process.execPath, 'tokentab', ...args]);
    } catch (error) {
      if (error !== exit) throw error;
    } finally {
      ran.code = Number(process.exitCode ?? 0);
      process.exitCode = undefined;
      process.chdir(usualFolder);
      replaceEnv(usualEnv);
      for (const spy of spies) spy.mockRestore();
    }
    return ran;
  });
}

/** In place, since `homedir()` and child processes read the real one. */
function replaceEnv(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, env);
}
