import { askService, callService, failureOf, jsonIn, warn } from '../api';
import { isInterval, MAX_ROWS, type ReportOptions } from './options';
import { daysUpTo, periodBefore } from './periods';
import type { Advice, Figures, Lists, Range, Report, Row } from './report';

interface Answer {
  org: Pick<Report, 'timeZone' | 'pendingBatches'> & {
    name: string;
    spend: Pick<Report, 'total' | 'cash'> & {
      advice?: (Advice & { followed: boolean })[];
      coverage: Pick<Report, 'missingEventCost' | 'findings'>;
      breakdown?: { rows: Row[]; other: Figures };
      trend?: (Row & { withheld: boolean })[];
    };
  };
}

interface Me {
  seesPeople: boolean;
  member: object | null;
}

const DEFAULT_DAYS = 30;
const ADVICE_SHOWN = 3;
const MAX_ADVICE = 5000;

/** Asks for these figures so that one which aggregate-only mode withholds is null. */
const orNull = (names: string): string => names.replace(/\w+/g, '$&: $&OrNull');

const FIGURES = `
  fragment Figures on Spend {
    requests cost ${orNull('tokenBilledCost subscriptionValue unknownBillingCost unpricedRequests')}
    narration { ${orNull('cost ofCost ofRequests ofTokens ofWeightedTokens ofCacheReads')} }
    overhead { ${orNull('cost ofCost')} }
  }`;
const STEP = `
  fragment Step on AdviceStep {
    action summary setting warning inferred estimated saving { cash subscriptionValue unknownBilling }
  }`;

export async function rangeOf(options: ReportOptions): Promise<Range> {
  const to =
    options.to ?? (await askService<{ org: { today: string } }>(options, '{ org { today } }')).org.today;
  return { from: options.from ?? daysUpTo(to, DEFAULT_DAYS).from, to };
}

export async function fetchReport(options: ReportOptions, range: Range, filters: Lists): Promise<Report> {
  const { by, json } = options;
  const { me } = await askService<{ me: Me }>(options, '{ me { seesPeople member { id } } }');
  const rows = isInterval(by)
    ? `trend(interval: ${by}, withholdSmall: true) { key: start label: start withheld spend { ...Figures } }`
    : `breakdown(by: ${by}, top: ${json ? MAX_ROWS : options.top}) { rows { key label spend { ...Figures } } other { ...Figures } }`;
  const { org } = await askService<Answer>(
    options,
    `query ($filter: SpendFilter!, $advised: Boolean!) {
      org {
        name timeZone pendingBatches
        spend(filter: $filter) {
          total { ...Figures }
          cash { total: cashOrNull ${orNull('seatFee tokenBilled seatBillDifference tokenBillDifference otherCharges')} isSpread }
          ${rows}
          coverage { missingEventCost findings { kind summary } }
          advice(top: ${json ? MAX_ADVICE : ADVICE_SHOWN}, includeFollowed: true) @include(if: $advised) {
            followed member { label } step { ...Step } alternative { ...Step }
          }
        }
      }
    } ${FIGURES} ${STEP}`,
    { filter: { ...range, ...filters }, advised: me.seesPeople || me.member !== null },
  );
  const { total, cash, breakdown, trend = [], coverage, advice } = org.spend;
  const adviceThat = (wasFollowed: boolean): Advice[] | undefined =>
    advice?.flatMap(({ followed, ...item }) => (followed === wasFollowed ? item : []));
  const before = periodBefore(range, options.from === undefined);
  return {
    org: org.name,
    timeZone: org.timeZone,
    ...range,
    by,
    filters,
    pendingBatches: org.pendingBatches,
    ...coverage,
    total,
    cash,
    before: { ...before, total: await fetchTotal(options, { ...before, ...filters }) },
    rows:
      breakdown?.rows ??
      trend.map(({ withheld, spend, ...row }) => ({ ...row, spend: withheld ? null : spend })),
    other: breakdown && breakdown.other.requests !== '0' ? breakdown.other : null,
    advice: adviceThat(false) ?? null,
    followed: adviceThat(true) ?? [],
  };
}

/** Asked apart, since privacy may withhold one period and not the other. */
async function fetchTotal(options: ReportOptions, filter: Range): Promise<Figures | null> {
  const query = `query ($filter: SpendFilter!) { org { spend(filter: $filter) { total { ...Figures } } } } ${FIGURES}`;
  try {
    return (await askService<Answer>(options, query, { filter })).org.spend.total;
  } catch (error) {
    if ((error as { code?: string }).code === 'GROUP_TOO_SMALL') return null;
    throw error;
  }
}

export async function fetchCsv(options: ReportOptions, range: Range, filters: Lists): Promise<string> {
  const [list, parameter] = isInterval(options.by) ? ['trend', 'interval'] : ['breakdown', 'by'];
  const query = new URLSearchParams({ ...range, [parameter]: options.by });
  for (const [name, values] of Object.entries(filters)) for (const value of values) query.append(name, value);
  const response = await callService(options, `/v1/reports/${list}.csv?${query}`);
  if (!response.ok || !response.headers.get('content-type')?.startsWith('text/csv'))
    throw failureOf(response, (await jsonIn(response)).message);
  for (const message of response.headers.get('tokentab-warnings')?.split(',') ?? [])
    warn(decodeURIComponent(message));
  return (options.bom ? '\uFEFF' : '') + (await response.text());
}
