import { Mutation, Resolver } from '@nestjs/graphql';
import { listContractTerms, removeContractTerm, setContractTerm, type StoredTerm } from '@tokentab/ledger';
import { type ContractTerm, formatUsd, parseUsd, type Rates } from '@tokentab/pricing';
import { checkRange } from '@tokentab/reports';
import { unpricedModels } from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { vendorFrom } from '../bills/vendor';
import { Arg, IdArg, Reads } from '../graphql/fields';
import { LocalDay } from '../graphql/scalars';
import { OrgType } from '../orgs/org.types';
import { daysFrom, openEnded } from '../roster/roster-shapes';
import { describeTerm, namesThatMatchNothing, replacementOf } from './contract-wording';
import {
  ContractTermType,
  SetDiscountInput,
  SetModelAliasInput,
  SetModelRatesInput,
  SetSurchargeInput,
  type TermInput,
  UnpricedModelType,
} from './contract.types';

const SETS =
  'It replaces a term for the same vendor, name and first day, with a warning, and restates the days that it covers.';

function eachRate<From, To>(
  rates: Record<keyof Rates, From>,
  convert: (rate: From) => To,
): Record<keyof Rates, To> {
  return Object.fromEntries(Object.entries(rates).map(([name, rate]) => [name, convert(rate)])) as Record<
    keyof Rates,
    To
  >;
}

function shown(term: StoredTerm): ContractTermType {
  const common = {
    id: term.id,
    kind: term.kind,
    ...openEnded(term),
    model: term.subject,
    vendor: term.vendor,
  };
  if (term.kind === 'DISCOUNT' || term.kind === 'SURCHARGE')
    return { ...common, percent: term.value.percent };
  if (term.kind === 'ALIAS') return { ...common, name: term.subject, model: term.value.model };
  return { ...common, rates: eachRate(term.value, (dollars) => parseUsd(dollars.toFixed(9)) as bigint) };
}

type Agreement<Term = ContractTerm> = Term extends ContractTerm
  ? Pick<Term, 'kind' | 'subject' | 'value'>
  : never;

async function set(
  call: Call,
  agreement: Agreement,
  { keepOthers, vendor, ...days }: TermInput,
): Promise<ContractTermType> {
  const stored = await call.write(async (reader) => {
    const term = {
      ...agreement,
      ...daysFrom(days),
      vendor: vendor === undefined ? null : await vendorFrom(call, reader, vendor),
    };
    // Before the term is stored, since own rates make their model known.
    const warnings = await namesThatMatchNothing(reader, term);
    const { replaced, ...saved } = await setContractTerm(reader, term, keepOthers);
    call.warn(...warnings, ...replaced.map(replacementOf));
    if (replaced.length > 0) call.noteInAudit({ replaced: replaced.map(describeTerm).join(' and ') });
    return saved;
  });
  return shown(stored);
}

@Resolver(() => OrgType)
export class ContractResolver {
  @Reads(
    () => [ContractTermType],
    'Discounts, surcharges, own rates and aliases, by kind, name and first day.',
    {
      rows: 1000,
    },
  )
  @Allow(OVERSEERS)
  async contractTerms(@CurrentCall() call: Call): Promise<ContractTermType[]> {
    return (await call.read(listContractTerms)).map(shown);
  }

  @Reads(() => [UnpricedModelType], 'The models that have no price, most requests first.', { rows: 1000 })
  @Allow(OVERSEERS)
  unpricedModels(
    @CurrentCall() call: Call,
    @Arg('from', () => LocalDay, 'The first day.') from: string,
    @Arg('to', () => LocalDay, 'The last day.') to: string,
  ): Promise<UnpricedModelType[]> {
    checkRange({ from, to });
    return call.read((reader) => unpricedModels(reader, { from, to }));
  }

  @Mutation(() => ContractTermType, { description: `Sets a discount. ${SETS}` })
  @Allow(ADMINS)
  setDiscount(
    @CurrentCall() call: Call,
    @Arg('input', () => SetDiscountInput, 'The discount.')
    { model, percent, ...rest }: SetDiscountInput,
  ): Promise<ContractTermType> {
    return set(call, { kind: 'DISCOUNT', subject: model, value: { percent } }, rest);
  }

  @Mutation(() => ContractTermType, { description: `Sets a surcharge. ${SETS}` })
  @Allow(ADMINS)
  setSurcharge(
    @CurrentCall() call: Call,
    @Arg('input', () => SetSurchargeInput, 'The surcharge.') { model, percent, ...rest }: SetSurchargeInput,
  ): Promise<ContractTermType> {
    return set(call, { kind: 'SURCHARGE', subject: model, value: { percent } }, rest);
  }

  @Mutation(() => ContractTermType, { description: `Sets a model's own rates. ${SETS}` })
  @Allow(ADMINS)
  setModelRates(
    @CurrentCall() call: Call,
    @Arg('input', () => SetModelRatesInput, 'The rates.')
    { model, rates, ...rest }: SetModelRatesInput,
  ): Promise<ContractTermType> {
    const value = eachRate(rates, (nanos) => Number(formatUsd(nanos)));
    return set(call, { kind: 'RATES', subject: model, value }, rest);
  }

  @Mutation(() => ContractTermType, { description: `Sets an alias. ${SETS}` })
  @Allow(ADMINS)
  setModelAlias(
    @CurrentCall() call: Call,
    @Arg('input', () => SetModelAliasInput, 'The alias.')
    { name, model, ...rest }: SetModelAliasInput,
  ): Promise<ContractTermType> {
    return set(call, { kind: 'ALIAS', subject: name, value: { model } }, rest);
  }

  @Mutation(() => ContractTermType, { description: 'Removes a term, and restates the days that it covered.' })
  @Allow(ADMINS)
  async removeContractTerm(
    @CurrentCall() call: Call,
    @IdArg('id', 'The term.') id: number,
  ): Promise<ContractTermType> {
    return call.write(async (tenant) => {
      const term = await removeContractTerm(tenant, id);
      call.noteInAudit({ term: describeTerm(term) });
      return shown(term);
    });
  }
}
