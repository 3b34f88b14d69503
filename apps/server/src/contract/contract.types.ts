import { Float, ID, InputType, ObjectType } from '@nestjs/graphql';
import type { ContractTerm } from '@tokentab/pricing';
import { describedEnum, Has, MayHave } from '../graphql/fields';
import { Count, LocalDay, Usd } from '../graphql/scalars';
import { FROM, TO } from '../roster/roster.types';

const ContractTermKindEnum = describedEnum<ContractTerm['kind']>('ContractTermKind', 'What a term does.', {
  DISCOUNT: 'Takes a percentage off list prices.',
  SURCHARGE: 'Adds a percentage to the price, after any discount, and to own rates too.',
  RATES: "Gives a model the organisation's own rates.",
  ALIAS: "Says which model a gateway's name or an ARN stands for.",
});

@ObjectType('ModelRates', { description: 'US dollars per million tokens.' })
@InputType('ModelRatesInput', { description: 'US dollars per million tokens.' })
export class ModelRatesType {
  @Has(() => Usd, 'Uncached input.') input!: bigint;
  @Has(() => Usd, 'Output.') output!: bigint;
  @Has(() => Usd, 'Read from the cache.') cacheRead!: bigint;
  @Has(() => Usd, 'Written to the cache for five minutes.') cacheWrite5m!: bigint;
  @Has(() => Usd, 'Written to the cache for an hour.') cacheWrite1h!: bigint;
}

@ObjectType('ContractTerm', { description: "A dated line of the organisation's contract." })
export class ContractTermType {
  @Has(() => ID, 'Its id.') id!: number;
  @Has(() => ContractTermKindEnum, 'What it does.') kind!: ContractTerm['kind'];
  @MayHave(() => LocalDay, FROM) from!: string | null;
  @MayHave(() => LocalDay, TO) to!: string | null;
  @Has(
    () => String,
    'The model that it is about, or that an alias stands for. It may end in `*`, but for an alias.',
  )
  model!: string;
  @MayHave(() => Float, 'The percentage of a discount or a surcharge.') percent?: number;
  @MayHave(() => String, 'The vendor that it is for. Null is every vendor.') vendor?: string | null;
  @MayHave(() => ModelRatesType, 'Own rates.') rates?: ModelRatesType;
  @MayHave(() => String, "An alias's name, as clients send it, in lower case.") name?: string;
}

@InputType({ isAbstract: true })
export class TermInput {
  @MayHave(() => LocalDay, FROM) from?: string;
  @MayHave(() => LocalDay, TO) to?: string;
  @MayHave(
    () => String,
    'The vendor that it is for. Left out, it is for every vendor that has no such term of its own.',
  )
  vendor?: string;
  @Has(
    () => Boolean,
    'Keep a term for the same name and first day that has another last day. The one that ends sooner wins on its days.',
    false,
  )
  keepOthers!: boolean;
}

@InputType({ description: 'A discount on list prices.' })
export class SetDiscountInput extends TermInput {
  @Has(() => Float, 'From 0 to 100.') percent!: number;
  @Has(
    () => String,
    'One model, or all that start alike, as in `claude-*`. The narrowest discount wins.',
    '*',
  )
  model!: string;
}

@InputType({ description: 'A surcharge, as for inference in one country alone.' })
export class SetSurchargeInput extends TermInput {
  @Has(() => Float, 'From 0 to 100.') percent!: number;
  @Has(() => String, 'One model, or all that start alike. The narrowest surcharge wins.', '*') model!: string;
}

@InputType({ description: 'Own rates for a model. No discount is taken off them.' })
export class SetModelRatesInput extends TermInput {
  @Has(() => String, 'One model in any spelling, or all that start alike. It need not have a list price.')
  model!: string;
  @Has(() => ModelRatesType, 'The rates.') rates!: ModelRatesType;
}

@InputType({ description: 'The model behind a name that has none in it.' })
export class SetModelAliasInput extends TermInput {
  @Has(() => String, 'The name as clients send it, in any letter case.') name!: string;
  @Has(() => String, 'The model. A regional spelling, as in `us.anthropic.…`, brings its surcharge.')
  model!: string;
}

@ObjectType('UnpricedVolume', { description: 'The use of a model, on the days that it had no price.' })
export class UnpricedVolumeType {
  @Has(() => Count, 'Its requests.') requests!: bigint;
  @Has(() => Count, 'Their tokens, of all kinds.') tokens!: bigint;
  @Has(() => Usd, "The clients' own figure, which stands in as the cost.") reportedCost!: bigint;
  @Has(() => LocalDay, 'The first day in the range with such a request.') firstDay!: string;
  @Has(() => LocalDay, 'The last.') lastDay!: string;
}

@ObjectType('UnpricedModel', { description: 'A model that has no price.' })
export class UnpricedModelType {
  @Has(() => String, 'Its name, for an alias or own rates.') model!: string;
  @MayHave(() => UnpricedVolumeType, 'Null where it is over too few people to show.')
  volume!: UnpricedVolumeType | null;
}
