import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Program, temporaryFolder, TOKENTAB } from '@tokentab/testing';
import { type Ran, tokentab } from '@tokentab/testing/command';
import { onTestFinished } from 'vitest';

export const CLAUDE = '.claude/settings.json';
export const CODEX = '.codex/config.toml';
export const GEMINI = '.gemini/settings.json';

/** A throwaway home folder, with the machine's managed settings in `managed/`. */
export class Laptop {
  readonly home = temporaryFolder();
  env: Record<string, string> = {};

  constructor(files: Record<string, string | Buffer | object> = {}) {
    onTestFinished(() => rmSync(this.home, { recursive: true, force: true }));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(name: string): string {
    return join(this.home, name);
  }

  write(name: string, content: string | Buffer | object): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content, null, 2));
  }

  /** Puts a program on its PATH that prints this for `--version`. */
  install(command: string, version: string): this {
    this.write(`bin/${command}`, `#!/bin/sh\necho '${version}'\n`);
    chmodSync(this.path(`bin/${command}`), 0o755);
    return this;
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  backupsOf(name: string): string[] {
    return readdirSync(dirname(this.path(name)))
      .filter((file) => file.endsWith('.bak'))
      .map((file) => this.read(join(dirname(name), file)));
  }

  run(...args: string[]): Promise<Ran> {
    return tokentab(this.managed(args), this.environment);
  }

  /** The same as a process of its own. */
  start(args: string[], nodeArgs: string[] = []): Program {
    return new Program([...nodeArgs, TOKENTAB, ...this.managed(args)], this.environment);
  }

  private get environment(): Record<string, string> {
    return { HOME: this.home, USERPROFILE: this.home, PATH: this.path('bin'), ...this.env };
  }

  private managed(args: string[]): string[] {
    return [...args, '--managed-dir', this.path('managed')];
  }
}
