import { type Clock, countOf, type Database, dayFromDate, GroupCommit, slicesOf } from '@tokentab/platform';
import type { UsageRecord } from '@tokentab/telemetry';
import type { Origin } from '../inbox/inbox';
import { type Name, type NameKind, type NamesPerDay, registerNames } from './register';
import { vouchedFor } from './vouched';

export interface Screened {
  admitted: UsageRecord[];
  /** How many records bring a name for which there is no room, and what to tell their sender. */
  refused: number;
  cause?: string;
}

type Sending = Origin & { memberId: number | null };

interface Asked extends Name {
  refused?: boolean;
}

type Known = Record<NameKind, Set<string>> & { registering: GroupCommit<Asked[]> };

const KINDS = ['MEMBER', 'MODEL', 'SOURCE'] as const;
/** All that a personal or a workload key sends is one member's, from however many installations. */
const kindsUnder = (memberId: number | null): readonly NameKind[] =>
  memberId === null ? KINDS : KINDS_OF_OWNED;
const KINDS_OF_OWNED = KINDS.slice(1);
const NAMES_PER_STATEMENT = 2000;
/** About 300,000 emails. Past it, the process starts to remember anew. */
const REMEMBERED_BYTES = 32_000_000;
const BYTES_PER_ENTRY = 60;

/**
 * Limits the members, models and sources that a key adds in a day. It acts before the acknowledgement,
 * so that the sender is told, and it never refuses a name that its telemetry has had before.
 */
export class NameLimits {
  private readonly known = new Map<number, Known>();
  private knownBytes = 0;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly perDay: NamesPerDay,
  ) {}

  /** Whether these records need no `screen`, which is so for nearly every export. */
  knowsAll({ orgId, memberId }: Sending, records: UsageRecord[]): boolean {
    const known = this.knownTo(orgId);
    const kinds = kindsUnder(memberId);
    for (const record of records) {
      for (const kind of kinds) {
        const text = nameIn(record, kind);
        if (text !== undefined && !known[kind].has(text)) return false;
      }
    }
    return true;
  }

  async screen({ orgId, keyId, memberId }: Sending, records: UsageRecord[]): Promise<Screened> {
    const known = this.knownTo(orgId);
    const unknown = kindsUnder(memberId).flatMap((kind) =>
      [...new Set(records.map((record) => nameIn(record, kind)))].flatMap((text): Asked | [] =>
        text === undefined || known[kind].has(text) ? [] : { kind, text, keyId },
      ),
    );
    for (const some of slicesOf(unknown, NAMES_PER_STATEMENT)) await known.registering.add(some);
    for (const name of unknown) if (!name.refused) this.remember(orgId, name);

    const refused = unknown.filter((name) => name.refused);
    if (!refused[0]) return { admitted: records, refused: 0 };
    const barred = new Set(refused.map(({ kind, text }) => `${kind} ${text}`));
    const admitted = records.filter(
      (record) => !KINDS.some((kind) => barred.has(`${kind} ${nameIn(record, kind) ?? ''}`)),
    );
    // A refused export always shows, also where it held no usage.
    const count = Math.max(1, countUsage(records) - countUsage(admitted));
    return { admitted, refused: count, cause: this.causeOf(refused[0].kind) };
  }

  private causeOf(kind: NameKind): string {
    const limit = countOf(this.perDay[kind], `new ${kind.toLowerCase()}`);
    return `The key is at its limit of ${limit} a day. Check what its clients send, or raise MAX_NEW_${kind}S_PER_DAY.`;
  }

  private remember(orgId: number, { kind, text }: Name): void {
    if (this.knownBytes > REMEMBERED_BYTES) {
      this.known.clear();
      this.knownBytes = 0;
    }
    this.knownBytes += BYTES_PER_ENTRY + 2 * text.length;
    // A copy, since a piece cut from a longer text keeps all of it alive.
    this.knownTo(orgId)[kind].add(Buffer.from(text).toString());
  }

  private knownTo(orgId: number): Known {
    let known = this.known.get(orgId);
    if (!known) {
      // One for each organisation, so that a flood of names keeps no other waiting.
      const registering = new GroupCommit<Asked[]>((asked) => this.register(orgId, asked.flat()), {
        weight: NAMES_PER_STATEMENT,
        weigh: ({ length }) => length,
      });
      this.known.set(
        orgId,
        (known = { MEMBER: new Set(), MODEL: new Set(), SOURCE: new Set(), registering }),
      );
    }
    return known;
  }

  private async register(orgId: number, names: Asked[]): Promise<void> {
    const today = { orgId, day: dayFromDate(this.clock.now()), perDay: this.perDay };
    const roomless = (await registerNames(this.database, today, names)).map(
      (position) => names[position] as Asked,
    );
    if (roomless.length === 0) return;
    const isVouchedFor = await this.database.forOrg(orgId, (tenant) =>
      vouchedFor(tenant, roomless, this.clock.now()),
    );
    for (const name of roomless) name.refused = !isVouchedFor(name);
  }
}

function nameIn(record: UsageRecord, kind: NameKind): string | undefined {
  if (record.type === 'agentRun') return undefined;
  if (kind === 'MEMBER') {
    const { sender } = record;
    return sender.email ?? sender.enduserId ?? sender.accountId ?? sender.installationId;
  }
  if (record.type !== 'request') return undefined;
  return kind === 'MODEL' ? record.profile.model : record.profile.source;
}

function countUsage(records: UsageRecord[]): number {
  return records.filter(({ type }) => type !== 'sequenceRun').length;
}
