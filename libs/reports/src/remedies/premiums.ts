import type { Measure } from '@tokentab/ledger';
import { type BillingMode, labelNames, type Minimum, type Reader } from '@tokentab/orgs';
import { groupedBy, rankedBy, sumOf } from '@tokentab/platform';
import { type Amount, amountOf } from '../amount';
import type { SpendFilter } from '../filter';
import { admit, areFew, BILLING_CUTS, headCountAxis, type Portion, shownCuts } from '../privacy';
import { sumBy } from '../sums';

/** What some requests on one model could have saved. */
export interface Avoidable extends Portion {
  billingMode: BillingMode;
  model: string;
  nanos: bigint;
}

export interface Premium {
  saving: Amount;
  /** The dearest first, without those that too few people used. */
  models: string[];
}

export function premiumOf(minimum: Minimum | undefined, rows: Avoidable[]): Premium {
  const nanosOf = ({ nanos }: Avoidable): bigint => nanos;
  const byModel = [...groupedBy(rows, ({ model }) => model)].filter(([, own]) => !areFew(minimum, own));
  return {
    saving: amountOf(rows, ({ billingMode }) => billingMode, nanosOf, shownCuts(minimum, BILLING_CUTS, rows)),
    models: rankedBy(byModel, ([, own]) => sumOf(own, nanosOf)).map(([model]) => model),
  };
}

/** What was paid over the standard rates, as the ledger worked it out for each request. */
export async function premiums(
  caller: Reader,
  filter: SpendFilter,
): Promise<Record<'longPrompts' | 'fastMode', Premium>> {
  const reader = await admit(caller, filter);
  const measures = ['long_premium_nanos', 'fast_saving_nanos'] satisfies Measure[];
  const sums = await sumBy(reader, filter, ['MODEL', 'BILLING_MODE', ...headCountAxis(reader)], measures);
  const models = await labelNames(reader, 'MODEL');
  const of = (measure: (typeof measures)[number]): Premium =>
    premiumOf(
      reader.minimum,
      sums
        .filter((row) => row[measure] > 0n)
        .map(({ keys, [measure]: nanos }) => ({
          model: models.get(keys[0] as number) as string,
          billingMode: keys[1] as BillingMode,
          memberIds: [keys[2] as number],
          nanos,
        })),
    );
  return { longPrompts: of('long_premium_nanos'), fastMode: of('fast_saving_nanos') };
}
