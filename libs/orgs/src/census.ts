import { jsonRows, remembered, sql, type Tenant } from '@tokentab/platform';
import { loadMerges } from './merges';

/** Which members are people. The rest are workloads, or anonymous: known only by an installation or a key. */
export class Census {
  constructor(
    readonly workloads: ReadonlySet<number> = new Set(),
    readonly anonymous: ReadonlySet<number> = new Set(),
  ) {}

  isPerson(memberId: number): boolean {
    return !this.workloads.has(memberId) && !this.anonymous.has(memberId);
  }

  /**
   * The one count of heads: the fewest people who can be behind these members, up to `enough`. All the anonymous ones
   * may be one person, and that one among the rest. 0 is no member.
   */
  heads(memberIds: Iterable<number>, enough = Infinity): number {
    const people = new Set<number>();
    let anyAnonymous = false;
    for (const id of memberIds) {
      if (this.anonymous.has(id)) anyAnonymous = true;
      else if (id !== 0 && !this.workloads.has(id) && people.add(id).size >= enough) return enough;
    }
    return people.size || Number(anyAnonymous);
  }

  /** For where a workload's spend may be told apart by the person who set it off. */
  withWorkloadsAnonymous(): Census {
    return new Census(new Set(), new Set([...this.workloads, ...this.anonymous]));
  }
}

/** An installation becomes a person when an admin names it, or merges a person into it. */
export function loadCensus(tenant: Tenant): Promise<Census> {
  return remembered(tenant, 'census', async () => {
    const [others, merges] = await Promise.all([
      jsonRows<{ isWorkload: boolean; ids: number[] }>(
        tenant.tx,
        sql`
          SELECT kind = 'WORKLOAD' AS "isWorkload", array_agg(id) AS ids FROM members
          WHERE org_id = ${tenant.orgId} AND (kind IN ('WORKLOAD', 'KEY') OR (kind = 'INSTALLATION' AND name IS NULL))
          GROUP BY 1`,
      ),
      loadMerges(tenant),
    ]);
    const idsOf = (isWorkload: boolean): Set<number> =>
      new Set(others.find((row) => row.isWorkload === isWorkload)?.ids);
    const [workloads, nameless] = [idsOf(true), idsOf(false)];
    const holdsPerson = (id: number): boolean =>
      merges.personOf(id) === id &&
      merges.idsOf(id).some((held) => !nameless.has(held) && !workloads.has(held));
    return new Census(workloads, new Set([...nameless].filter((id) => !holdsPerson(id))));
  });
}
