import { type Definition, keyedBy, NO_VALUE, TEXT_DIMENSIONS } from '@tokentab/dimensions';
import { tagsOf } from '@tokentab/ledger';
import {
  keyNames,
  type Label,
  listLabels,
  listMembers,
  orgOf,
  type Reader,
  seesWholeOrg,
  teamOf,
} from '@tokentab/orgs';
import { countOf, type DayRange, type Warning } from '@tokentab/platform';
import { modelMatcher } from '@tokentab/pricing';
import { knownNames, knowsEveryName, nearNames } from './known-names';
import { knownVendors } from './vendors';

/** A filter's lists as they were typed. Its days, if it has any, bound what a narrow reader's names are held against. */
export type TypedNames = Partial<DayRange> & {
  [List in keyof typeof CHECKS]?: readonly (string | number)[] | null;
};

/** For each typed value, a way to word what is wrong with it, or nothing where it matches. */
type Check = (reader: Reader, typed: string[], range?: DayRange) => Promise<Verdict>;
type Verdict = (typed: string) => (() => string) | undefined;

const MAX_WARNINGS_PER_LIST = 5;
const MAX_NEAR_NAMES = 3;
const MAX_QUOTED_LENGTH = 100;

const CHECKS = {
  memberIds: checkMemberIds,
  teamIds: labelIdCheck('TEAM', 'team'),
  costCenterIds: labelIdCheck('COST_CENTER', 'cost centre'),
  keyIds: checkKeyIds,
  sessionIds: checkSessionIds,
  ...keyedBy('list', TEXT_DIMENSIONS, nameCheck),
} satisfies Record<string, Check>;

/**
 * The one check of typed names against what exists: a warning for each that matches nothing, with the near ones.
 * It tells a reader of nothing that they could not list. `fields` renames a list, as in `{ models: 'model' }`.
 */
export async function unknownNames(
  reader: Reader,
  lists: TypedNames,
  fields: Partial<Record<keyof typeof CHECKS, string>> = {},
): Promise<Warning[]> {
  const range = lists.from && lists.to ? { from: lists.from, to: lists.to } : undefined;
  const warnings: Warning[] = [];
  for (const list of Object.keys(CHECKS) as (keyof typeof CHECKS)[]) {
    const typed = [...new Set(lists[list]?.map(String))].filter((value) => value !== NO_VALUE);
    if (typed.length === 0) continue;
    const field = fields[list] ?? list;
    const verdictOn = await CHECKS[list](reader, typed, range);
    const faults = typed.flatMap((value) => verdictOn(value) ?? []);
    const messages = faults.slice(0, MAX_WARNINGS_PER_LIST).map((word) => word());
    const untold = faults.length - messages.length;
    if (untold > 0) messages.push(`Nothing matches ${countOf(untold, 'more value')} in ${field}.`);
    warnings.push(...messages.map((message): Warning => ({ code: 'UNKNOWN_NAME', message, field })));
  }
  return warnings;
}

function nameCheck({ name: dimension, noun: [usualNoun], isTag }: Definition<'text'>): Check {
  return async (reader, _typed, range) => {
    const tag = isTag && tagsOf(await orgOf(reader)).find((each) => each.dimension === dimension);
    if (isTag && !tag)
      return () => () => `No attribute is ${dimension}, so nothing matches. An admin names one with addTag.`;
    const noun = tag ? `value of ${tag.attribute}` : usualNoun;
    // A vendor may have only seats or charges, which cash counts.
    const billing =
      dimension === 'VENDOR' && knowsEveryName(reader, dimension) ? await knownVendors(reader) : [];
    const names = [...new Set([...(await knownNames(reader, dimension, range)), ...billing])];
    const exact = new Set(names);
    const where = knowsEveryName(reader, dimension)
      ? 'that Tokentab knows'
      : `that is open to you${range ? ' in these days' : ''}`;
    const mayBeSmall = reader.visibility.kind === 'groups' && !knowsEveryName(reader, dimension);
    const aside = mayBeSmall ? ' The name may be right, with too few people behind it to be shown.' : '';
    return (typed) => {
      if (exact.has(typed) || (dimension === 'MODEL' && names.some(modelMatcher(typed)))) return undefined;
      return () =>
        `${quoted(typed)} matches no ${noun} ${where}.${aside}${suggest(nearNames(typed, names, MAX_NEAR_NAMES))}`;
    };
  };
}

function labelIdCheck(kind: 'TEAM' | 'COST_CENTER', noun: string): Check {
  return async (reader) => {
    const ownTeamId = kind === 'TEAM' ? teamOf(reader.visibility) : undefined;
    if (ownTeamId !== undefined) return ownIdAlone(ownTeamId, noun);
    if (!seesWholeOrg(reader.visibility)) return idsAlone(noun);
    return amongLabels(await listLabels(reader, kind), noun);
  };
}

/** A key's name can be a person's, so only one who sees everyone is told of them. */
async function checkKeyIds(reader: Reader): Promise<Verdict> {
  if (reader.visibility.kind !== 'everyone') return idsAlone('key');
  return amongLabels(
    [...(await keyNames(reader))].map(([id, name]) => ({ id, name })),
    'key that sends telemetry',
  );
}

function amongLabels(labels: Label[], noun: string): Verdict {
  const ids = new Set(labels.map(({ id }) => String(id)));
  const idByName = new Map(labels.map(({ id, name }) => [name, id]));
  const near = (typed: string): string[] =>
    nearNames(typed, [...idByName.keys()], MAX_NEAR_NAMES).map((name) => `${idByName.get(name)} (${name})`);
  return (typed) => (ids.has(typed) ? undefined : () => notAnId(typed, noun) + suggest(near(typed)));
}

async function checkMemberIds(reader: Reader, typed: string[]): Promise<Verdict> {
  if (reader.visibility.kind === 'self') return ownIdAlone(reader.visibility.memberId, 'member');
  if (reader.visibility.kind !== 'everyone') return idsAlone('member');
  const found = await listMembers(reader, typed.filter(couldBeId).map(Number));
  const members = new Map(found.map((member) => [String(member.id), member]));
  return (id) => {
    const member = members.get(id);
    if (!member) return () => `${notAnId(id, 'member')} "members(email:)" finds an id by email.`;
    if (member.mergedIntoId === null) return undefined;
    return () =>
      `Member ${id}, ${member.label}, is merged into member ${member.mergedIntoId}, who has its spend.`;
  };
}

async function checkSessionIds(): Promise<Verdict> {
  return idsAlone('session', " The client's own ids go in clientSessionIds.");
}

/** Where saying which ids exist would tell the reader something, only what could be no id at all is named. */
function idsAlone(noun: string, advice = ''): Verdict {
  return (typed) => (couldBeId(typed) ? undefined : () => notAnId(typed, noun) + advice);
}

function ownIdAlone(ownId: number, noun: string): Verdict {
  const advice = `You see only the ${noun} with the id ${ownId}.`;
  return (typed) =>
    typed === String(ownId) ? undefined : () => `${quoted(typed)} is not open to you. ${advice}`;
}

const couldBeId = (text: string): boolean => /^[1-9]\d{0,9}$/.test(text) && Number(text) < 2 ** 31;

const notAnId = (typed: string, noun: string): string => `${quoted(typed)} is not the id of a ${noun}.`;

const quoted = (typed: string): string => `"${typed.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}"`;

const suggest = (near: string[]): string =>
  near.length === 0
    ? ''
    : ` Did you mean ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(near)}?`;
