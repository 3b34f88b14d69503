import type { SampleEvent, SampleSession } from '@tokentab/telemetry';
import type { Dice } from './dice';

/** What a session did, in step with how long it was. Some only read. */
export function outcomesOf(events: SampleEvent[], dice: Dice): SampleSession['outcomes'] {
  const edits = dice.chance(0.2) ? 0 : Math.round(Math.min(events.length, 90) * (0.2 + 0.4 * dice.next()));
  const editsRejected = Math.round(edits * 0.2 * dice.next());
  const editsAccepted = edits - editsRejected;
  const commits = Math.round(editsAccepted / dice.between(5, 16));
  const lengthMs = (events.at(-1)?.atMs ?? 0) - (events[0]?.atMs ?? 0);
  return {
    commits,
    pullRequests: Number(commits > 0 && dice.chance(0.4)),
    linesAdded: editsAccepted * dice.skewed(6, 40),
    linesRemoved: editsAccepted * dice.skewed(2, 16),
    editsAccepted,
    editsRejected,
    activeMs: Math.round(lengthMs * (0.4 + 0.4 * dice.next())),
  };
}
