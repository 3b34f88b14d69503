import { labelNames, memberLabels, NONE, type Reader } from '@tokentab/orgs';
import { type Day, groupedBy, Refusal, sumOf } from '@tokentab/platform';
import { orNull } from '@tokentab/reports';
import { foldSmall } from '../groups';
import type { Comparison } from './compare';
import { type Gap, gapsOfRows, isTooFewOnASide, type Sides } from './gaps';
import type { BilledLine } from '../bills/lines';

export type InvoiceGrouping = 'DAY' | 'MODEL' | 'MEMBER';

/** What the rows are not grouped by is null, as is no model or no person. */
export interface InvoiceRow {
  utcDay: Day | null;
  model: string | null;
  member: { id: number; label: string } | null;
  /** Whether it holds the rows that are over too few people to show. */
  other: boolean;
  amounts: Gap;
}

type Keyed = Pick<BilledLine, 'utcDay' | 'modelId' | 'memberId'>;
const KEY_OF = { DAY: 'utcDay', MODEL: 'modelId', MEMBER: 'memberId' } as const;

export function groupingsOf(
  { visibility }: Reader,
  { source, billed, isTooSmall }: Comparison,
): InvoiceGrouping[] {
  if (source === 'TOTAL' || isTooSmall) return [];
  const namesNoModel =
    source !== 'USAGE_REPORT' &&
    billed.some((line) => line.amountNanos !== 0n) &&
    billed.every((line) => line.modelId === NONE);
  const has = {
    DAY: source !== 'SPEND_CSV',
    MODEL: !namesNoModel,
    MEMBER: visibility.kind === 'everyone' && namesPeople({ source, billed }),
  };
  return (Object.keys(has) as InvoiceGrouping[]).filter((grouping) => has[grouping]);
}

export const namesPeople = ({ source, billed }: Pick<Comparison, 'source' | 'billed'>): boolean =>
  source === 'USAGE_REPORT' || billed.some(({ memberId }) => memberId !== NONE);

/** By day, and then the widest gap first. Left to itself, it groups by day and model where the source has them. */
export async function invoiceRows(
  reader: Reader,
  comparison: Comparison,
  asked?: InvoiceGrouping[],
): Promise<InvoiceRow[]> {
  if (reader.visibility.kind !== 'everyone' && asked?.includes('MEMBER')) {
    throw new Refusal(
      'FORBIDDEN',
      'This organisation shows only sums over groups, and no figures by person.',
    );
  }
  const possible = groupingsOf(reader, comparison);
  const by = asked ?? possible.filter((grouping) => grouping !== 'MEMBER');
  const lacking = by.find((grouping) => !possible.includes(grouping));
  if (lacking)
    throw new Refusal(
      'BAD_USER_INPUT',
      `The ${comparison.source} has no figures by ${lacking}. See its groupings.`,
    );
  if (by.length === 0) return [];

  const keyOf = (item: Keyed): string => by.map((grouping) => item[KEY_OF[grouping]]).join();
  const billed = groupedBy(comparison.billed, keyOf);
  const measured = groupedBy(comparison.measured, keyOf);
  const models = await labelNames(reader, 'MODEL');
  const members = await memberLabels(reader, [
    ...new Set([...comparison.billed, ...comparison.measured].map(({ memberId }) => memberId)),
  ]);

  const sidesOf = (keys: string[]): Sides => ({
    billed: keys.flatMap((key) => billed.get(key) ?? []),
    measured: keys.flatMap((key) => measured.get(key) ?? []),
  });
  const allKeys = [...new Set([...billed.keys(), ...measured.keys()])].sort();
  const { shown, folded } = foldSmall(
    reader,
    allKeys,
    (keys) => isTooFewOnASide(reader, sidesOf(keys)),
    (key) => sumOf(measured.get(key) ?? [], ({ costNanos }) => costNanos),
  );

  const gaps = gapsOfRows(reader, comparison.source, [...shown.map((key) => [key]), folded].map(sidesOf));
  const rows = shown.map((key, index): InvoiceRow => {
    const { utcDay, modelId, memberId } = (billed.get(key)?.[0] ?? measured.get(key)?.[0]) as Keyed;
    const label = by.includes('MEMBER') ? members.get(memberId) : undefined;
    return {
      utcDay: by.includes('DAY') ? utcDay : null,
      model: (by.includes('MODEL') && models.get(modelId)) || null,
      member: label === undefined ? null : { id: memberId, label },
      other: false,
      amounts: gaps[index] as Gap,
    };
  });
  const width = ({ amounts }: InvoiceRow): number => Math.abs(Number(orNull(() => amounts.gap)));
  rows.sort((a, b) => (a.utcDay ?? '').localeCompare(b.utcDay ?? '') || width(b) - width(a));
  const amounts = gaps.at(-1) as Gap;
  return folded.length > 0
    ? [...rows, { utcDay: null, model: null, member: null, other: true, amounts }]
    : rows;
}
