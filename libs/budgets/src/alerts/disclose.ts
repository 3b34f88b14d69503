import { tagSetValues } from '@tokentab/ledger';
import { type Minimum, orgOf, type Reader } from '@tokentab/orgs';
import type { Message } from '@tokentab/outbox';
import { isTooFew } from '@tokentab/reports';
import { personIn, type Subject, subjectKey, subjectNamer } from '../subjects';
import { type Fact, type Line, type Notice, SPLITTING_FACTS, WITHHELD_TEXT } from '../wording/notice';

export interface NamedLine extends Line {
  label: string;
}

/** A notice as one reader may see it. */
export interface Disclosed extends Omit<Message, 'event'> {
  lines: NamedLine[];
  facts: (Fact & { isWithheld?: true })[];
  contributors: NamedLine[];
}

type Linked = Notice & { budgetId: number | null };

/** The one place where a message gets a person's name, for Slack and the history alike. */
export async function disclose(reader: Reader, notices: Linked[], maxLines: number): Promise<Disclosed[]> {
  const { visibility } = reader;
  const allowed = notices.map((whole) => {
    const notice =
      visibility.kind === 'groups' ? inGroups(whole, visibility) : { ...whole, withheldLines: 0 };
    const lines = notice.lines.slice(0, maxLines);
    // In aggregate-only mode a workload has sums, but no page.
    const hasNoPage =
      visibility.kind === 'groups' && whole.page === 'subject' && lines.some(({ people }) => people === 0);
    const subjects = notice.withheldLines > 0 || hasNoPage ? [] : notice.lines.map(({ subject }) => subject);
    return {
      ...notice,
      lines,
      moreLines: notice.lines.length - lines.length + (notice.moreLines ?? 0),
      path: pathOf(whole, subjects),
    };
  });
  const name = await subjectNamer(
    reader,
    allowed.flatMap(({ lines, contributors }) => [...lines, ...contributors].map(({ subject }) => subject)),
  );
  const tagsIn = await tagWords(
    reader,
    allowed.flatMap(({ lines }) => lines),
  );
  const named = (line: Line): NamedLine => ({
    ...line,
    text: line.text + tagsIn(line),
    label: name(line.subject),
  });
  return allowed.map((notice) => ({
    ...notice,
    lines: notice.lines.map(named),
    contributors: notice.contributors.map(named),
  }));
}

/** Looked up as names are, since a tag's value may be one. */
async function tagWords(reader: Reader, lines: Line[]): Promise<(line: Line) => string> {
  const ids = lines.flatMap(({ tagSetId }) => tagSetId || []);
  if (ids.length === 0 || reader.visibility.kind === 'groups') return () => '';
  const [{ tagNames }, sets] = [await orgOf(reader), await tagSetValues(reader, ids)];
  return ({ tagSetId = 0 }) => {
    const tags = (sets.get(tagSetId) ?? []).flatMap((value, place) =>
      value ? `${tagNames[place]} ${value}` : [],
    );
    return tags.length > 0 ? ` (${tags.join(', ')})` : '';
  };
}

/** Other people, and sums over too few of them, are only counted. */
function inGroups(
  notice: Notice,
  { minimum, ownMemberId }: { minimum: Minimum; ownMemberId?: number },
): Notice & { withheldLines: number } {
  const mayShow = ({ subject, people }: Line): boolean =>
    personIn(subject) === undefined || people === 0
      ? !isTooFew(people, minimum)
      : personIn(subject) === ownMemberId;
  const lines = notice.lines.map((line): Line =>
    line.withheldText && !mayShow(line) ? { subject: line.subject, text: line.withheldText } : line,
  );
  const hidden = lines.filter((line) => !mayShow(line));
  const isOwn = notice.lines.every(
    ({ subject }) => ownMemberId !== undefined && personIn(subject) === ownMemberId,
  );
  const mayTell = ({ label, people = 1 }: Fact): boolean =>
    isOwn || !SPLITTING_FACTS.includes(label) || !isTooFew(people, minimum);
  const facts = notice.facts.map((fact) =>
    mayTell(fact) ? fact : { ...fact, text: WITHHELD_TEXT, isWithheld: true },
  );
  if (hidden.length === 0)
    return { ...notice, lines, facts, contributors: notice.contributors.filter(mayShow), withheldLines: 0 };

  // The facts add up the lines, so they would give away a few hidden ones.
  const inFacts = hidden.filter(({ aside }) => !aside);
  const persons = new Set(inFacts.flatMap(({ subject }) => personIn(subject) ?? []));
  const teams = new Map(inFacts.map(({ subject, people = 0 }) => [JSON.stringify(subject), people]));
  const showsSums = !isTooFew(
    [...teams.values()].reduce((sum, people) => sum + people, minimum.census.heads(persons)),
    minimum,
  );
  return {
    ...notice,
    lines: lines.filter(mayShow),
    moreLines: 0,
    withheldLines: hidden.length + (notice.moreLines ?? 0),
    facts: [...(notice.terms ?? []), ...(showsSums ? facts : [])],
    // Even one model can be one person's.
    contributors: [],
  };
}

/** The dashboard's page for a message, as near as it gets to the subjects that the reader is shown. */
function pathOf({ page, day, budgetId }: Linked, subjects: Subject[]): string {
  const only = new Set(subjects.map(subjectKey)).size === 1 ? subjects[0] : undefined;
  if (page === 'subject') {
    if (only?.kind === 'session') return `/sessions/${only.id}`;
    const [person, ...others] = new Set(subjects.map(personIn));
    return person !== undefined && others.length === 0 ? `/members/${person}` : '/';
  }
  const params = new URLSearchParams();
  if (budgetId !== null) params.set('budget', String(budgetId));
  if (only?.kind === 'member' || only?.kind === 'team' || (only?.kind === 'costCenter' && budgetId !== null))
    params.set(budgetId === null ? only.kind : 'of', String(only.id));
  if (day) params.set('day', day);
  return params.size > 0 ? `${page}?${params}` : page;
}
