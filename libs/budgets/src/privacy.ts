import { NONE, type Reader, selfOf } from '@tokentab/orgs';
import { groupedBy } from '@tokentab/platform';
import {
  fewestBehindSplit,
  headCount,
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
  /** For a group: the fewest people behind its figure, or behind anything that a subtraction from it gives. */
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
  for (const inPeriod of groupedBy(figures, ({ filter }) => JSON.stringify(filter)).values()) {
    const filter = inPeriod[0]?.filter;
    if (!filter) continue;
    const subjects = inPeriod.map(({ subject }) => subject);
    const memberIds = subjects.flatMap((subject) => personIn(subject) ?? []);
    if (memberIds.length > 0) {
      for (const { keys } of await spendBy(everyone, { from: filter.from, to: filter.to, memberIds }, [
        'MEMBER',
        'TEAM',
      ]))
        teamsOfPerson.set(keys[0], (teamsOfPerson.get(keys[0]) ?? new Set()).add(keys[1]));
      continue;
    }
    const membersOf = await splitSubjects(everyone, subjects, filter, 'MEMBER');
    const all = await spendBy(everyone, { from: filter.from, to: filter.to }, ['MEMBER']);
    const requestsOf = new Map<unknown, bigint>(all.map(({ keys, spend }) => [keys[0], spend.requests]));
    for (const subject of subjects) {
      const inside = membersOf(subject);
      const outside =
        all.length - inside.filter(({ key, spend }) => spend.requests === requestsOf.get(key)).length;
      const own = peopleBehind(Spend.of(inside.map(({ spend }) => spend)).portions, inPeriod[0]?.split);
      const counts = [own, outside, people.get(subjectKey(subject)) ?? 0].filter((count) => count > 0);
      if (inside.length > 0) people.set(subjectKey(subject), Math.min(...counts));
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
    return others.length === 0 && teamId !== NONE ? { teamId: teamId as number | undefined } : {};
  };
}

/** The fewest people behind a total, or behind one of its splits. */
export const peopleBehind = (portions: SpendPortion[], split?: Split): number =>
  split ? fewestBehindSplit(split, portions) : headCount(portions);

export function maySee(reader: Reader, subject: Subject, { people, teamId }: Footprint): boolean {
  const { visibility } = reader;
  const person = personIn(subject);
  if (visibility.kind === 'everyone') return true;
  if (visibility.kind === 'team') return teamId === visibility.teamId;
  if (person !== undefined) return person === selfOf(reader);
  if (visibility.kind === 'self') return false;
  return !isTooFew(people, visibility.minimum) && (visibility.teamId ?? teamId) === teamId;
}
