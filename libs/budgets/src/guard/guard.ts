import { arrayOf, type Clock, type Database, dayFromDate, type Log } from '@tokentab/platform';
import { LRUCache } from 'lru-cache';
import { Askers } from './askers';
import { Board, type Hit, type Question } from './board';
import { wordVerdict } from './wording';

/** Undefined lets the work go on in silence. */
export type Answer = { action: 'WARN' | 'STOP'; text: string } | undefined;

/** An organisation whose hooks have asked lately. */
interface Watched {
  board?: Board;
  loading?: Promise<Board>;
  /** Of what the board was loaded from. */
  stamp?: string;
  loadedMs: number;
  askers: Askers;
  wasAsked: boolean;
  /** What had to be looked up: whether a session is another's, and whether a warning was shown. */
  known: LRUCache<string, boolean>;
}

export interface GuardWaits {
  /** How often it looks for new verdicts, and writes down who asked. */
  verdictPollMs: number;
  askersMs: number;
}

export const GUARD_WAITS: GuardWaits = { verdictPollMs: 1000, askersMs: 60_000 };

/** Names change under a board too, as in an erasure. */
const RELOAD_MS = 60_000;

/** Answers hooks from memory. While Postgres is down, it goes by what it last knew. */
export class Guard {
  private readonly orgs = new Map<number, Watched>();
  private timer?: NodeJS.Timeout;
  private askersStoredMs = performance.now();
  private isClosed = false;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly setup: { waits: GuardWaits; publicUrl(): string },
  ) {}

  /** It waits only for an organisation's first question, a first warning, and a stopped member's new session. */
  answer(orgId: number, question: Question, isPrompt: boolean): Answer | Promise<Answer> {
    const watched = this.watch(orgId);
    watched.wasAsked = true;
    watched.askers.note(question);
    const from = (board: Board): Answer | Promise<Answer> => {
      // A background agent's hook would use up the one warning, unseen.
      const hits = board
        .hitsFor(question, this.clock.now().getTime())
        .filter(({ verdict }) => isPrompt || verdict.action === 'STOP');
      return this.firstOf(hits, { orgId, watched, board, question });
    };
    return watched.board ? from(watched.board) : this.load(orgId, watched).then(from);
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
  }

  private firstOf(
    hits: Hit[],
    asked: { orgId: number; watched: Watched; board: Board; question: Question },
  ): Answer | Promise<Answer> {
    const { orgId, watched, board, question } = asked;
    for (const [index, hit] of hits.entries()) {
      const { verdict, memberId, isAssumed } = hit;
      const answer = (): Answer => ({
        action: verdict.action,
        text: wordVerdict(verdict, board.namesBudgets, this.setup.publicUrl()),
      });
      const isWarning = verdict.action === 'WARN';
      if (!isWarning && !(isAssumed && question.session)) return answer();
      const key = `${verdict.mark} ${memberId} ${isWarning ? '' : question.session}`;
      const applies = watched.known.get(key);
      if (applies) return answer();
      if (applies === false) continue;
      const lookUp = isWarning
        ? this.isFirstWarning(orgId, hit)
        : this.mayBeTheirs(orgId, hit, board, question.session as string);
      return lookUp.then((holds) => {
        watched.known.set(key, holds && !isWarning);
        return holds ? answer() : this.firstOf(hits.slice(index + 1), asked);
      });
    }
    return undefined;
  }

  private async isFirstWarning(orgId: number, { verdict, memberId }: Hit): Promise<boolean> {
    const data = { orgId, memberId, mark: verdict.mark, endsAt: new Date(verdict.budget?.endsAtMs ?? 0) };
    return (
      (
        await this.database.forOrg(orgId, ({ tx }) =>
          tx.guardWarning.createMany({ data, skipDuplicates: true }),
        )
      ).count > 0
    );
  }

  /** A verdict lists only its members' latest sessions. Telemetry may know this one as someone else's, or as paid otherwise. */
  private async mayBeTheirs(
    orgId: number,
    { verdict, memberId }: Hit,
    { merges }: Board,
    session: string,
  ): Promise<boolean> {
    const uses = await this.database.forOrg(
      orgId,
      ({ tx }) => tx.$queryRaw<{ memberId: number; billingMode: string }[]>`
        SELECT DISTINCT member_id AS "memberId", billing_mode::text AS "billingMode" FROM session_days
        WHERE session_id = (SELECT id FROM sessions WHERE org_id = ${orgId} AND external_id = ${session})`,
    );
    return uses.every(
      (use) =>
        merges.personOf(use.memberId) === memberId &&
        (verdict.billingMode ?? use.billingMode) === use.billingMode,
    );
  }

  private watch(orgId: number): Watched {
    let watched = this.orgs.get(orgId);
    if (watched) return watched;
    watched = {
      loadedMs: 0,
      askers: new Askers(),
      wasAsked: true,
      known: new LRUCache({ maxSize: 20_000, sizeCalculation: () => 1 }),
    };
    this.orgs.set(orgId, watched);
    this.timer ??= this.pollLater();
    return watched;
  }

  private load(orgId: number, watched: Watched): Promise<Board> {
    return (watched.loading ??= this.database
      .forOrg(orgId, (tenant) => Board.load(tenant))
      .then((board) => {
        watched.known.clear();
        watched.loadedMs = performance.now();
        return (watched.board = board);
      })
      .finally(() => (watched.loading = undefined)));
  }

  private pollLater(): NodeJS.Timeout {
    const poll = async (): Promise<void> => {
      await this.poll().catch((error: unknown) => this.log.debug({ error }, 'Verdicts could not be renewed'));
      this.timer = this.isClosed || this.orgs.size === 0 ? undefined : this.pollLater();
    };
    return setTimeout(() => void poll(), this.setup.waits.verdictPollMs).unref();
  }

  private async poll(): Promise<void> {
    const stamps = await this.database.acrossOrgs(
      (tx) => tx.$queryRaw<{ id: number; stamp: string; hasVerdicts: boolean }[]>`
        SELECT o.id, concat(g.version, o.privacy_mode) AS stamp, coalesce(g.verdicts <> '[]', false) AS "hasVerdicts"
        FROM orgs o LEFT JOIN guards g ON g.org_id = o.id
        WHERE o.id = ANY(${arrayOf('int', [...this.orgs.keys()])}) AND o.deleted_at IS NULL`,
    );
    for (const { id, stamp, hasVerdicts } of stamps) {
      const watched = this.orgs.get(id) as Watched;
      if (stamp === watched.stamp && !(hasVerdicts && performance.now() > watched.loadedMs + RELOAD_MS))
        continue;
      // One that is under way may have begun before the change.
      await watched.loading;
      await this.load(id, watched);
      watched.stamp = stamp;
    }
    if (performance.now() > this.askersStoredMs + this.setup.waits.askersMs)
      await this.storeAskers(new Set(stamps.map(({ id }) => id)));
  }

  /** Also forgets the organisations that have gone quiet, unless they have verdicts to keep through an outage. */
  private async storeAskers(existing: Set<number>): Promise<void> {
    this.askersStoredMs = performance.now();
    for (const [orgId, watched] of [...this.orgs]) {
      if (!watched.wasAsked && (watched.board?.isEmpty !== false || !existing.has(orgId)))
        this.orgs.delete(orgId);
      watched.wasAsked = false;
      if (existing.has(orgId))
        await watched.askers.store(this.database, orgId, dayFromDate(this.clock.now()));
    }
  }
}
