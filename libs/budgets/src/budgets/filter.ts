import { type Definition, DEFINITIONS, type Dimension, NO_VALUE } from '@tokentab/dimensions';
import { NONE } from '@tokentab/orgs';
import { checkedName, Refusal } from '@tokentab/platform';
import type { SpendFilter } from '@tokentab/reports';

/** What a budget is narrowed to, as a report's filter is typed. A stored one has no empty list. */
export type BudgetFilter = { [List in Definition['list']]?: string[] };

/** One list of a filter. */
export interface Condition {
  dimension: Dimension;
  names: string[];
}

const MAX_NAMES = 100;

/** An empty list counts all, and so is left out. */
export function checkedFilter(filter: BudgetFilter): BudgetFilter {
  const checked: BudgetFilter = {};
  for (const dimension of DEFINITIONS) {
    const { list, noun } = dimension;
    const names = filter[list] ?? [];
    if (names.length > MAX_NAMES)
      throw new Refusal('LIMIT_EXCEEDED', `A budget can name ${MAX_NAMES} ${noun[1]} at most.`, list);
    if (names.length > 0)
      checked[list] = [...new Set(names.map((name) => checkedValue(dimension, checkedName(name, list))))];
  }
  return checked;
}

function checkedValue(dimension: Definition, typed: string): string {
  const refuse = (why: string): never => {
    throw new Refusal('BAD_USER_INPUT', `${JSON.stringify(typed)} is not ${why}.`, 'filter');
  };
  if (dimension.takes === 'id')
    return /^\d{1,9}$/.test(typed) || typed === NO_VALUE ? typed : refuse(`the id of a ${dimension.noun[0]}`);
  if (dimension.takes === 'text') return typed;
  return (
    dimension.values.find((value) => value === typed.toUpperCase()) ??
    refuse(`one of ${dimension.values.join(', ')}`)
  );
}

/** In the order of the dimensions. */
export function conditionsOf(filter: BudgetFilter): Condition[] {
  return DEFINITIONS.flatMap(({ name, list }) => {
    const names = filter[list];
    return names ? { dimension: name, names } : [];
  });
}

export function spendListsOf(filter: BudgetFilter): Omit<SpendFilter, 'from' | 'to'> {
  const idOf = (name: string): number => (name === NO_VALUE ? NONE : Number(name));
  return Object.fromEntries(
    DEFINITIONS.flatMap(({ list, takes }) =>
      filter[list] ? [[list, takes === 'id' ? filter[list].map(idOf) : filter[list]]] : [],
    ),
  );
}
