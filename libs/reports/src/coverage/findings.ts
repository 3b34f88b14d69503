import type { Minimum } from '@tokentab/orgs';
import { countOf } from '@tokentab/platform';
import { displayUsd } from '@tokentab/pricing';
import { EVENTS_SETTING, SESSION_ID_SETTING, SOURCE_SINCE_VERSION } from '@tokentab/telemetry';
import { areFew, type Figure, WITHHELD } from '../privacy';
import { SILENT_DAYS } from './silence';

interface Wording {
  summary(count: number, usd: string, days: string): string;
  remedy: string;
}

/** Stands for a count of requests that is withheld. */
const SOME = -1;
const requestsIn = (count: number): string => (count === SOME ? 'some requests' : countOf(count, 'request'));

const WORDING = {
  MISSING_EVENTS: {
    summary: (members, usd) =>
      `The cost metric of ${countOf(members, 'member')} shows ${usd} that no event does.`,
    remedy:
      'Upgrade Claude Code, since 2.1.251 to 2.1.284 are reported to drop events, and check that no Collector samples logs.',
  },
  HIDDEN_COST: {
    summary: (members, usd) =>
      `The imported sessions of ${countOf(members, 'member')} cost ${usd} more than their transcripts show, for narration, titles and other hidden calls.`,
    remedy:
      'A transcript holds only the sum of those. Turn telemetry on with "tokentab setup", which shows each.',
  },
  LOST_BATCHES: {
    summary: (holes) => `At least ${countOf(holes, 'batch', 'batches')} of events never arrived.`,
    remedy:
      'Clients give up after about eight seconds. Keep Tokentab reachable, or put a Collector with a disk queue in front. A Collector that filters out events leaves such holes too.',
  },
  METRICS_WITHOUT_EVENTS: {
    summary: (members, usd) =>
      `${countOf(members, 'member')} sent ${usd} in metrics and no events, so none of it is in the spend.`,
    remedy: `Set ${EVENTS_SETTING} for them. Behind Anthropic's gateway, give the destination "logs: true".`,
  },
  METRICS_WITHOUT_SESSION: {
    summary: (_members, usd) =>
      `The cost metric shows ${usd} that names no session, and can't be checked against events.`,
    remedy: `Remove ${SESSION_ID_SETTING} from the clients' settings.`,
  },
  REQUESTS_WITHOUT_SOURCE: {
    summary: (requests, usd) =>
      `Claude Code named no source for ${requestsIn(requests)} (${usd}), which no share includes.`,
    remedy: `Upgrade Claude Code to ${SOURCE_SINCE_VERSION} or later.`,
  },
  UNPRICED_REQUESTS: {
    summary: (requests) =>
      `There is no price for ${requestsIn(requests)}, so the cost is the client's own figure, or 0.`,
    remedy:
      "Give each unpriced model an alias or its own rates, or have a gateway pass on the model's real id.",
  },
  SILENT_MEMBERS: {
    summary: (members) =>
      `${countOf(members, 'member')} sent requests in the month before, and none in the last ${SILENT_DAYS} days.`,
    remedy: 'Unless they are away, have them run "tokentab doctor".',
  },
  REFUSED_EXPORTS: {
    summary: (count) =>
      `${countOf(count, 'export or record was', 'exports or records were')} refused, and clients don't send those again.`,
    remedy:
      'The list of refused exports names each key, the cause and what its sender was told. Export files can be uploaded afterwards.',
  },
  HELD_REQUESTS: {
    summary: (requests) => `The figures leave out ${countOf(requests, 'request')} that can't be true.`,
    remedy: 'An admin can admit or drop each held request in Data health.',
  },
  FAR_OFF_CLOCK: {
    summary: (requests, _usd, days) =>
      `A clock seems far off: ${requestsIn(requests)} came dated ${days}, and that is where the spend is booked.`,
    remedy: "Set the sender's clock. An admin can void what is booked on the wrong days.",
  },
  UNBELIEVABLE_COST: {
    summary: (requests) =>
      `The client's own cost was too high to believe for ${requestsIn(requests)}, and is left out.`,
    remedy:
      'Check that the sender gives cost_usd in dollars. Where the model has a price, the spend is right.',
  },
} satisfies Record<string, Wording>;

export type FindingKind = keyof typeof WORDING;

export interface Finding {
  kind: FindingKind;
  summary: string;
  remedy: string;
  count: Figure<number>;
  cost: bigint | null;
  memberIds: number[];
  /** Which days, in words. */
  days: string;
}

/** Their count is a part of the requests in the figures. */
const COUNTS_SPEND: FindingKind[] = [
  'REQUESTS_WITHOUT_SOURCE',
  'UNPRICED_REQUESTS',
  'FAR_OFF_CLOCK',
  'UNBELIEVABLE_COST',
];

/** Whether it is about cost that a client reported and the spend lacks. */
export const isMissingCost = ({ kind }: { kind: FindingKind }): boolean =>
  kind === 'MISSING_EVENTS' || kind === 'METRICS_WITHOUT_EVENTS' || kind === 'HIDDEN_COST';

/** Nothing where the count is 0. */
export function finding(
  kind: FindingKind,
  count: number,
  concerning: number[],
  cost: bigint | null = null,
  days = '',
): Finding[] {
  const { summary, remedy }: Wording = WORDING[kind];
  return count === 0
    ? []
    : [
        {
          kind,
          summary: summary(count, displayUsd(cost ?? 0n), days),
          days,
          remedy,
          count,
          cost,
          memberIds: [...new Set(concerning)],
        },
      ];
}

/** For aggregate-only mode: it names nobody, and gives no spend that is a few people's, or that the total withholds. */
export function anonymous(found: Finding, minimum: Minimum, isWithheld: boolean): Finding {
  if (!isWithheld && !areFew(minimum, [found])) return { ...found, memberIds: [] };
  const { summary }: Wording = WORDING[found.kind];
  const count = COUNTS_SPEND.includes(found.kind) ? WITHHELD : found.count;
  const words = summary(typeof count === 'number' ? count : SOME, 'a withheld amount', found.days);
  return { ...found, summary: words, count, cost: null, memberIds: [] };
}
