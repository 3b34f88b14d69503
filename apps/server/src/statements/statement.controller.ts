import { Controller, Get, Param, Query, type StreamableFile } from '@nestjs/common';
import type { Reader } from '@tokentab/orgs';
import { formatUsd } from '@tokentab/pricing';
import { type Figure, Withheld } from '@tokentab/reports';
import {
  checkedMonth,
  checkWhole,
  type Disclosed,
  groupingsFor,
  type StatementGrouping,
  statementOf,
  type StatementRow,
  statementRows,
} from '@tokentab/statements';
import { Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { type CsvColumns, csvFile, type Decimal } from '../http/csv';
import { checkedQuery, flag, oneOf } from '../http/query';
import { StatementWait } from './statement-wait';

const GROUPINGS = {
  MEMBER: ['MEMBER', 'TEAM', 'COST_CENTER'],
  TEAM: ['TEAM'],
  COST_CENTER: ['COST_CENTER'],
  VENDOR: ['VENDOR'],
} satisfies Record<string, StatementGrouping[]>;

const NAMES: Record<StatementGrouping, CsvColumns<StatementRow>> = {
  MEMBER: { member: ({ member }) => member?.label },
  TEAM: { team: ({ team, other }) => (other ? '(other)' : team?.name) },
  COST_CENTER: { cost_center: ({ costCenter }) => costCenter?.name },
  VENDOR: { vendor: ({ vendor, other }) => (other ? '(other)' : vendor) },
};

const dollars = (nanos: Figure): Decimal | null =>
  nanos instanceof Withheld ? null : { decimal: formatUsd(nanos) };

const AMOUNTS: CsvColumns<StatementRow> = {
  seat_fee: ({ total }) => dollars(total.seatFee),
  token_billed: ({ total }) => dollars(total.tokenBilled),
  subscription_value: ({ total }) => dollars(total.subscriptionValue),
  unknown_billing: ({ total }) => dollars(total.unknownBilling),
  cash_total: ({ total }) => dollars(total.cash),
  of_which_adjustment: ({ adjustment }) => adjustment && dollars(adjustment.cash),
  adjusted_months: ({ adjustedMonths }) => adjustedMonths.join(' '),
  seat_bill_difference: ({ total }) => dollars(total.seatBillDifference),
  token_bill_difference: ({ total }) => dollars(total.tokenBillDifference),
  other_charges: ({ total }) => dollars(total.otherCharges),
  adjustment_causes: ({ adjustmentCauses }) => adjustmentCauses.join(' '),
};

@Controller('v1/statements')
@Allow(OVERSEERS)
export class StatementController {
  constructor(private readonly wait: StatementWait) {}

  @Get(':month.csv')
  async csv(
    @CurrentCall() call: Call,
    @Param('month') given: string,
    @Query() query: unknown,
  ): Promise<StreamableFile> {
    const month = checkedMonth(given);
    const options = checkedQuery(query, {
      by: oneOf(['MEMBER', 'TEAM', 'COST_CENTER', 'VENDOR']).optional(),
      bom: flag,
    });
    const asked = await this.wait.for(call, month);
    return call.readApart(async (reader) => {
      const statement = await statementOf(reader, month, asked);
      checkWhole(month, statement.pending);
      return statementCsv(reader, statement, options);
    });
  }
}

async function statementCsv(
  reader: Reader,
  statement: Disclosed,
  { by, bom }: { by?: keyof typeof GROUPINGS; bom: boolean },
): Promise<StreamableFile> {
  const groupings = groupingsFor(statement, by && GROUPINGS[by]);
  // Without `by`, scripts rely on all the columns, even those that privacy leaves empty.
  const names = (by ? groupings : GROUPINGS.MEMBER).map((grouping) => NAMES[grouping]);
  const columns = Object.assign({}, ...names, AMOUNTS) as CsvColumns<StatementRow>;
  return csvFile(await statementRows(reader, statement, groupings), columns, {
    bom,
    name: `statement-${statement.month}.csv`,
  });
}
