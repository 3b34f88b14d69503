import { Inbox } from '@tokentab/ledger';
import { type Database, DAY_MS } from '@tokentab/platform';
import { readExport } from '@tokentab/telemetry';
import { logs, type OrgClient, spending, toProtobuf } from '@tokentab/testing';
import { Random } from './random';

interface Filling {
  requests: number;
  perSession?: number;
  /** The numbers of the first and the last. */
  members: [number, number];
  from: string;
  days: number;
  seed: number;
}

/** Returns the list price of it all. Each request costs an even number of cents, so half is exact. */
export async function fillInbox(
  database: Database,
  org: OrgClient,
  { requests: count, perSession = 50, members, from, days, seed }: Filling,
): Promise<number> {
  const inbox = new Inbox(database, () => undefined);
  const { keys } = await org.org('keys { id }');
  const origin = { orgId: Number(org.id), keyId: Number(keys[1].id) };
  const random = new Random(seed);
  const commits: Promise<unknown>[] = [];
  let listCents = 0;
  for (let first = 0; first < count; first += perSession) {
    const developer = random.between(...members);
    const session = {
      'user.id': `installation-${developer}`,
      'user.email': `dev-${developer}@example.com`,
      'session.id': random.uuid(),
    };
    const startMs = Date.parse(from) + Math.floor((first / count) * (days - 0.1) * DAY_MS);
    const requests = Array.from({ length: Math.min(perSession, count - first) }, (_, index) => {
      const cents = 2 * random.between(1, 10);
      listCents += cents;
      const query_source = random.pick([
        'repl_main_thread',
        'agent:builtin:general-purpose',
        'agent_summary',
      ]);
      return spending(cents / 100, { ...session, query_source }, startMs + index * 10_000);
    });
    commits.push(
      inbox.accept(origin, readExport(toProtobuf(logs(requests)), 'protobuf', { nowMs: Date.now() }).records),
    );
    if (commits.length * perSession >= 1000) await Promise.all(commits.splice(0));
  }
  await Promise.all(commits);
  return listCents;
}
