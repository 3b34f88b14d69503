import type { Census, Reader } from '@tokentab/orgs';
import {
  addDays,
  type Day,
  dayAt,
  type DayRange,
  daysIn,
  groupedBy,
  mapInSlices,
  rankedBy,
  sql,
  sumOf,
} from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';
import { ALL_TIME, fewestOf, sumColumns } from '@tokentab/reports';
import { compareVersions } from '@tokentab/telemetry';
import { type Check, movedIn } from '../alerts/check-scope';
import { raise } from '../alerts/raise';
import { FOR_GOOD, type Trigger, unraised } from '../alerts/raised';
import type { Figures } from '../payload/payload';
import { loadSourceStems } from '../source-stems';

type NewSource = Trigger & { subject: { kind: 'source'; id: number } };

/** A member's cost on one day, with one client, from one source. */
interface Use {
  day: Day;
  codingAgent: string;
  version: string | null;
  memberId: number;
  /** The id that stands for its family, where the source has no category. */
  unknownId?: number;
  cost: bigint;
}

/** A source is new if it first came after the rule did, or at most this long before. */
const LOOK_BACK_DAYS = 14;
/** One that takes longer to cost enough doesn't matter. */
const MAX_DAYS = 90;
const MONTH_DAYS = 30;
const UNKNOWN_SOURCE = sql`CASE WHEN r.category = 'OTHER' THEN source_id END`;

export async function checkNewSources(check: Check<'minimumSpend'>): Promise<undefined> {
  const { reader, rule, org, today } = check;
  const starts = [
    addDays(dayAt(rule.activeSince, org.timeZone), -LOOK_BACK_DAYS),
    addDays(today, 1 - MAX_DAYS),
  ];
  const days = { from: starts.sort().at(-1) as Day, to: today };
  if (movedIn(check, days)?.length === 0) return;
  const costs = await unknownCosts(reader, days);
  const open = await unraised<NewSource>(
    check,
    [...costs].flatMap(([id, cost]) =>
      cost >= rule.minimumSpend
        ? { subject: { kind: 'source', id }, period: FOR_GOOD, threshold: 0, limit: 0n }
        : [],
    ),
  );
  if (open.length === 0) return;
  const known = await unknownCosts(reader, { from: ALL_TIME.from, to: addDays(days.from, -1) });
  const fresh = open.filter(({ subject }) => !known.has(subject.id));
  if (fresh.length === 0) return;

  const month = { from: addDays(today, 1 - MONTH_DAYS), to: today };
  const uses = await usesIn(reader, { from: days.from < month.from ? days.from : month.from, to: today });
  await raise(check, fresh, (some, census) => ({
    kind: 'NEW_SOURCE',
    // In the order in which they were first seen, since a ranking would tell of withheld amounts.
    lines: some
      .map(({ subject }) => lineOf(subject, uses, month, census))
      .sort((a, b) => a.subject.id - b.subject.id),
  }));
}

/** By the id that stands for each family. */
async function unknownCosts(reader: Reader, days: DayRange): Promise<Map<number, bigint>> {
  const { keys, sums } = await sumColumns(
    reader,
    { ...days, categories: ['OTHER'] },
    ['SOURCE'],
    ['cost_nanos'],
  );
  const stems = await loadSourceStems(reader);
  const costs = new Map<number, bigint>();
  for (const [row, sourceId] of (keys[0] as number[]).entries()) {
    const id = stems.get(sourceId)?.id as number;
    costs.set(id, (costs.get(id) ?? 0n) + (sums.cost_nanos[row] as bigint));
  }
  return costs;
}

async function usesIn(reader: Reader, days: DayRange): Promise<Use[]> {
  const stems = await loadSourceStems(reader);
  const unknown = { from: ['CATEGORY' as const, 'SOURCE' as const], key: UNKNOWN_SOURCE };
  const { keys, sums } = await sumColumns(
    reader,
    days,
    ['DAY', 'CODING_AGENT', 'CLIENT_VERSION', 'MEMBER', unknown],
    ['cost_nanos'],
  );
  return mapInSlices(sums.cost_nanos.entries(), ([row, cost]) => {
    const [day, codingAgent, version, memberId, sourceId] = keys.map((column) => column[row]);
    return { day, codingAgent, version, memberId, unknownId: stems.get(sourceId as number)?.id, cost } as Use;
  });
}

/**
 * The source adds some part to the other cost of the versions that send it. The month's figure is that same part of
 * what all versions of the agent cost, which holds however few have upgraded, and however heavy their use.
 */
function lineOf(
  subject: NewSource['subject'],
  uses: Use[],
  month: DayRange,
  census: Census,
): Figures<'NEW_SOURCE'>['lines'][number] {
  const costOf = (some: Use[]): bigint => sumOf(some, ({ cost }) => cost);
  const firstDayOf = (some: Use[]): Day =>
    some.reduce((first, { day }) => (day < first ? day : first), month.to);
  const own = uses.filter(({ unknownId }) => unknownId === subject.id);
  const [{ codingAgent }] = rankedBy([...groupedBy(own, (use) => use.codingAgent).values()], costOf)[0] as [
    Use,
  ];
  const versions = new Set(
    own.filter((use) => use.codingAgent === codingAgent).map(({ version }) => version),
  );
  const firstDay = firstDayOf(own);

  const others = uses.filter((use) => use.codingAgent === codingAgent && use.unknownId !== subject.id);
  const beside = others.filter(({ day, version }) => day >= firstDay && versions.has(version));
  const fleet = others.filter(({ day }) => day >= month.from);
  const fleetDays = BigInt(daysIn({ from: firstDayOf(fleet), to: month.to }));
  const behind = [
    own,
    beside,
    others.filter(({ day, version }) => day >= firstDay && !versions.has(version)),
    uses.filter(({ unknownId }) => unknownId !== undefined && unknownId !== subject.id),
  ];
  return {
    subject,
    people: fewestOf(behind.map((some) => census.heads(some.map(({ memberId }) => memberId)))),
    codingAgent,
    clientVersion: [...versions].sort(compareVersions)[0] ?? null,
    firstDay,
    cost: costOf(own),
    monthlyCost:
      costOf(beside) > 0n && costOf(beside) >= costOf(own)
        ? divideRounded(costOf(own) * costOf(fleet) * BigInt(MONTH_DAYS), costOf(beside) * fleetDays)
        : null,
  };
}
