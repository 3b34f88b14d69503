import { NO_VALUE } from '@tokentab/dimensions';
import {
  labelNames,
  memberLabels,
  minimumOf,
  orgOf,
  type Reader,
  readerOfEveryone,
  teamOf,
} from '@tokentab/orgs';
import {
  type Day,
  dayAt,
  type DayRange,
  daysIn,
  groupedBy,
  type Period,
  periodAround,
  periodStartsIn,
  Refusal,
} from '@tokentab/platform';
import {
  areFew,
  groupTooSmall,
  isTooFew,
  latestVersions,
  narrowingsOf,
  type Named,
  portionsOf,
  SMALL_GROUPS,
  type SpendFilter,
  withheldOf,
} from '@tokentab/reports';
import { compareVersions } from '@tokentab/telemetry';
import { foldSmall } from '../groups';
import { takeTurn } from '../turn';
import { activityOf, countsOf } from './counts';
import { fewHoldSeats, fewNeverUsed, type ShownActivity, shownCounts, type ShownCounts } from './disclose';
import { peopleIn, type Person } from './people';

export type Standing = 'NEW' | 'LAPSED' | 'NEVER_USED';

const MAX_DAYS = 400;

const STANDINGS: Record<Standing, (person: Person) => boolean> = {
  NEW: ({ isNew }) => isNew,
  LAPSED: ({ hasLapsed }) => hasLapsed,
  NEVER_USED: ({ neverUsed }) => neverUsed.length > 0,
};

/** Who uses coding agents, against the seats that are paid for. It holds everyone, so each answer is judged for the reader. */
export class Adoption {
  constructor(
    readonly range: DayRange,
    private readonly people: Person[],
    /** Those whom the filter leaves out. The whole less this part would tell of them. */
    private readonly others: Person[],
    readonly total: ShownCounts,
    readonly anonymous: number | null,
  ) {}

  /** An interval in which too few were active has no counts. */
  async trend(reader: Reader, interval: Period): Promise<{ start: Day; activity: ShownActivity | null }[]> {
    const { from, to } = this.range;
    const starts = periodStartsIn(this.range, interval);
    const ends = starts.map(
      (start) => Math.min(daysIn({ from, to: periodAround(start, interval).to }), daysIn({ from, to })) - 1,
    );
    const minimum = minimumOf(reader);
    return (await activityOf(this.people, ends)).map((activity, place) => {
      const hidesSeats = [this.people, this.others].some((side) =>
        fewHoldSeats(minimum, side, ends[place] as number),
      );
      return {
        start: starts[place] as Day,
        activity: isTooFew(activity.activePeople, minimum)
          ? null
          : { ...activity, ...(hidesSeats && { seatsInUse: null }) },
      };
    });
  }

  /** By name. The teams of too few people come last, as one. */
  async teams(reader: Reader): Promise<(Named & { other: boolean; counts: ShownCounts })[]> {
    const names = await labelNames(reader, 'TEAM');
    const { shown, folded } = foldFew(reader, [...groupedBy(this.people, ({ teamId }) => teamId).values()]);
    const [minimum, lastDay] = [minimumOf(reader), daysIn(this.range) - 1];
    const small = folded.flat();
    const hiding = (areFewIn: (people: Person[]) => boolean): Set<Person[]> =>
      withheldOf([[...shown, small]], (some) => areFewIn(some.flat()));
    const seats = hiding((people) => fewHoldSeats(minimum, people, lastDay));
    const fees = hiding((people) => fewNeverUsed(minimum, people));
    const countsFor = async (own: Person[]): Promise<ShownCounts> =>
      shownCounts(await countsOf(own, lastDay), {
        seats: seats.has(own) || this.total.seatsInUse === null,
        fees: fees.has(own) || this.total.neverUsedFees === null,
      });
    const rows = [];
    for (const own of shown) {
      const { teamId } = own[0] as Person;
      const label = names.get(teamId);
      const row = label === undefined ? { key: null, label: NO_VALUE } : { key: String(teamId), label };
      rows.push({ ...row, other: false, counts: await countsFor(own) });
    }
    rows.sort((a, b) => a.label.localeCompare(b.label));
    if (folded.length === 0) return rows;
    const counts = await countsFor(small);
    return [...rows, { ...SMALL_GROUPS, other: true, counts }];
  }

  /** By name, and null in aggregate-only mode. */
  async members(
    reader: Reader,
    standing: Standing,
    first: number,
  ): Promise<(Named & { lastDay: Day | null })[] | null> {
    if (minimumOf(reader)) return null;
    const people = this.people.filter(STANDINGS[standing]);
    const labels = await memberLabels(
      reader,
      people.map(({ memberId }) => memberId),
    );
    return people
      .map(({ memberId, lastDay }) => ({
        key: String(memberId),
        label: labels.get(memberId) as string,
        lastDay,
      }))
      .sort((a, b) => (a.label < b.label ? -1 : 1))
      .slice(0, first);
  }

  /** Each person counts once for an agent, at the newest version of their last day with it. */
  async clientVersions(
    reader: Reader,
  ): Promise<{ codingAgent: string | null; version: string | null; people: number }[]> {
    const ours = new Set(this.people.map(({ memberId }) => memberId));
    const uses = (await latestVersions(readerOfEveryone(reader), this.range))
      .filter(({ memberId }) => ours.has(memberId))
      .map((use) => ({
        ...use,
        version:
          use.versions
            .filter((one) => one !== null)
            .sort(compareVersions)
            .at(-1) ?? null,
      }));
    const groups = [...groupedBy(uses, ({ codingAgent, version }) => `${codingAgent} ${version}`).values()];
    const isFew = (own: typeof uses): boolean => areFew(minimumOf(reader), portionsOf(own));
    const rows = groups
      .filter((own) => !isFew(own))
      .map((own) => ({ ...(own[0] as (typeof uses)[number]), people: own.length }))
      .sort((a, b) => a.codingAgent.localeCompare(b.codingAgent) || compareVersions(b.version, a.version));
    const others = groups.filter(isFew).flat().length;
    return others > 0 ? [...rows, { codingAgent: null, version: null, people: others }] : rows;
  }
}

/** Null for a member, under a filter by anything but team, and where the range has not begun. */
export async function adoption(reader: Reader, filter: SpendFilter, now: Date): Promise<Adoption | null> {
  const today = dayAt(now, (await orgOf(reader)).timeZone);
  const range = { from: filter.from, to: filter.to < today ? filter.to : today };
  if (reader.visibility.kind === 'self' || range.from > range.to) return null;
  if (narrowingsOf(filter).some((list) => list !== 'teamIds')) return null;
  if (daysIn(range) > MAX_DAYS)
    throw new Refusal('LIMIT_EXCEEDED', `Adoption can span ${MAX_DAYS} days at most.`);

  await takeTurn(reader);
  const { people, anonymous } = await peopleIn(readerOfEveryone(reader), range);
  const ownTeam = teamOf(reader.visibility);
  const isTaken = ({ teamId }: Person): boolean =>
    (ownTeam ?? teamId) === teamId && (filter.teamIds?.includes(teamId) ?? true);
  const [taken, others] = [people.filter(isTaken), people.filter((person) => !isTaken(person))];
  if ([taken, others].some((side) => areFew(minimumOf(reader), portionsOf(side))))
    throw groupTooSmall(minimumOf(reader));
  const isWhole = ownTeam === undefined && !filter.teamIds;
  const lastDay = daysIn(range) - 1;
  const total = shownCounts(await countsOf(taken, lastDay), {
    seats: [taken, others].some((side) => fewHoldSeats(minimumOf(reader), side, lastDay)),
    fees: [taken, others].some((side) => fewNeverUsed(minimumOf(reader), side)),
  });
  return new Adoption(range, taken, others, total, isWhole ? anonymous : null);
}

function foldFew(reader: Reader, teams: Person[][]): Record<'shown' | 'folded', Person[][]> {
  const tooFew = (some: Person[][]): boolean => areFew(minimumOf(reader), portionsOf(some.flat()));
  return foldSmall(reader, teams, tooFew, (own) => BigInt(own.length));
}
