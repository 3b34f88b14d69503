import type { Reader } from '@tokentab/orgs';
import { countOf } from '@tokentab/platform';
import { displayRoundPercent, displayUsd, longPromptLimits } from '@tokentab/pricing';
import {
  cacheEfficiency,
  cheaperModel,
  orNull,
  type Premium,
  premiums,
  type Remedy,
  savings,
  type SpendFilter,
  totalSpend,
  unlessTooFew,
  WITHHELD,
} from '@tokentab/reports';
import { type Category, SAVING_STEPS, stepToModel, stepToShortPrompts } from '@tokentab/telemetry';
import { type Opportunity, TOO_FEW } from './opportunity';

/** A slice of the work, and the model to price it on. */
export interface ModelChoice {
  model: string;
  categories: Category[];
}

export const USUAL_CHOICE: ModelChoice = { model: 'claude-sonnet-5-6', categories: ['SUBAGENT'] };

const MODELS_NAMED = 3;

export async function onOverhead(reader: Reader, filter: SpendFilter): Promise<Opportunity[]> {
  const { narration } = await totalSpend(reader, filter);
  const share = orNull(() => narration.ofCost);
  const evidence: Record<Remedy, string> = {
    DISABLE_NARRATION:
      share === null
        ? TOO_FEW
        : `Status lines took ${countOf(Number(narration.requests), 'request')}, and ${displayRoundPercent(share)} of the cost that names a source.`,
    SHORT_NOTES_NARRATION:
      "Some status lines were written by a fork, which reads the agent's whole context again.",
    DISABLE_SUGGESTIONS: 'This is all that the requests for suggested prompts cost.',
  };
  return (await savings(reader, filter)).map(({ remedy: kind, assumptions, ...saving }) => ({
    kind,
    ...SAVING_STEPS[kind],
    saving,
    evidence: evidence[kind],
    assumptions,
  }));
}

export async function onCache(reader: Reader, filter: SpendFilter): Promise<Opportunity> {
  const { misses, causes } = await cacheEfficiency(reader, filter);
  const requests = orNull(() => misses.requests);
  const [dearest] = causes;
  const cause = dearest?.cause
    ? ` The dearest cause was ${dearest.cause}, at ${displayUsd(dearest.premium.total as bigint)}.`
    : '';
  return {
    kind: 'CACHE_MISSES',
    ...SAVING_STEPS.CACHE_MISSES,
    saving: misses.premium,
    evidence:
      requests === null ? TOO_FEW : `${countOf(Number(requests), 'request')} missed the cache.${cause}`,
    assumptions: ['Every miss becomes a hit, so this is the most that can be saved.'],
  };
}

export async function onPremiums(reader: Reader, filter: SpendFilter): Promise<Opportunity[]> {
  const { longPrompts, fastMode } = await premiums(reader, filter);
  const limits = longPrompts.models.filter((model) => model.startsWith('claude-')).flatMap(longPromptLimits);
  return [
    {
      kind: 'LONG_PROMPTS',
      ...stepToShortPrompts(limits.sort((a, b) => a - b)[0]),
      saving: longPrompts.saving,
      evidence: naming(
        longPrompts,
        (models) => `This is what long prompts on ${models} cost over the standard rates.`,
      ),
      assumptions: [],
    },
    {
      kind: 'FAST_MODE',
      ...SAVING_STEPS.FAST_MODE,
      saving: fastMode.saving,
      evidence: naming(
        fastMode,
        (models) =>
          `This is what fast mode on ${models} cost over the standard rates. Beside a seat it is the whole cost, since the work would spend quota instead.`,
      ),
      assumptions: [],
    },
  ];
}

export async function onModel(
  reader: Reader,
  filter: SpendFilter,
  choice: ModelChoice,
): Promise<Opportunity> {
  const categories = choice.categories.filter((category) => filter.categories?.includes(category) ?? true);
  const moved = await unlessTooFew(cheaperModel(reader, { ...filter, categories }, choice.model));
  return {
    kind: 'CHEAPER_MODEL',
    ...stepToModel(choice.model, choice.categories),
    saving: moved?.saving ?? { cash: WITHHELD, subscriptionValue: WITHHELD, unknownBilling: WITHHELD },
    evidence: moved ? naming(moved, (models) => `It ran on ${models}.`) : TOO_FEW,
    assumptions: [
      'The same tokens, at its prices. This says nothing of how well it would do the work, or how many tokens it would take.',
      ...(moved?.since
        ? [`The days before ${moved.since} are left out, since their requests were purged.`]
        : []),
      ...(reader.visibility.kind === 'groups' ? ['Models that too few people used are left out.'] : []),
    ],
  };
}

function naming({ models }: Premium, sentence: (models: string) => string): string {
  const names = [...models.slice(0, MODELS_NAMED), ...(models.length > MODELS_NAMED ? ['others'] : [])];
  return names.length > 0 ? sentence(new Intl.ListFormat('en-GB').format(names)) : TOO_FEW;
}
