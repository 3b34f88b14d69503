import { countHeldRequests } from '@tokentab/ledger';
import { orgOf, type Reader } from '@tokentab/orgs';
import { type Day, dayAt, type DayRange, momentsOf, sumOf } from '@tokentab/platform';
import { CLAUDE_CODE } from '@tokentab/telemetry';
import { narrowingsOf, type SpendFilter } from '../filter';
import { admit, type Admitted, areFew, portionsOf, visibleFilter } from '../privacy';
import { refusedExports } from '../refused-exports';
import { ratio, Spend } from '../spend';
import { type Group, spendBy, totalSpend } from '../spend-by';
import { sumColumns } from '../sums';
import { anonymous, type Finding, finding, type FindingKind, isMissingCost } from './findings';
import { lostBatches } from './lost-batches';
import { type MetricGap, metricGaps } from './metric-gaps';
import { odditiesIn } from './oddities';
import { silentMembers } from './silence';

/** What is known to be missing. It stands beside the spend, and is never added to it. */
export interface Coverage {
  metricCost: bigint | null;
  missingEventCost: bigint | null;
  missingAuxiliaryCost: bigint | null;
  hiddenCost: bigint | null;
  lostEvents: number | null;
  narrationShare: { seen: number | null; atMost: number | null };
  findings: Finding[];
}

const idOf = ({ keys }: Group): number => keys[0] as number;

export async function coverage(caller: Reader, filter: SpendFilter, now: Date): Promise<Coverage> {
  const reader = await admit(caller, filter);
  const { minimum } = reader;
  const found = await coverageOf(reader, visibleFilter(reader, filter), now);
  if (minimum === undefined) return found;
  const total = await totalSpend(reader, filter);
  const isWithheld = ({ kind }: Finding): boolean =>
    (kind === 'UNPRICED_REQUESTS' && !total.shows('unpriced')) ||
    (kind === 'REQUESTS_WITHOUT_SOURCE' && !total.shows('ratios'));
  return {
    ...found,
    narrationShare:
      total.shows('narration') && total.shows('ratios') ? found.narrationShare : { seen: null, atMost: null },
    findings: found.findings.map((each) => anonymous(each, minimum, isWithheld(each))),
  };
}

async function coverageOf(reader: Admitted, filter: SpendFilter, now: Date): Promise<Coverage> {
  // By member, for the findings. `coverage` sees to what is shown of it.
  const unguarded = { ...reader, minimum: undefined };
  const members = await spendBy(unguarded, filter, ['MEMBER'], ['unpricedRequests']);
  const spend = await totalSpend(unguarded, filter);
  const seen = spend.narration.ofCost;
  const inRequests = await requestFindings(unguarded, filter, spend, members);
  // Metrics and sequence numbers know who sent them and when, and nothing else that a filter can ask.
  if (narrowingsOf(filter).some((name) => name !== 'memberIds')) {
    return {
      metricCost: null,
      missingEventCost: null,
      missingAuxiliaryCost: null,
      hiddenCost: null,
      lostEvents: null,
      narrationShare: { seen, atMost: null },
      findings: inRequests,
    };
  }

  const { timeZone } = await orgOf(reader);
  const moments = momentsOf(filter, timeZone);
  const { memberIds } = filter;
  const visibleIds = memberIds && new Set(memberIds);
  const isVisible = ({ memberId }: { memberId: number }): boolean => visibleIds?.has(memberId) ?? true;
  const gaps = (await metricGaps(reader, moments)).filter(isVisible);
  const lost = (await lostBatches(reader, moments)).filter(isVisible);
  const today = dayAt(now, timeZone);
  const silent = await silentMembers(reader, filter.to < today ? filter.to : today, filter.memberIds);
  // A refusal belongs to a key, not to a member.
  const refused = memberIds ? [] : await refusedExports(reader, filter);

  /** Null where no member has such an amount. */
  const total = (amountOf: (gap: MetricGap) => bigint | null): bigint | null => {
    const amount = (gap: MetricGap): bigint => amountOf(gap) ?? 0n;
    const people = portionsOf(gaps.filter((gap) => amount(gap) > 0n));
    return gaps.every((gap) => amountOf(gap) === null) || areFew(reader.minimum, people)
      ? null
      : sumOf(gaps, amount);
  };
  const isCompared = ({ metric, uncompared }: MetricGap): boolean =>
    metric !== null && (uncompared < metric || metric === 0n);
  const auxiliary = total((gap) => (gap.metric === null ? null : gap.missingAuxiliary));
  const hiddenCost = total((gap) => gap.hidden);
  // Each part is shown beside it, so it can be shown only where both can.
  const parts = [(gap: MetricGap) => (isCompared(gap) ? gap.missing : null), (gap: MetricGap) => gap.hidden]
    .filter((amountOf) => gaps.some((gap) => amountOf(gap) !== null))
    .map(total);
  const inShares = spend.narration.wholeCost;
  return {
    metricCost: total((gap) => gap.metric),
    missingEventCost: parts.length === 0 || parts.includes(null) ? null : sumOf(parts, (part) => part ?? 0n),
    missingAuxiliaryCost: auxiliary,
    hiddenCost,
    lostEvents: lost.reduce((sum, { events }) => sum + events, 0),
    narrationShare: {
      seen,
      atMost: auxiliary === null ? null : ratio(spend.narration.cost + auxiliary, inShares + auxiliary),
    },
    findings: [
      ...metricFindings(gaps, new Set(members.map(idOf))),
      ...finding(
        'LOST_BATCHES',
        lost.length,
        lost.map(({ memberId }) => memberId),
      ),
      ...inRequests,
      ...(await doubtFindings(reader, filter, isVisible)),
      ...finding('SILENT_MEMBERS', silent.length, silent),
      ...finding(
        'REFUSED_EXPORTS',
        refused.reduce((sum, { count }) => sum + count, 0),
        [],
      ),
    ],
  };
}

/** Those whose clients reported cost that their spend lacks, for a reader who sees everyone. */
export async function membersMissingCost(reader: Reader, range: DayRange): Promise<Set<number>> {
  const gaps = await metricGaps(reader, momentsOf(range, (await orgOf(reader)).timeZone));
  if (gaps.length === 0) return new Set();
  const { keys } = await sumColumns(reader, range, ['MEMBER'], ['requests']);
  const findings = metricFindings(gaps, new Set(keys[0] as number[]));
  return new Set(findings.filter(isMissingCost).flatMap(({ memberIds }) => memberIds));
}

async function doubtFindings(
  reader: Reader,
  range: DayRange,
  isVisible: (row: { memberId: number }) => boolean,
): Promise<Finding[]> {
  const held = await countHeldRequests(reader, momentsOf(range, (await orgOf(reader)).timeZone));
  const odd = await odditiesIn(reader, range);
  const about = (
    kind: FindingKind,
    all: { memberId: number; requests: number; bookedOn?: Day }[],
  ): Finding[] => {
    const rows = all.filter(isVisible);
    const days = [...new Set([rows[0]?.bookedOn, rows.at(-1)?.bookedOn])].join(' to ');
    const requests = rows.reduce((sum, row) => sum + row.requests, 0);
    return finding(
      kind,
      requests,
      rows.map(({ memberId }) => memberId),
      null,
      days,
    );
  };
  return [
    ...about('HELD_REQUESTS', held),
    ...(['FAR_OFF_CLOCK', 'UNBELIEVABLE_COST'] as const).flatMap((kind) =>
      about(
        kind,
        odd.filter((row) => row.kind === kind),
      ),
    ),
  ];
}

function metricFindings(gaps: MetricGap[], withRequests: Set<number>): Finding[] {
  const about = (kind: FindingKind, amount: (gap: MetricGap) => bigint): Finding[] => {
    const memberIds = gaps.filter((gap) => amount(gap) > 0n).map(({ memberId }) => memberId);
    return finding(kind, new Set(memberIds).size, memberIds, sumOf(gaps, amount));
  };
  return [
    ...about('MISSING_EVENTS', (gap) => (withRequests.has(gap.memberId) ? gap.missing : 0n)),
    ...about('METRICS_WITHOUT_EVENTS', (gap) =>
      withRequests.has(gap.memberId) ? 0n : gap.missing + gap.uncompared,
    ),
    ...about('HIDDEN_COST', (gap) => gap.hidden ?? 0n),
    ...about('METRICS_WITHOUT_SESSION', (gap) => gap.uncompared),
  ];
}

async function requestFindings(
  reader: Reader,
  filter: SpendFilter,
  total: Spend,
  members: Group[],
): Promise<Finding[]> {
  const unpriced = members.filter(({ spend }) => spend.unpricedRequests > 0n);
  const anySourceless = total.cells.some(({ category }) => category === 'UNATTRIBUTED');
  // Only Claude Code's are a fault: Codex never names a source.
  const sourceless = anySourceless
    ? (await spendBy(reader, { ...filter, categories: ['UNATTRIBUTED'] }, ['MEMBER', 'CODING_AGENT'])).filter(
        ({ keys }) => keys[1] === CLAUDE_CODE,
      )
    : [];
  const { requests, cost } = Spend.of(sourceless.map(({ spend }) => spend));
  return [
    ...finding('REQUESTS_WITHOUT_SOURCE', Number(requests), sourceless.map(idOf), cost),
    ...finding(
      'UNPRICED_REQUESTS',
      Number(sumOf(unpriced, ({ spend }) => spend.unpricedRequests)),
      unpriced.map(idOf),
    ),
  ];
}
