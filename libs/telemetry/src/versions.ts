import compare from 'semver/functions/compare.js';
import valid from 'semver/functions/valid.js';

/** Oldest first. Those that are no version come last. */
export const compareVersions = (a: string | null, b: string | null): number =>
  valid(a) && valid(b) ? compare(a as string, b as string) : Number(!valid(a)) - Number(!valid(b));
