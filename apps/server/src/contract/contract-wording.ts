import type { Reader } from '@tokentab/orgs';
import type { Warning } from '@tokentab/platform';
import type { ContractTerm } from '@tokentab/pricing';
import { unknownNames } from '@tokentab/reports';
import { openEnded } from '../roster/roster-shapes';

/** ", from 2026-12-01 through 2026-12-15", or nothing for all time. */
export function onDays({ from, to }: { from?: string | null; to?: string | null }): string {
  const days = [from && `from ${from}`, to && `through ${to}`].filter(Boolean).join(' ');
  return days && `, ${days}`;
}

export const atVendor = ({ vendor }: { vendor?: string | null }): string => (vendor ? ` at ${vendor}` : '');

export const modelsIn = (pattern: string): string => (pattern === '*' ? 'every model' : pattern);

/** Without an alias's own name, which is free text, so that the audit log can keep this. */
export function describeTerm(term: ContractTerm): string {
  const days = atVendor(term) + onDays(openEnded(term));
  if (term.kind === 'ALIAS') return `an alias for ${term.value.model}${days}`;
  if (term.kind === 'DISCOUNT') return `${term.value.percent}% off ${modelsIn(term.subject)}${days}`;
  if (term.kind === 'SURCHARGE') return `${term.value.percent}% on top of ${modelsIn(term.subject)}${days}`;
  return `own rates for ${modelsIn(term.subject)} ($${term.value.input} in, $${term.value.output} out)${days}`;
}

export function replacementOf(old: ContractTerm): Warning {
  return { code: 'REPLACED', message: `This replaced ${describeTerm(old)}.` };
}

export async function namesThatMatchNothing(reader: Reader, term: ContractTerm): Promise<Warning[]> {
  const check = (field: string, name: string): Promise<Warning[]> =>
    unknownNames(reader, { models: [name.trim()] }, { models: field });
  if (term.kind !== 'ALIAS') return check('model', term.subject);
  return [...(await check('name', term.subject)), ...(await check('model', term.value.model))];
}
