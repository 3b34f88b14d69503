import { listBudgets } from '@tokentab/budgets';
import { TAG_DIMENSIONS } from '@tokentab/dimensions';
import { listVoidings, tagValuesAbout, uploadNames } from '@tokentab/ledger';
import {
  type CallerReader,
  idsOfPerson,
  listKeys,
  listLabels,
  mentionOf,
  namesOfPerson,
} from '@tokentab/orgs';
import { listDestinations } from '@tokentab/outbox';
import type { Warning } from '@tokentab/platform';
import { knownNames } from '@tokentab/reports';
import { chargesById, listAccounts } from '@tokentab/statements';

export const NAMED_THINGS = {
  BUDGET: 'budget',
  KEY: 'key',
  DESTINATION: 'destination',
  TEAM: 'team',
  COST_CENTER: 'cost centre',
  REPOSITORY: 'repository',
  TAG: "tag's value",
  UPLOAD: 'uploaded file',
  VOIDING: "voiding's reason",
  CHARGE: 'charge',
  ACCOUNT: 'vendor account',
};
export type NamedThing = keyof typeof NAMED_THINGS;

/** Free text that seems to name a person, and that their erasure leaves as it is. */
export interface Leftover {
  kind: NamedThing;
  id: number | null;
  name: string;
  renamable: boolean;
}

const RENAMABLE: NamedThing[] = ['BUDGET', 'KEY', 'DESTINATION', 'CHARGE', 'ACCOUNT'];

/** Ask before the erasure, while their names are still known. */
export async function leftoversOf(reader: CallerReader, memberId: number, now: Date): Promise<Leftover[]> {
  const mentions = mentionOf(await namesOfPerson(reader, memberId));
  const ids = new Set<number | null>(await idsOfPerson(reader, memberId));
  const named: Record<NamedThing, { id?: number; name: string; alsoHolds?: string[] }[]> = {
    BUDGET: (await listBudgets(reader)).map((budget) => ({
      ...budget,
      alsoHolds: TAG_DIMENSIONS.flatMap(({ list }) => budget.filter[list] ?? []),
    })),
    // Their own keys lose their names with them.
    KEY: (await listKeys(reader, now)).filter((key) => !ids.has(key.memberId)),
    DESTINATION: await listDestinations(reader),
    TEAM: await listLabels(reader, 'TEAM'),
    COST_CENTER: await listLabels(reader, 'COST_CENTER'),
    REPOSITORY: (await knownNames(reader, 'REPOSITORY')).map((name) => ({ name })),
    TAG: (await tagValuesAbout(reader, memberId)).staying.map((name) => ({ name })),
    UPLOAD: [...new Set((await uploadNames(reader)).map(({ name }) => name))].map((name) => ({ name })),
    VOIDING: (await listVoidings(reader)).map(({ id, reason }) => ({ id, name: reason })),
    CHARGE: [...(await chargesById(reader)).values()],
    ACCOUNT: await listAccounts(reader),
  };
  return (Object.keys(named) as NamedThing[]).flatMap((kind) =>
    named[kind]
      .filter(({ name, alsoHolds = [] }) => [name, ...alsoHolds].some(mentions))
      .map(({ id = null, name }) => ({ kind, id, name, renamable: RENAMABLE.includes(kind) })),
  );
}

export function warningOf({ kind, name, renamable }: Leftover): Warning {
  const advice = renamable ? 'Rename it.' : "It can't be renamed.";
  return {
    code: 'SIDE_EFFECT',
    message: `The ${NAMED_THINGS[kind]} "${name}" may still name them. ${advice}`,
  };
}
