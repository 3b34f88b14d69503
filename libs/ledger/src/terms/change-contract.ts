import { isDeepStrictEqual } from 'node:util';
import { checkedName, countOf, dateFromDay, notFound, Refusal, type Tenant } from '@tokentab/platform';
import { type ContractTerm, subjectOf } from '@tokentab/pricing';
import { noteChange } from '../changes';
import { lockLedger } from '../lock';
import { restateDays } from '../restating/stretches';
import { listContractTerms, type StoredTerm } from './contract-terms';

const MAX_TERMS = 1000;
/** Dollars per million tokens. */
const MAX_RATE = 10_000;

/**
 * Adds a term in place of those of the same kind, vendor, subject and start. With `keepOthers`, or where one of those has the
 * same end too, it replaces only such a one.
 */
export async function setContractTerm(
  tenant: Tenant,
  given: ContractTerm,
  keepOthers = false,
): Promise<StoredTerm & { replaced: StoredTerm[] }> {
  const term = { ...checked(given), vendor: given.vendor ?? null };
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const terms = await listContractTerms(tenant);
  const { kind, subject, vendor, from, to, value } = term;
  const sameStart = terms.filter(
    (other) =>
      other.kind === kind && other.vendor === vendor && other.subject === subject && other.from === from,
  );
  const sameDays = sameStart.filter((other) => other.to === to);
  const replaced = keepOthers || sameDays.length > 0 ? sameDays : sameStart;
  const [old, ...more] = replaced;
  if (old && isDeepStrictEqual(old, { ...term, id: old.id })) return { ...old, replaced: [] };
  if (!old && terms.length >= MAX_TERMS) {
    throw new Refusal('LIMIT_EXCEEDED', `A contract can have ${countOf(MAX_TERMS, 'term')} at most.`);
  }

  const data = {
    orgId,
    kind,
    subject,
    vendor: vendor ?? '',
    firstDay: dateFromDay(from),
    lastDay: dateFromDay(to),
    value,
  };
  await tx.contractTerm.deleteMany({ where: { orgId, id: { in: more.map(({ id }) => id) } } });
  const { id } = await (old
    ? tx.contractTerm.update({ where: { id: old.id }, data })
    : tx.contractTerm.create({ data }));
  await reprice(tenant, [...replaced, term]);
  return { ...term, id, replaced };
}

export async function removeContractTerm(tenant: Tenant, id: number): Promise<StoredTerm> {
  await lockLedger(tenant);
  const term =
    (await listContractTerms(tenant)).find((other) => other.id === id) ?? notFound('contract term');
  await tenant.tx.contractTerm.delete({ where: { id } });
  await reprice(tenant, [term]);
  return term;
}

async function reprice(tenant: Tenant, changed: ContractTerm[]): Promise<void> {
  await noteChange(tenant, 'PRICE', changed);
  await restateDays(tenant, 'The contract prices changed.', changed, (terms) => {
    const models = [...new Set(terms.map(({ subject }) => subject))];
    // The terms of one change are all for the same vendor.
    const vendor = terms[0]?.vendor;
    return { ...(!models.includes('*') && { models }), ...(vendor && { vendors: [vendor] }) };
  });
}

function checked(term: ContractTerm): ContractTerm {
  const check = (holds: boolean, field: string, otherwise: string): void => {
    if (!holds) throw new Refusal('BAD_USER_INPUT', otherwise, field);
  };
  check(term.from <= term.to, 'to', `The term ends (${term.to}) before it starts (${term.from}).`);
  const field = term.kind === 'ALIAS' ? 'name' : 'model';
  const subject = subjectOf(term.kind, checkedName(term.subject, field));
  if (term.kind === 'ALIAS')
    check(!subject.includes('*'), field, "An alias is for one name, and can't hold a *.");
  check(!subject.slice(0, -1).includes('*'), field, 'A * can stand only at the end, as in claude-opus-*.');

  if (term.kind === 'ALIAS')
    return { ...term, subject, value: { model: checkedName(term.value.model, 'model') } };
  if (term.kind === 'DISCOUNT' || term.kind === 'SURCHARGE') {
    const { percent } = term.value;
    check(
      percent >= 0 && percent <= 100 && hasDecimals(percent, 4),
      'percent',
      'The percentage must be from 0 to 100, with four decimals at most.',
    );
  } else {
    for (const [name, rate] of Object.entries(term.value)) {
      check(
        rate >= 0 && rate <= MAX_RATE && hasDecimals(rate, 6),
        name,
        `The ${name} rate must be from 0 to ${MAX_RATE} dollars per million tokens, with six decimals at most.`,
      );
    }
  }
  return { ...term, subject };
}

const hasDecimals = (value: number, atMost: number): boolean => Number(value.toFixed(atMost)) === value;
