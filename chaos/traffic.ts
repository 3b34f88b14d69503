import { setTimeout as sleep } from 'node:timers/promises';
import { type Channel, logs, OrgClient, spending, zoneAtNoon } from '@tokentab/testing';
import type { Cluster } from './cluster';
import type { Exporter } from './exporter';

export const CENTS_PER_REQUEST = 1;
const EXPORT = { everyMs: 20, requests: 5 };
const UPLOAD = { everyMs: 3000, requests: 300 };
const RESTATE_EVERY_MS = 10_000;
const MEMBERS = 40;
/** The traffic passes a budget about every five seconds. */
const CENTS_BETWEEN_BUDGETS = 1500;
const BUDGETS = 80;

/** One organisation's numbered requests, with uploads and restatements beside them, and budgets for them to pass. */
export class Traffic {
  /** A request's number travels as its duration, which the ledger keeps. */
  readonly acknowledged = new Set<number>();
  sent = 0;
  /** Live exports that the client gave up on. Nothing was promised about those. */
  givenUp = 0;
  private readonly underWay = new Set<Promise<unknown>>();
  private timers: NodeJS.Timeout[] = [];

  private constructor(
    readonly org: OrgClient,
    readonly channel: Channel,
    readonly budgets: { name: string; cents: number }[],
    private readonly exporter: Exporter,
  ) {}

  static async prepare({ operator, slack }: Cluster, exporter: Exporter): Promise<Traffic> {
    const org = await OrgClient.create(operator, { timeZone: zoneAtNoon() });
    const channel = slack.channel();
    const { id } = await org.mutate('createSlackDestination', { name: 'alerts', webhookUrl: channel.url });
    const budgets = Array.from({ length: BUDGETS }, (_, index) => ({
      name: `Step ${String(index + 1).padStart(3, '0')}`,
      cents: (index + 1) * CENTS_BETWEEN_BUDGETS,
    }));
    for (const { name, cents } of budgets) {
      const limit = String(cents / 100);
      await org.mutate('createBudget', {
        name,
        limit,
        measure: 'TOTAL_COST',
        thresholdPercents: [100],
        destinationIds: [id],
      });
    }
    return new Traffic(org, channel, budgets, exporter);
  }

  start(): void {
    const every = (intervalMs: number, action: () => Promise<unknown>): NodeJS.Timeout =>
      setInterval(() => {
        const underWay = action().finally(() => this.underWay.delete(underWay));
        this.underWay.add(underWay);
      }, intervalMs);
    let restatements = 0;
    this.timers = [
      every(EXPORT.everyMs, async () => (await this.send('/v1/logs', EXPORT.requests)) ?? this.givenUp++),
      every(UPLOAD.everyMs, () => this.send('/v1/uploads', UPLOAD.requests)),
      every(RESTATE_EVERY_MS, () => {
        const defaultBillingMode = restatements++ % 2 ? 'SUBSCRIPTION' : 'TOKEN';
        // The API may be what is down.
        return this.org.mutate('updateOrg', { defaultBillingMode }).catch(() => undefined);
      }),
    ];
  }

  async stop(): Promise<void> {
    for (const timer of this.timers) clearInterval(timer);
    await Promise.all(this.underWay);
  }

  /** Sends requests until one is acknowledged, and returns its number. */
  async sendOne(): Promise<number> {
    for (;;) {
      const number = await this.send('/v1/logs', 1);
      if (number) return number;
      await sleep(100);
    }
  }

  /** The last of their numbers, where they were acknowledged. */
  private async send(path: string, count: number): Promise<number | undefined> {
    const numbers = Array.from({ length: count }, () => ++this.sent);
    const requests = numbers.map((number) => {
      const member = `dev-${String(number % MEMBERS).padStart(2, '0')}`;
      const attributes = { duration_ms: number, 'user.email': `${member}@example.com`, 'session.id': member };
      return spending(CENTS_PER_REQUEST / 100, attributes, Date.now());
    });
    if (!(await this.exporter.send(this.org.ingest.key, path, logs(requests)))) return undefined;
    for (const number of numbers) this.acknowledged.add(number);
    return numbers.at(-1);
  }
}
