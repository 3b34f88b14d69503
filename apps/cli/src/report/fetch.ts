import { lightFormat } from 'date-fns/lightFormat';
import { parseISO } from 'date-fns/parseISO';
import { subDays } from 'date-fns/subDays';
import { askService, callService, failureOf, jsonIn } from '../api';
import { isInterval, MAX_ROWS, type ReportOptions } from './options';
import type { Figures, Range, Report, Row } from './report';

interface Answer {
  org: Pick<Report, 'timeZone' | 'pendingBatches'> & {
    name: string;
    spend: Pick<Report, 'total'> & {
      advice?: Report['advice'];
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

const FRAGMENTS = `
  fragment Figures on Spend {
    requests cost tokenBilledCost subscriptionValue unknownBillingCost unpricedRequests
    narration { cost ofCost ofRequests ofTokens ofWeightedTokens ofCacheReads }
    overhead { cost ofCost }
  }
  fragment Step on AdviceStep {
    action summary setting warning inferred estimated saving { cash subscriptionValue unknownBilling }
  }`;

export async function rangeOf(options: ReportOptions): Promise<Range> {
  const to =
    options.to ?? (await askService<{ org: { today: string } }>(options, '{ org { today } }')).org.today;
  return { from: options.from ?? lightFormat(subDays(parseISO(to), DEFAULT_DAYS - 1), 'yyyy-MM-dd'), to };
}

export async function fetchReport(options: ReportOptions, range: Range): Promise<Report> {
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
          ${rows}
          coverage { missingEventCost findings { kind summary } }
          advice(top: ${json ? MAX_ADVICE : ADVICE_SHOWN}) @include(if: $advised) {
            member { label } step { ...Step } alternative { ...Step }
          }
        }
      }
    } ${FRAGMENTS}`,
    { filter: range, advised: me.seesPeople || me.member !== null },
  );
  const { total, breakdown, trend = [], coverage, advice = null } = org.spend;
  return {
    org: org.name,
    timeZone: org.timeZone,
    ...range,
    by,
    pendingBatches: org.pendingBatches,
    ...coverage,
    total,
    rows:
      breakdown?.rows ??
      trend.map(({ withheld, spend, ...row }) => ({ ...row, spend: withheld ? null : spend })),
    other: breakdown && breakdown.other.requests !== '0' ? breakdown.other : null,
    advice,
  };
}

export async function fetchCsv(options: ReportOptions, range: Range): Promise<string> {
  const [list, parameter] = isInterval(options.by) ? ['trend', 'interval'] : ['breakdown', 'by'];
  const response = await callService(
    options,
    `/v1/reports/${list}.csv?${new URLSearchParams({ ...range, [parameter]: options.by })}`,
  );
  if (response.ok && response.headers.get('content-type')?.startsWith('text/csv')) return response.text();
  throw failureOf(response, (await jsonIn(response)).message);
}
