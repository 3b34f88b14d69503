import { labelNames, loadRoster, NONE, type Reader, readerOfEveryone, rosteredMode } from '@tokentab/orgs';
import { type DayRange, groupedBy, periodStartsIn, rankedBy, sumOf } from '@tokentab/platform';
import { ANTHROPIC } from '@tokentab/pricing';
import { coverage, isMissingCost, orNull, spendBy } from '@tokentab/reports';
import { billsIn } from '../bills/booked';
import { amountBilled, type BilledLine, CLAUDE_CODE_PRODUCT } from '../bills/lines';
import { daysOf } from '../months';
import { type Cause, causeFrom, type CauseFigures } from './cause';
import type { Comparison } from './compare';
import { costBilledAs, totalGap } from './gaps';
import { namesPeople } from './rows';

export interface Explanation {
  /** Largest first. Their amounts can overlap. */
  causes: Cause[];
  /** The gap, less what they explain. Null under aggregate-only privacy, where it would give the parts away. */
  unexplained: bigint | null;
}

export async function explainGap(reader: Reader, comparison: Comparison, now: Date): Promise<Explanation> {
  const { billed, measured, seatFees, covers, isTooSmall } = comparison;
  if (isTooSmall) return { causes: [], unexplained: null };
  const models = await labelNames(reader, 'MODEL');
  const sure = [
    ...(covers === 'SEATS' ? [] : inTheBill(comparison, models)),
    ...(await otherAccounts(reader, comparison)),
  ];
  const likely = covers === 'SEATS' ? [] : await inTheTelemetry(reader, comparison, models, now);

  let left =
    amountBilled(billed) -
    costBilledAs('TOKEN', measured) -
    (seatFees ?? 0n) -
    sumOf(sure, ({ explains = 0n }) => explains);
  // These may or may not have been billed, so each explains no more than is left.
  for (const cause of likely) {
    cause.explains = left <= 0n ? 0n : (cause.explains ?? 0n) < left ? (cause.explains ?? 0n) : left;
    left -= cause.explains;
  }
  return {
    causes: rankedBy(
      [...sure, ...likely].map((figures) => causeFrom(reader, figures)),
      ({ amount }) => amount ?? 0n,
    ),
    unexplained: reader.visibility.kind === 'everyone' ? left : null,
  };
}

/** Lines of the bill that nothing measured can stand against. Each explains the gap once, under the first cause that it has. */
function inTheBill(comparison: Comparison, models: Map<number, string>): CauseFigures[] {
  const { measured, account } = comparison;
  const isBilled = (line: BilledLine): boolean =>
    line.charge !== 'SUBSCRIPTION_VALUE' && line.amountNanos !== 0n;
  const billed = comparison.billed.filter(isBilled);
  const explained = new Set<BilledLine>();
  const cause = (
    kind: Cause['kind'],
    lines: BilledLine[],
    partOf?: (line: BilledLine) => string,
  ): CauseFigures[] => {
    if (lines.length === 0) return [];
    const fresh =
      kind === 'API_KEYS' || kind === 'LEFT_OUT'
        ? []
        : lines.filter((line) => !explained.has(line) && explained.add(line));
    return [
      {
        kind,
        amount: amountBilled(lines),
        explains: amountBilled(fresh),
        memberIds: lines.map(({ memberId }) => memberId).filter((id) => id !== NONE),
        models: lines.flatMap(({ modelId }) => models.get(modelId) ?? []),
        parts: partOf && lines.map(partOf),
      },
    ];
  };
  const seenModels = new Set(measured.map(({ modelId }) => modelId));
  const heard = new Set(measured.map(({ memberId }) => memberId));
  const paying = new Set(
    measured.filter((spend) => spend.billingMode !== 'SUBSCRIPTION').map(({ memberId }) => memberId),
  );
  const isOtherProduct = ({ product }: BilledLine): boolean =>
    product !== '' && product !== CLAUDE_CODE_PRODUCT;
  const coding = billed.filter((line) => !isOtherProduct(line));
  const byPerson = namesPeople(comparison) ? coding : [];
  const isUncounted = ({ product }: BilledLine): boolean =>
    product !== '' && account.products.length > 0 && !account.products.includes(product);
  return [
    ...cause('OTHER_PRODUCTS', billed.filter(isOtherProduct), ({ product }) => product),
    ...cause('OTHER_WORKSPACES', otherWorkspaces(comparison, coding), ({ workspace }) => workspace),
    ...cause(
      'NO_TELEMETRY',
      byPerson.filter(({ memberId }) => memberId !== NONE && !heard.has(memberId)),
    ),
    ...cause(
      'MEASURED_AS_SUBSCRIPTION',
      byPerson.filter(({ memberId }) => heard.has(memberId) && !paying.has(memberId)),
    ),
    ...cause(
      'API_KEYS',
      byPerson.filter(({ memberId }) => memberId === NONE),
    ),
    ...cause(
      'MODELS_NOT_SEEN',
      coding.filter(({ modelId }) => modelId !== NONE && !seenModels.has(modelId)),
    ),
    ...cause(
      'OTHER_CHARGES',
      billed.filter(({ charge }) => charge === 'OTHER'),
    ),
    ...cause('LEFT_OUT', comparison.leftOut.filter(isBilled), (line) =>
      isUncounted(line) ? line.product : line.workspace,
    ),
  ];
}

/** Where an account counts them all and one alone is nearer to what was measured, the rest may be production. */
function otherWorkspaces({ account, measured }: Comparison, billed: BilledLine[]): BilledLine[] {
  if (account.workspaces.length > 0 || billed.some(({ product }) => product !== '')) return [];
  const distance = (lines: BilledLine[]): number =>
    Math.abs(Number(amountBilled(lines) - costBilledAs('TOKEN', measured)));
  const [nearest = []] = [billed, ...groupedBy(billed, ({ workspace }) => workspace).values()].sort(
    (a, b) => distance(a) - distance(b),
  );
  return nearest === billed ? [] : billed.filter(({ workspace }) => workspace !== nearest[0]?.workspace);
}

/** Telemetry doesn't say which account it is billed to. Their bills stand against it only where they are for the same days. */
async function otherAccounts(
  reader: Reader,
  { account, month, covers, missingDays }: Comparison,
): Promise<CauseFigures[]> {
  const others = (await billsIn(reader, month))
    .filter((bill) => bill.account.vendor === account.vendor && bill.account.id !== account.id)
    .map(({ account: { name }, totals, reported, reportedDays }) => {
      const typed = totals.TOKENS ?? totals.BOTH;
      const tokens = covers === 'SEATS' ? 0n : (typed ?? sumOf([...reported.values()], (nanos) => nanos));
      return {
        name,
        amount: tokens + (covers === 'TOKENS' ? 0n : (totals.SEATS ?? 0n)),
        memberIds: typed === undefined && tokens !== 0n ? [...reported.keys()] : [],
        isOnSameDays: !missingDays.some((day) => typed !== undefined || reportedDays.has(day)),
      };
    })
    .filter(({ amount }) => amount !== 0n);
  if (others.length === 0) return [];
  return [
    {
      kind: 'OTHER_ACCOUNTS',
      amount: sumOf(others, ({ amount }) => amount),
      explains: -sumOf(others, ({ amount, isOnSameDays }) => (isOnSameDays ? amount : 0n)),
      memberIds: others.flatMap(({ memberIds }) => memberIds).filter((id) => id !== NONE),
      parts: others.map(({ name }) => name),
    },
  ];
}

async function inTheTelemetry(
  reader: Reader,
  comparison: Comparison,
  models: Map<number, string>,
  now: Date,
): Promise<CauseFigures[]> {
  const { measured, month, account } = comparison;
  const everyone = readerOfEveryone(reader);
  const cause = (
    kind: Cause['kind'],
    concerns: (spend: (typeof measured)[number]) => boolean,
  ): CauseFigures[] => {
    const spend = measured.filter(concerns);
    const about = {
      memberIds: spend.map(({ memberId }) => memberId),
      models: spend.flatMap(({ modelId }) => models.get(modelId) ?? []),
    };
    return spend.length > 0 ? [{ kind, amount: sumOf(spend, ({ costNanos }) => costNanos), ...about }] : [];
  };
  return [
    ...(namesPeople(comparison) ? [] : await silentTokenUsers(everyone, account.vendor, daysOf(month))),
    // Only Claude Code has a cost metric.
    ...(account.vendor === ANTHROPIC ? await missingEvents(everyone, comparison, now) : []),
    ...cause('UNPRICED_MODELS', ({ priced, billingMode }) => !priced && billingMode !== 'SUBSCRIPTION'),
    ...cause(
      'UNKNOWN_BILLING',
      ({ billingMode, costNanos }) => billingMode === 'UNKNOWN' && costNanos > 0n,
    ).map((figures) => ({
      ...figures,
      explains: figures.amount ?? 0n,
      amount: orNull(() => totalGap(reader, { ...comparison, seatFees: null }).unknownBilling),
    })),
  ];
}

/** Without figures by person, the roster still says who ought to have been heard from. */
async function silentTokenUsers(reader: Reader, vendor: string, range: DayRange): Promise<CauseFigures[]> {
  if (vendor !== ANTHROPIC) return [];
  const roster = await loadRoster(reader);
  const heard = new Set((await spendBy(reader, range, ['MEMBER'])).map(({ keys }) => keys[0]));
  const days = periodStartsIn(range, 'DAY');
  const paysByToken = (memberId: number, day: string): boolean => {
    const standing = roster.on(memberId, day);
    return (standing.BILLING_OVERRIDE ?? rosteredMode(standing, vendor)) === 'TOKEN';
  };
  const memberIds = roster.memberIds.filter(
    (id) => !heard.has(id) && days.some((day) => paysByToken(id, day)),
  );
  return memberIds.length > 0 ? [{ kind: 'NO_TELEMETRY', amount: null, memberIds }] : [];
}

/** The metric is compared by whole sessions and local days, so this is only near the days that the source covers. */
async function missingEvents(
  reader: Reader,
  { month, missingDays }: Comparison,
  now: Date,
): Promise<CauseFigures[]> {
  const covered = periodStartsIn(daysOf(month), 'DAY').filter((day) => !missingDays.includes(day));
  const { findings } = await coverage(
    reader,
    { from: covered[0] as string, to: covered.at(-1) as string },
    now,
  );
  const gaps = findings.filter(isMissingCost);
  const memberIds = gaps.flatMap((gap) => gap.memberIds);
  const amount = sumOf(gaps, ({ cost }) => cost ?? 0n);
  return gaps.length > 0 ? [{ kind: 'MISSING_EVENTS', amount, explains: amount, memberIds }] : [];
}
