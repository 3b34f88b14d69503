import { countOf } from '@tokentab/platform';
import { displayUsd } from '@tokentab/pricing';
import { EVENTS_SETTING, SESSION_ID_SETTING, SOURCE_SINCE_VERSION } from '@tokentab/telemetry';
import { SILENT_DAYS } from './silence';

interface Wording {
  summary(count: number, usd: string): string;
  remedy: string;
}

const WORDING = {
  MISSING_EVENTS: {
    summary: (members, usd) =>
      `The cost metric of ${countOf(members, 'member')} shows ${usd} that no event does.`,
    remedy:
      'Upgrade Claude Code, since 2.1.251 to 2.1.284 are reported to drop events, and check that no Collector samples logs.',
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
      `Claude Code named no source for ${countOf(requests, 'request')} (${usd}), which no share includes.`,
    remedy: `Upgrade Claude Code to ${SOURCE_SINCE_VERSION} or later.`,
  },
  UNPRICED_REQUESTS: {
    summary: (requests) =>
      `There is no price for ${countOf(requests, 'request')}, so the cost is the client's own figure, or 0.`,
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
      'The list of refused exports names each key and cause. Give clients that use an ended key the current one.',
  },
} satisfies Record<string, Wording>;

export type FindingKind = keyof typeof WORDING;

export interface Finding {
  kind: FindingKind;
  summary: string;
  remedy: string;
  count: number;
  cost: bigint | null;
  memberIds: number[];
}

/** Whether it is about cost that the metric shows and the spend lacks. */
export const isMissingCost = ({ kind }: { kind: FindingKind }): boolean =>
  kind === 'MISSING_EVENTS' || kind === 'METRICS_WITHOUT_EVENTS';

/** Nothing where the count is 0. */
export function finding(
  kind: FindingKind,
  count: number,
  concerning: number[],
  cost: bigint | null = null,
): Finding[] {
  const { summary, remedy }: Wording = WORDING[kind];
  return count === 0
    ? []
    : [
        {
          kind,
          summary: summary(count, displayUsd(cost ?? 0n)),
          remedy,
          count,
          cost,
          memberIds: [...new Set(concerning)],
        },
      ];
}

/** For aggregate-only mode: it names nobody, and gives no money where that is a few people's. */
export function anonymous(found: Finding, minimum: number): Finding {
  if (found.memberIds.length >= minimum) return { ...found, memberIds: [] };
  const { summary }: Wording = WORDING[found.kind];
  return { ...found, summary: summary(found.count, 'a withheld amount'), cost: null, memberIds: [] };
}
