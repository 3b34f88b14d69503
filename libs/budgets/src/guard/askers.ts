import { arrayOf, type Database, type Day } from '@tokentab/platform';
import type { Question } from './board';

/** Bounds the memory, whatever names callers come up with. */
const MAX_WAITING = 20_000;

/** Whose clients have asked in one organisation, gathered until they are written down together. */
export class Askers {
  private readonly ownerIds = new Set<number>();
  private readonly names = new Set<string>();
  private readonly sessions = new Set<string>();

  note({ ownerId, name, session }: Question): void {
    if (ownerId !== null) return void this.ownerIds.add(ownerId);
    if (name && this.names.size < MAX_WAITING) this.names.add(name);
    if (session && this.sessions.size < MAX_WAITING) this.sessions.add(session);
  }

  async store(database: Database, orgId: number, utcDay: Day): Promise<void> {
    const { ownerIds, names, sessions } = this;
    if (ownerIds.size + names.size + sessions.size === 0) return;
    const handles = [...names].flatMap((name) => [name, name.toLowerCase()]);
    const [ids, clientIds] = [arrayOf('int', [...ownerIds]), arrayOf('text', [...sessions])];
    for (const waiting of [ownerIds, names, sessions]) waiting.clear();
    await database.forOrg(
      orgId,
      ({ tx }) => tx.$executeRaw`
        INSERT INTO guard_askers (org_id, member_id, utc_day)
        SELECT ${orgId}::int, id, ${utcDay}::date FROM (
          SELECT unnest(${ids}) AS id
          UNION SELECT id FROM members WHERE org_id = ${orgId} AND handle = ANY(${arrayOf('text', handles)}) AND kind IN ('EMAIL', 'ENDUSER')
          UNION SELECT (SELECT member_id FROM session_days d WHERE d.session_id = s.id AND d.org_id = ${orgId} LIMIT 1)
            FROM sessions s WHERE org_id = ${orgId} AND external_id = ANY(${clientIds})) askers
        WHERE id IS NOT NULL ORDER BY id
        ON CONFLICT (org_id, member_id) DO UPDATE SET utc_day = excluded.utc_day WHERE guard_askers.utc_day < excluded.utc_day`,
    );
  }
}
