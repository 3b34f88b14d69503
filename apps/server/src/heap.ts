import { setFlagsFromString } from 'node:v8';
import type { Settings } from '@tokentab/platform';

/** Nearly all that we allocate is dead a moment later. V8's defaults assume otherwise. */
export function tuneHeap(roles: Settings['ROLES']): void {
  // On a machine with much memory it lets the heap grow to four times what is live, which doubles the service's size.
  // A process that only writes holds less, so it has room to collect less often.
  setFlagsFromString(`--heap-growing-percent=${roles.every((role) => role === 'worker') ? 80 : 25}`);
  // Exports that wait for a commit outlive a collection, from which it concludes that all of their kind will grow old.
  // It then allocates them where only a full collection frees them, which costs up to half as much again as an export does.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // Optimising Prisma's query compiler takes 75 MB for good, and it compiles each kind of query only once.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
}
