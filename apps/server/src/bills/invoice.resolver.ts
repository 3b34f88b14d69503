import { ID, Mutation, Parent, Resolver } from '@nestjs/graphql';
import { unless } from '@tokentab/reports';
import {
  accountMeant,
  checkedMonth,
  compareInvoices,
  type Comparison,
  explainGap,
  type Explanation,
  groupingsOf,
  type InvoiceGrouping,
  invoiceRows,
  type InvoiceSource,
  removeInvoice,
  setInvoiceTotal,
  totalGap,
  totalWarnings,
} from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { Arg, OptionalArg, Reads } from '../graphql/fields';
import { Usd } from '../graphql/scalars';
import { optionalIdFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import {
  InvoiceCauseType,
  InvoiceComparisonType,
  InvoiceGroupingEnum,
  InvoiceRowType,
  InvoiceSourceEnum,
  InvoiceTotalType,
} from './invoice.types';
import { MonthArg } from '../statements/month-arg';

@Resolver(() => OrgType)
export class OrgInvoiceResolver {
  @Reads(
    () => [InvoiceComparisonType],
    'One for each source of each account in the month. `POST /v1/invoices` loads a report.',
    { rows: 3 },
  )
  @Allow(OVERSEERS)
  invoiceComparisons(
    @CurrentCall() call: Call,
    @MonthArg() month: string,
    @OptionalArg('source', () => InvoiceSourceEnum, 'Only this one. Each has its own groupings.')
    source?: InvoiceSource,
    @OptionalArg('accountId', () => ID, "Only this account's.") accountId?: string,
  ): Promise<InvoiceComparisonType[]> {
    const id = optionalIdFrom(accountId);
    return call.read(async (reader) =>
      (await compareInvoices(reader, month))
        .filter((each) => (!source || each.source === source) && (!id || each.account.id === id))
        .map((each) => ({
          ...each,
          seatFees: unless(each.hasFewSeats, each.seatFees),
          total: totalGap(reader, each),
          groupings: groupingsOf(reader, each),
        })),
    );
  }

  @Mutation(() => InvoiceTotalType, {
    description: "Sets the total of an account's invoice for a month. It warns of one that it replaces.",
  })
  @Allow(ADMINS)
  async setInvoiceTotal(
    @CurrentCall() call: Call,
    @Arg('input', () => InvoiceTotalType, 'The total.') input: InvoiceTotalType,
  ): Promise<InvoiceTotalType> {
    const covers = input.seatsOnly ? 'SEATS' : input.includesSeats ? 'BOTH' : 'TOKENS';
    const total = { month: checkedMonth(input.month), covers, amountNanos: input.amount } as const;
    return call.write(async (tenant) => {
      const account = await accountMeant(tenant, optionalIdFrom(input.accountId));
      call.warn(...(await setInvoiceTotal(tenant, account, total)));
      call.warn(...(await totalWarnings(tenant, account, total, call.now)));
      if (input.seatsOnly && input.includesSeats)
        call.warn({
          code: 'SIDE_EFFECT',
          field: 'seatsOnly',
          message:
            'With seatsOnly, this total is for seats alone. For seats and tokens, give only includesSeats.',
        });
      return { ...input, includesSeats: covers !== 'TOKENS', accountId: String(account.id) };
    });
  }

  @Mutation(() => Boolean, {
    description: 'Removes what one source says about a month. False where it said nothing.',
  })
  @Allow(ADMINS)
  removeInvoice(
    @CurrentCall() call: Call,
    @MonthArg() month: string,
    @Arg('source', () => InvoiceSourceEnum, 'The source.') source: InvoiceSource,
    @OptionalArg('accountId', () => ID, 'The account. Left out, it is the default one.') accountId?: string,
  ): Promise<boolean> {
    return call.write((tenant) => removeInvoice(tenant, month, source, optionalIdFrom(accountId)));
  }
}

@Resolver(() => InvoiceComparisonType)
@Allow(OVERSEERS)
export class InvoiceComparisonResolver {
  private readonly explanations = new WeakMap<Comparison, Promise<Explanation>>();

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

  @Reads(
    () => [InvoiceCauseType],
    'Largest first. Their amounts can overlap, and what they explain does not.',
    {
      rows: 8,
    },
  )
  async causes(@CurrentCall() call: Call, @Parent() comparison: Comparison): Promise<InvoiceCauseType[]> {
    return (await this.explain(call, comparison)).causes;
  }

  @Reads(() => Usd, 'The gap, less what the causes explain. Null under aggregate-only privacy.', {
    nullable: true,
  })
  async unexplained(@CurrentCall() call: Call, @Parent() comparison: Comparison): Promise<bigint | null> {
    return (await this.explain(call, comparison)).unexplained;
  }

  private explain(call: Call, comparison: Comparison): Promise<Explanation> {
    const explanation =
      this.explanations.get(comparison) ?? call.read((reader) => explainGap(reader, comparison, call.now));
    this.explanations.set(comparison, explanation);
    return explanation;
  }
}
