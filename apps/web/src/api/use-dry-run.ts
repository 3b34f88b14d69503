import { useEffect, useState } from 'react';
import { type Failure, failureOf } from './failure';
import { send } from './http';
import { confirmPreview, sendChange } from './use-action';

const TYPING_PAUSE_MS = 200;

export interface DryRun<Outcome> {
  /** Neither is there while the file is being tried. */
  outcome?: Outcome;
  failure?: Failure;
  /** Loads the file, unless it would now do something else than was shown. It throws a `Failure`. */
  apply(): Promise<Outcome>;
}

/** What posting a file to a route would do, asked anew as the parameters change. Empty ones are left out. */
export function useDryRun<Outcome>(
  route: string,
  parameters: Record<string, string>,
  file: Blob,
): DryRun<Outcome> {
  const path = `${route}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
  const [tried, setTried] = useState<{ path: string; file: Blob; outcome?: Outcome; failure?: Failure }>();
  useEffect(() => {
    const wanted = new AbortController();
    const show = (answer: { outcome: Outcome } | { failure: Failure }): void => {
      if (!wanted.signal.aborted) setTried({ path, file, ...answer });
    };
    const timer = setTimeout(() => {
      send<Outcome>('POST', `${path}&dryRun=true`, file, wanted.signal).then(
        (outcome) => show({ outcome }),
        (error: unknown) => show({ failure: failureOf(error) }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      wanted.abort();
    };
  }, [path, file]);

  const { outcome, failure } = tried?.path === path && tried.file === file ? tried : {};
  return {
    outcome,
    failure,
    async apply() {
      const now = await send<Outcome>('POST', `${path}&dryRun=true`, file);
      setTried({ path, file, outcome: now });
      confirmPreview(outcome, now);
      return sendChange<Outcome>(path, file);
    },
  };
}
