import { NO_VALUE } from '@tokentab/dimensions';
import { loadMerges, type Merges, orgOf } from '@tokentab/orgs';
import { arrayOf, eachInSlices, jsonRows, sql, type Tenant } from '@tokentab/platform';
import { storedVerdicts, type Verdict } from './verdicts';

/** What a hook says of itself. Under a shared key, anyone can claim any name. */
export interface Question {
  /** The key's own member. */
  ownerId: number | null;
  session?: string;
  name?: string;
  repository?: string;
}

/** A verdict that applies, and to whom. */
export interface Hit {
  verdict: Verdict;
  memberId: number;
  /** By their key or their name alone, since the session is not among those that it lists. */
  isAssumed: boolean;
}

interface Bound {
  verdict: Verdict;
  memberIds: Set<number>;
  /** By the client's id. Null is one that it leaves alone. */
  sessions: Map<string | undefined, number | null>;
}

const NO_HITS: Hit[] = [];

/** One organisation's verdicts, by the names that hooks use. Stops come first. */
export class Board {
  private constructor(
    private readonly bounds: Bound[],
    private readonly memberIds: Map<string | undefined, number>,
    readonly merges: Merges,
    readonly namesBudgets: boolean,
  ) {}

  static async load(tenant: Tenant): Promise<Board> {
    const { orgId, tx } = tenant;
    const verdicts = (await storedVerdicts(tenant)).sort((a, b) => a.action.localeCompare(b.action));
    const merges = await loadMerges(tenant);
    const memberIds = verdicts.flatMap(({ members }) => members.flatMap(([id]) => merges.idsOf(id)));
    const sessionIds = verdicts.flatMap(({ sessions, freeSessionIds }) => [
      ...sessions.map(([id]) => id),
      ...freeSessionIds,
    ]);
    const names = await jsonRows<{ id: number; name: string; isSession: boolean }>(
      tx,
      sql`
        SELECT id, handle AS name, false AS "isSession" FROM members
        WHERE org_id = ${orgId} AND kind IN ('EMAIL', 'ENDUSER') AND id = ANY(${arrayOf('int', memberIds)})
        UNION ALL SELECT id, external_id, true FROM sessions WHERE org_id = ${orgId} AND id = ANY(${arrayOf('int', sessionIds)})`,
    );
    const [clientIds, byName] = [new Map<number, string>(), new Map<string, number>()];
    await eachInSlices(names, ({ id, name, isSession }) =>
      isSession ? clientIds.set(id, name) : byName.set(name, merges.personOf(id)),
    );
    const bounds = verdicts.map((verdict) => {
      const known = [...verdict.freeSessionIds.map((id) => [id, null] as const), ...verdict.sessions];
      const sessions = new Map(known.map(([id, memberId]) => [clientIds.get(id), memberId]));
      sessions.delete(undefined);
      return { verdict, sessions, memberIds: new Set(verdict.members.map(([id]) => id)) };
    });
    return new Board(bounds, byName, merges, (await orgOf(tenant)).privacyMode === 'NAMED');
  }

  get isEmpty(): boolean {
    return this.bounds.length === 0;
  }

  hitsFor({ ownerId, session, name, repository }: Question, nowMs: number): Hit[] {
    if (this.isEmpty) return NO_HITS;
    const claimed =
      ownerId === null
        ? (this.memberIds.get(name) ?? this.memberIds.get(name?.toLowerCase()))
        : this.merges.personOf(ownerId);
    const hits: Hit[] = [];
    for (const { verdict, sessions, memberIds } of this.bounds) {
      if (verdict.budget && verdict.budget.endsAtMs <= nowMs) continue;
      const known = sessions.get(session);
      if (known) hits.push({ verdict, memberId: known, isAssumed: false });
      else if (
        known === undefined &&
        claimed !== undefined &&
        memberIds.has(claimed) &&
        isIn(verdict.repositories, repository)
      )
        hits.push({ verdict, memberId: claimed, isAssumed: true });
    }
    return hits;
  }
}

/** A hook sends the last two parts of the remote's address, and an owner can have more. */
function isIn(repositories: string[] | undefined, sent = NO_VALUE): boolean {
  return repositories?.some((name) => `/${name}`.toLowerCase().endsWith(`/${sent.toLowerCase()}`)) ?? true;
}
