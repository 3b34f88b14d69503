import { listBudgets, listRules } from '@tokentab/budgets';
import { listContractTerms, listVoidings, uploadNames } from '@tokentab/ledger';
import { type AuditEntry, keyLabels, labelNames, memberLabels, type Reader } from '@tokentab/orgs';
import { listDestinations } from '@tokentab/outbox';
import { groupedBy, type Rows } from '@tokentab/platform';
import { chargesById, listAccounts } from '@tokentab/statements';
import { idFrom } from '../ids';
import { type Namer, SENTENCES, type Thing, words } from './sentences';

type Names = Iterable<[id: number, name: string]>;

const quoted = (noun: string, things: { id: number; name: string }[]): Names =>
  things.map(({ id, name }) => [id, `the ${noun} "${name}"`]);

const DESTINATION_NOUNS: Record<Rows.DestinationKind, string> = {
  WEBHOOK: 'Slack destination',
  CHANNEL: 'Slack destination',
  DIRECT_MESSAGE: 'Slack destination',
  SIGNED_WEBHOOK: 'signed webhook',
};

const NAMES: Record<Thing, (reader: Reader, ids: number[]) => Promise<Names>> = {
  member: memberLabels,
  key: keyLabels,
  team: (reader) => labelNames(reader, 'TEAM'),
  budget: async (reader) => quoted('budget', await listBudgets(reader)),
  destination: async (reader) =>
    (await listDestinations(reader)).map(({ id, name, kind }) => [
      id,
      `the ${DESTINATION_NOUNS[kind]} "${name}"`,
    ]),
  rule: async (reader) => (await listRules(reader)).map(({ id, kind }) => [id, `the ${words(kind)} rule`]),
  alias: async (reader) => (await listContractTerms(reader)).map(({ id, subject }) => [id, `"${subject}"`]),
  account: async (reader) => quoted('account', await listAccounts(reader)),
  charge: async (reader) => quoted('charge', [...(await chargesById(reader)).values()]),
  upload: async (reader, ids) => quoted('file', await uploadNames(reader, ids)),
  voiding: async (reader, ids) =>
    (await listVoidings(reader, { ids })).map(({ id, reason }) => [id, `the voiding "${reason}"`]),
};

/** An entry holds ids alone, so that it outlives an erasure. Their names are looked up as it is read. */
export async function withSummaries(
  reader: Reader,
  entries: AuditEntry[],
): Promise<(AuditEntry & { summary: string })[]> {
  const summaryOf = ({ action, details }: AuditEntry, name: Namer): string => {
    const { replaced, ...rest } = JSON.parse(details) as { replaced?: string };
    return `${SENTENCES[action]?.(rest, name) ?? action}${replaced ? `, in place of ${replaced}` : ''}.`;
  };

  // A first wording finds out what the entries name.
  const wanted: { thing: Thing; id: number }[] = [];
  const note: Namer = (thing, id) => {
    wanted.push({ thing, id: idFrom(String(id)) });
    return '';
  };
  for (const entry of entries) summaryOf(entry, note);

  const known = new Map<Thing, Map<number, string>>();
  for (const [thing, some] of groupedBy(wanted, ({ thing }) => thing))
    known.set(thing, new Map(await NAMES[thing](reader, [...new Set(some.map(({ id }) => id))])));
  const name: Namer = (thing, id) => known.get(thing)?.get(Number(id)) ?? `${thing} no. ${id}`;
  return entries.map((entry) => ({ ...entry, summary: summaryOf(entry, name) }));
}
