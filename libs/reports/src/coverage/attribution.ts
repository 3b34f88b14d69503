import { loadCensus, NONE, type Reader } from '@tokentab/orgs';
import { sql, sumOf } from '@tokentab/platform';
import { REPOSITORY_SETTING } from '@tokentab/telemetry';
import { keyOf } from '../axes';
import type { SpendFilter } from '../filter';
import { admit, areFew, portionsOf } from '../privacy';
import { ratio } from '../spend';
import { sumColumns } from '../sums';

const REMEDIES = {
  PERSON:
    'Ship the settings that "tokentab setup" prints, which name each person, and give CI a workload key. Under Settings, Members, accept the offered links, and merge the rest.',
  TEAM: 'Load a roster, or assign members and workloads to a team under Settings, Members.',
  REPOSITORY: `Set ${REPOSITORY_SETTING}, as "tokentab setup" does. Imported requests, other agents and work outside a repository have none.`,
};

export type Lack = keyof typeof REMEDIES;

/** Spend that is counted, but can't be put down to a person, a team or a repository. */
export interface Unattributed {
  lacks: Lack;
  /** Null where it is too few people's, or the rest is. */
  cost: bigint | null;
  ofCost: number | null;
  remedy: string;
}

/** A workload's spend is known to be nobody's, so it lacks no person. */
export async function unattributed(caller: Reader, filter: SpendFilter): Promise<Unattributed[]> {
  const reader = await admit(caller, filter);
  const { keys, sums } = await sumColumns(
    reader,
    filter,
    [
      'MEMBER',
      { from: ['TEAM'], key: sql`${keyOf('TEAM')} = ${NONE}` },
      { from: ['REPOSITORY'], key: sql`${keyOf('REPOSITORY')} IS NULL` },
    ],
    ['cost_nanos'],
  );
  const { anonymous } = await loadCensus(reader);
  const rows = portionsOf(
    sums.cost_nanos.map((cost, row) => {
      const [memberId, TEAM, REPOSITORY] = keys.map((column) => column[row]) as [number, boolean, boolean];
      return { cost, memberId, PERSON: anonymous.has(memberId), TEAM, REPOSITORY };
    }),
  );
  const whole = sumOf(rows, ({ cost }) => cost);
  return (Object.keys(REMEDIES) as Lack[]).map((lacks) => {
    const [lacking, rest] = [rows.filter((row) => row[lacks]), rows.filter((row) => !row[lacks])];
    const isWithheld =
      lacking.length > 0 && rest.length > 0 && [lacking, rest].some((side) => areFew(reader.minimum, side));
    const cost = isWithheld ? null : sumOf(lacking, (row) => row.cost);
    return { lacks, cost, ofCost: cost === null ? null : ratio(cost, whole), remedy: REMEDIES[lacks] };
  });
}
