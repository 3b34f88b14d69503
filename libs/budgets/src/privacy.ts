import { type Census, loadCensus, NONE, type Reader, selfOf } from '@tokentab/orgs';
import { groupedBy } from '@tokentab/platform';
import {
  censusUnder,
  fewestBehindSplit,
  fewestOf,
  headCount,
  headCountOfTotal,
  isTooFew,
  Spend,
  spendBy,
  type SpendFilter,
  type SpendPortion,
  type Split,
} from '@tokentab/reports';
import { splitSubjects } from './subject-spend';
import { personIn, type Subject, subjectKey } from './subjects';

/** Whose spend is in a subject's figure, which decides who may see it. */
export interface Footprint {
  /** For a group: the fewest people behind its figure, or behind anything that a subtraction from it gives. 0 for a workload. */
  people?: number;
  /** The team in which all of it was spent. A person who spent in two has none. */
  teamId?: number;
}

/** The figures' subjects are all of one kind. For a subject in several periods, the strictest holds. */
export async function footprintsOf(
  everyone: Reader,
  figures: { subject: Subject; filter?: SpendFilter; split?: Split }[],
): Promise<(subject: Subject) => Footprint> {
  const teamsOfPerson = new Map<unknown, Set<unknown>>();
  const people = new Map<string, number>();
  const workloads = new Set<number>();
  for (const inPeriod of groupedBy(figures, ({ filter }) => JSON.stringify(filter)).values()) {
    const filter = inPeriod[0]?.filter;
    if (!filter) continue;
    const census = censusUnder(await loadCensus(everyone), filter);
    const subjects = inPeriod.map(({ subject }) => subject);
    const memberIds = subjects.flatMap((subject) => personIn(subject) ?? []);
    if (memberIds.length > 0) {
      for (const id of memberIds) if (census.workloads.has(id)) workloads.add(id);
      for (const { keys } of await spendBy(everyone, { from: filter.from, to: filter.to, memberIds }, [
        'MEMBER',
        'TEAM',
      ]))
        teamsOfPerson.set(keys[0], (teamsOfPerson.get(keys[0]) ?? new Set()).add(keys[1]));
      continue;
    }
    const membersOf = await splitSubjects(everyone, subjects, filter, 'MEMBER');
    const all = await spendBy(everyone, { from: filter.from, to: filter.to }, ['MEMBER']);
    for (const subject of subjects) {
      const inside = membersOf(subject);
      const requestsOf = new Map(inside.map(({ key, spend }) => [key, spend.requests]));
      const outside = all.filter(({ keys, spend }) => spend.requests !== requestsOf.get(keys[0]));
      const { portions } = Spend.of(inside.map(({ spend }) => spend));
      const split = inPeriod[0]?.split;
      const isTotal = subject.kind === 'org' && outside.length === 0 && !split;
      const counts = [
        isTotal ? headCountOfTotal(census, portions) : peopleBehind(census, portions, split),
        census.heads(outside.map(({ keys }) => keys[0] as number)),
        people.get(subjectKey(subject)) ?? 0,
      ];
      if (inside.length > 0) people.set(subjectKey(subject), fewestOf(counts));
    }
  }
  return (subject) => {
    const person = personIn(subject);
    if (person === undefined)
      return {
        people: people.get(subjectKey(subject)),
        teamId: subject.kind === 'team' ? subject.id : undefined,
      };
    const [teamId, ...others] = teamsOfPerson.get(person) ?? [];
    return {
      people: workloads.has(person) ? 0 : undefined,
      teamId: others.length === 0 && teamId !== NONE ? (teamId as number | undefined) : undefined,
    };
  };
}

/** The fewest people behind a total, or behind one of its splits. */
export const peopleBehind = (census: Census, portions: SpendPortion[], split?: Split): number =>
  split ? fewestBehindSplit(census, split, portions) : headCount(census, portions);

export function maySee(reader: Reader, subject: Subject, { people, teamId }: Footprint): boolean {
  const { visibility } = reader;
  const person = personIn(subject);
  if (visibility.kind === 'everyone') return true;
  if (visibility.kind === 'team') return teamId === visibility.teamId;
  if (person !== undefined && people !== 0) return person === selfOf(reader);
  if (visibility.kind === 'self') return false;
  return !isTooFew(people, visibility.minimum) && (visibility.teamId ?? teamId) === teamId;
}
