import type { ListEntry } from '@tokentab/pricing';
import type { Figures, KnownModel } from './data-set';

export type Line = ListEntry & { source: string };

export const GENERATED = 'genai-prices';

/** The families that Codex and Gemini CLI run on. A new model of theirs joins the list by itself. */
const CODING_FAMILY = /^(?:gpt-(?:[5-9]|\d\d)|gemini-(?:[3-9]|\d\d))/;
/** These bill pictures or sound at rates of their own, which an event's counts don't tell apart. */
const NOT_TEXT = /image|audio|tts|live|realtime|transcribe/;

/** The list with the data set's lines for these models. What the data set lacks stays as it is. */
export function regenerate(ours: Line[], known: KnownModel[]): { lines: Line[]; notes: string[] } {
  const listed = new Set(ours.flatMap(({ models }) => models));
  const notes: string[] = [];
  const generated = known.flatMap((model) => {
    const names = namesToPrice(model, listed);
    if (names.length === 0) return [];
    try {
      const before = ours.filter(({ models }) => models.some((name) => names.includes(name)));
      return linesFor(names, model.prices(), before);
    } catch (error) {
      notes.push(`${model.id} was left as it is: ${(error as Error).message}.`);
      return [];
    }
  });
  const replaced = new Set(generated.flatMap(({ models }) => models));
  const kept = ours
    .map((line) => ({ ...line, models: line.models.filter((name) => !replaced.has(name)) }))
    .filter(({ models }) => models.length > 0);
  return { lines: [...kept, ...generated], notes };
}

function namesToPrice({ id, names, stems, deprecated }: KnownModel, listed: Set<string>): string[] {
  const joins = CODING_FAMILY.test(id) && !NOT_TEXT.test(id) && !deprecated;
  // A name that ends in -latest moves from model to model, so its past has no one price.
  const isNew = (name: string): boolean => joins && name.startsWith(id) && !name.endsWith('-latest');
  return [
    ...new Set([
      ...names.filter((name) => listed.has(name) || isNew(name)),
      ...stems.filter((stem) => listed.has(stem)),
    ]),
  ];
}

function linesFor(models: string[], prices: Figures[], before: Line[]): Line[] {
  const lost = before.find(({ from }) => !prices.some((price) => price.from === from));
  if (lost) throw new Error(`the data set lacks our price from ${lost.from ?? 'the start'}`);
  return prices.map(({ from, rates, regional, serviceTiers, long }) => {
    const own = before.findLast((line) => (line.from ?? '') <= (from ?? ''));
    return {
      models,
      from,
      rates,
      fast: own?.fast,
      regional: regional ?? own?.regional,
      serviceTiers: (own?.serviceTiers ?? serviceTiers) && { ...own?.serviceTiers, ...serviceTiers },
      long,
      source: GENERATED,
    };
  });
}
