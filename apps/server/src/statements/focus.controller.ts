import { Controller, Get, Param, Query, type StreamableFile } from '@nestjs/common';
import type { Org } from '@tokentab/orgs';
import { memoized, momentsOf } from '@tokentab/platform';
import { formatUsd } from '@tokentab/pricing';
import { checkedMonth, checkWhole, daysOf, entriesOf, type Entry, statementOf } from '@tokentab/statements';
import { Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { type CsvColumns, csvFile, type Decimal } from '../http/csv';
import { checkedQuery, flag, oneOf } from '../http/query';
import { StatementWait } from './statement-wait';

/** FOCUS allows no empty provider. */
const NO_ONE_VENDOR = 'Several vendors';

/** Each kind's ChargeCategory and ServiceName. */
const KINDS: Record<Entry['kind'], [category: string, service: string]> = {
  SEAT_FEE: ['Purchase', 'Coding agent seats'],
  TOKEN_BILLED: ['Usage', 'Coding agent tokens'],
  SEAT_BILL_DIFFERENCE: ['Adjustment', 'Coding agent seats'],
  TOKEN_BILL_DIFFERENCE: ['Adjustment', 'Coding agent tokens'],
  CHARGE: ['Purchase', 'Other charges'],
  ALL: ['Usage', 'Coding agents'],
};

const categoryOf = ({ kind, amount, causes }: Entry): string =>
  kind === 'CHARGE' && amount < 0n && causes.length === 0 ? 'Credit' : KINDS[kind][0];

function columnsFor({ id, name, timeZone }: Org, month: string): CsvColumns<Entry> {
  const periodOf = memoized((each: string) => {
    const { since, before } = momentsOf(daysOf(each), timeZone);
    return [since, before].map((moment) => moment.toISOString().replace('.000', ''));
  });
  const cost = ({ amount }: Entry): Decimal => ({ decimal: formatUsd(amount) });
  const vendor = (entry: Entry): string => entry.vendor ?? NO_ONE_VENDOR;
  const isPriced = (entry: Entry): boolean => ['Usage', 'Purchase'].includes(categoryOf(entry));
  return {
    BilledCost: cost,
    BillingAccountId: () => id,
    BillingAccountName: () => name,
    BillingCurrency: () => 'USD',
    BillingPeriodEnd: () => periodOf(month)[1],
    BillingPeriodStart: () => periodOf(month)[0],
    ChargeCategory: categoryOf,
    ChargeClass: ({ forMonth }) => (forMonth === month ? null : 'Correction'),
    ChargeDescription: ({ description }) => description,
    ChargeFrequency: (entry) =>
      entry.isRecurring ? 'Recurring' : categoryOf(entry) === 'Usage' ? 'Usage-Based' : 'One-Time',
    ChargePeriodEnd: ({ forMonth }) => periodOf(forMonth)[1],
    ChargePeriodStart: ({ forMonth }) => periodOf(forMonth)[0],
    ContractedCost: cost,
    EffectiveCost: cost,
    InvoiceIssuerName: vendor,
    ListCost: cost,
    PricingQuantity: (entry) => (isPriced(entry) ? 1 : null),
    PricingUnit: (entry) => (isPriced(entry) ? 'Units' : null),
    ProviderName: vendor,
    PublisherName: vendor,
    ServiceCategory: () => 'AI and Machine Learning',
    ServiceName: ({ kind }) => KINDS[kind][1],
    x_AdjustmentCauses: ({ causes }) => causes.join(' '),
    x_CostCenter: ({ costCenter }) => costCenter,
    x_Kind: ({ kind }) => kind,
    x_Member: ({ member }) => member,
    x_Team: ({ team }) => team,
  };
}

/** A month's cash in FOCUS 1.2, the FinOps Foundation's format. */
@Controller('v1/focus')
@Allow(OVERSEERS)
export class FocusController {
  constructor(private readonly wait: StatementWait) {}

  @Get(':month.csv')
  async csv(
    @CurrentCall() call: Call,
    @Param('month') given: string,
    @Query() query: unknown,
  ): Promise<StreamableFile> {
    const month = checkedMonth(given);
    const { by, bom } = checkedQuery(query, { by: oneOf(['VENDOR']).optional(), bom: flag });
    const asked = await this.wait.for(call, month);
    return call.readApart(async (reader) => {
      const statement = await statementOf(reader, month, asked);
      checkWhole(month, statement.pending);
      const entries = await entriesOf(reader, statement, by ?? 'PAYER');
      return csvFile(entries, columnsFor(reader.org, month), { bom, name: `focus-${month}.csv` });
    });
  }
}
