import type { Reader } from '@tokentab/orgs';
import { divideRounded } from '@tokentab/pricing';
import { missesTranscript, OVERHEAD_CATEGORIES } from '@tokentab/telemetry';
import { type Breakdown, breakdown, costliestFirst } from '../breakdown';
import { type CacheEfficiency, cacheEfficiency } from '../cache';
import { inCategory, type SpendFilter } from '../filter';
import {
  admit,
  type Admitted,
  areFew,
  discloseRows,
  type Figure,
  groupTooSmall,
  orNull,
  splitsOfPart,
  unless,
  unlessTooFew,
  WITHHELD,
  withheldGroups,
} from '../privacy';
import { ratio, Share, Spend } from '../spend';
import { spendBy, totalSpend } from '../spend-by';

export type Form = 'FORK' | 'SHORT_NOTES';

export const formOf = (fork: boolean): Form => (fork ? 'FORK' : 'SHORT_NOTES');

export interface NarrationSummary {
  share: Share;
  spend: Figure<Spend>;
  mainThreadCost: Figure;
  costAgainstMainThread: Figure<number | null>;
  inputToOutput: Figure<number | null>;
  inputToOutputWithCacheReads: Figure<number | null>;
  contextPerRefresh: Figure<number | null>;
  pricePerMillionContextTokens: Figure<bigint | null>;
}

const isNarration: Parameters<Spend['where']>[0] = ({ category, inShares }) =>
  inShares && category === 'NARRATION';

export async function narrationSummary(caller: Reader, filter: SpendFilter): Promise<NarrationSummary> {
  const reader = await admit(caller, filter);
  const total = await totalSpend(reader, filter);
  let spend = total.where(isNarration);
  if (reader.minimum !== undefined) {
    const rest = total.where((alike) => !isNarration(alike));
    spend = spend.showing(splitsOfPart(reader, total, spend.portions, rest.portions));
  }
  const { cost, contextTokens, outputTokens } = spend;
  const mainThreadCost = orNull(() => total.mainThread.cost);
  const own = <Value>(value: Value): Figure<Value> => unless(!total.shows('narration'), value);
  return {
    share: total.narration,
    spend: own(spend),
    mainThreadCost: mainThreadCost ?? WITHHELD,
    costAgainstMainThread: mainThreadCost === null ? WITHHELD : own(ratio(cost, mainThreadCost)),
    inputToOutput: own(ratio(contextTokens - spend.cacheReadTokens, outputTokens)),
    inputToOutputWithCacheReads: own(ratio(contextTokens, outputTokens)),
    contextPerRefresh: own(ratio(contextTokens, spend.requests)),
    pricePerMillionContextTokens: own(
      contextTokens === 0n ? null : divideRounded(cost * 1_000_000n, contextTokens),
    ),
  };
}

/** Admits the reader to the whole filter, and to its narration where that may be shown. */
async function admitToNarration(caller: Reader, filter: SpendFilter): Promise<Admitted> {
  const reader = await admit(caller, filter);
  if (reader.minimum !== undefined && !(await totalSpend(reader, filter, ['costNanos'])).shows('narration'))
    throw groupTooSmall(reader.minimum);
  return reader;
}

export async function narrationModels(reader: Reader, filter: SpendFilter, top: number): Promise<Breakdown> {
  return breakdown(await admitToNarration(reader, filter), inCategory(filter, 'NARRATION'), 'MODEL', top);
}

export async function narrationCache(reader: Reader, filter: SpendFilter): Promise<CacheEfficiency> {
  return cacheEfficiency(await admitToNarration(reader, filter), inCategory(filter, 'NARRATION'));
}

/** Only the forms that were seen, costliest first. */
export async function narrationForms(
  caller: Reader,
  filter: SpendFilter,
): Promise<{ form: Form; inferred: boolean; spend: Spend | null }[]> {
  const reader = await admit(caller, filter);
  const narration = inCategory(filter, 'NARRATION');
  const groups = costliestFirst(await spendBy(reader, narration, ['FORK']));
  const isShown = await unlessTooFew(admitToNarration(reader, filter));
  const withheld = isShown ? await withheldGroups(reader, narration, groups) : new Set(groups);
  const { open } = await discloseRows(reader, narration, groups, withheld, false);
  return groups.map(({ keys: [fork] }) => ({
    form: formOf(fork === true),
    inferred: true,
    spend: open.find(({ keys }) => keys[0] === fork)?.spend ?? null,
  }));
}

/** What a tool that reads transcripts can't see. */
export async function offTranscript(caller: Reader, filter: SpendFilter): Promise<Share> {
  const reader = await admit(caller, filter);
  const groups = await spendBy(reader, filter, ['SOURCE_NAME']);
  const partOf = (unseen: boolean): Spend =>
    Spend.of(
      groups.map(({ keys, spend }) =>
        spend.where(
          ({ category, inShares }) => inShares && missesTranscript(category, String(keys[0])) === unseen,
        ),
      ),
    );
  const unseen = partOf(true);
  const cells = new Set(unseen.cells);
  const all = Spend.of(groups.map(({ spend }) => spend)).cells;
  if (reader.minimum === undefined) return new Share(all, (cell) => cells.has(cell));

  // It is the overhead and the side questions, so it cuts the rest of the work once more.
  const total = await totalSpend(reader, filter, ['costNanos']);
  const sideQuestions = unseen.where(({ category }) => !OVERHEAD_CATEGORIES.includes(category));
  const seen = partOf(false).where(({ category }) => category !== 'MAIN' || !total.shows('mainThread'));
  const part =
    total.shows('overhead') &&
    (sideQuestions.cells.length === 0 ||
      ![sideQuestions, seen].some(({ portions }) => areFew(reader.minimum, portions)));
  return new Share(all, (cell) => cells.has(cell), { part, ratios: total.shows('ratios') });
}
