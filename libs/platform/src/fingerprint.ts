import { hash } from 'node:crypto';

/** 128 bits of a hash, in the form of a Postgres `uuid`. Stored keys are made by this, so it must never change. */
export function fingerprint(text: string): string {
  return hash('sha256', text).slice(0, 32);
}
