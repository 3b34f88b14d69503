import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { NAME_HEADER, type Naming } from '@tokentab/telemetry';
import type { Diagnosis } from './diagnoses';

const HELPER_TIMEOUT_MS = 10_000;

/** What a helper prints as the name. It is run through the shell and in the current folder, as the client does. */
export async function nameFrom(helper: string): Promise<string | undefined> {
  const { stdout } = await promisify(exec)(helper, { timeout: HELPER_TIMEOUT_MS });
  const name: unknown = JSON.parse(stdout)[NAME_HEADER];
  return typeof name === 'string' && name.trim() !== '' ? name.trim() : undefined;
}

export async function checkName({ fixed, helper }: Naming): Promise<Diagnosis> {
  const sentAs = (name: string, from: string): Diagnosis => ({
    level: 'ok',
    what: `It is sent as ${name}, from ${from}. A signed-in email and a personal key's owner win over that.`,
  });
  if (fixed) return sentAs(fixed.name, fixed.origin);
  const what =
    "No name is sent, so with an API key or a cloud provider the spend is an anonymous installation's.";
  if (!helper) {
    const remedy =
      'Unless the key is a personal or a workload key, use the settings that "tokentab setup" prints, over HTTP.';
    return { level: 'warning', what, remedy };
  }
  try {
    const name = await nameFrom(helper);
    if (name) return sentAs(name, 'otelHeadersHelper');
    const remedy =
      'Run "git config --global user.email YOUR_WORK_EMAIL", or mend the command that names you. A name must be in ASCII, with no quote or backslash.';
    return { level: 'warning', what, remedy };
  } catch {
    const remedy =
      'It needs a POSIX shell. On Windows, run "tokentab setup" with --no-name, and use a personal key.';
    return {
      level: 'fault',
      what: 'otelHeadersHelper fails or prints no JSON, and then nothing is exported.',
      remedy,
    };
  }
}
