import { Mutation, Parent, Resolver } from '@nestjs/graphql';
import { unless } from '@tokentab/reports';
import {
  checkedMonth,
  compareInvoices,
  type Comparison,
  groupingsOf,
  type InvoiceGrouping,
  invoiceRows,
  type InvoiceSource,
  likelyCauses,
  removeInvoice,
  setInvoiceTotal,
  totalGap,
} from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { Arg, OptionalArg, Reads } from '../graphql/fields';
import { OrgType } from '../orgs/org.types';
import {
  InvoiceCauseType,
  InvoiceComparisonType,
  InvoiceGroupingEnum,
  InvoiceRowType,
  InvoiceSourceEnum,
  InvoiceTotalType,
} from './invoice.types';
import { MonthArg } from './month-arg';

@Resolver(() => OrgType)
export class OrgInvoiceResolver {
  @Reads(
    () => [InvoiceComparisonType],
    'One for each source loaded for the month. `POST /v1/invoices` loads a report.',
    { rows: 3 },
  )
  @Allow(OVERSEERS)
  invoiceComparisons(
    @CurrentCall() call: Call,
    @MonthArg() month: string,
    @OptionalArg('source', () => InvoiceSourceEnum, 'Only this one. Each has its own groupings.')
    source?: InvoiceSource,
  ): Promise<InvoiceComparisonType[]> {
    return call.read(async (reader) =>
      (await compareInvoices(reader, month))
        .filter((each) => !source || each.source === source)
        .map((each) => ({
          ...each,
          seatFees: unless(each.hasFewSeats, each.seatFees),
          total: totalGap(reader, each),
          groupings: groupingsOf(reader, each),
        })),
    );
  }

  @Mutation(() => InvoiceTotalType, { description: "Sets the total of a month's invoice." })
  @Allow(ADMINS)
  async setInvoiceTotal(
    @CurrentCall() call: Call,
    @Arg('input', () => InvoiceTotalType, 'The total.') { month, amount, includesSeats }: InvoiceTotalType,
  ): Promise<InvoiceTotalType> {
    await call.write((tenant) =>
      setInvoiceTotal(tenant, checkedMonth(month), { amountNanos: amount, includesSeats }),
    );
    return { month, amount, includesSeats };
  }

  @Mutation(() => Boolean, {
    description: 'Removes what one source says about a month. False where it said nothing.',
  })
  @Allow(ADMINS)
  removeInvoice(
    @CurrentCall() call: Call,
    @MonthArg() month: string,
    @Arg('source', () => InvoiceSourceEnum, 'The source.') source: InvoiceSource,
  ): Promise<boolean> {
    return call.write((tenant) => removeInvoice(tenant, month, source));
  }
}

@Resolver(() => InvoiceComparisonType)
@Allow(OVERSEERS)
export class InvoiceComparisonResolver {
  @Reads(() => [InvoiceRowType], 'By day, and then the widest gap first. A typed total has none.', {
    rows: 2000,
  })
  rows(
    @CurrentCall() call: Call,
    @Parent() comparison: Comparison,
    @OptionalArg(
      'by',
      () => [InvoiceGroupingEnum],
      'Some of `groupings`. Left out: day and model, where the source has them.',
    )
    by?: InvoiceGrouping[],
  ): Promise<InvoiceRowType[]> {
    return call.read((reader) => invoiceRows(reader, comparison, by && [...new Set(by)]));
  }

  @Reads(() => [InvoiceCauseType], 'Largest first. They can overlap, and need not add up to the gap.', {
    rows: 8,
  })
  causes(@CurrentCall() call: Call, @Parent() comparison: Comparison): Promise<InvoiceCauseType[]> {
    return call.read((reader) => likelyCauses(reader, comparison, call.now));
  }
}
