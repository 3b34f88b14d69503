import {
  type Channel,
  type Fault,
  type Json,
  type OrgClient,
  spending,
  type StandInSlack,
} from '@tokentab/testing';
import { Jobs } from '@tokentab/server';
import { NOW, slack, type TestService, untilJobsHave, useService } from '@tokentab/testing/service';
import { afterAll, beforeAll, vi } from 'vitest';

export const NARRATION = { query_source: 'agent_summary' };
export const SEAT = { 'anthropic.plan': 'max' };
export const CASH = { 'anthropic.provider': 'vertex' };
export const now = (dollars: number, attributes = {}): object => spending(dollars, attributes, NOW);

/** An answer of Slack's after which a message waits until the test ends the wait. */
export const OUTAGE = { status: 500, headers: { 'retry-after': '3000' } };

/** For concurrent tests, in which `expect.poll` fails once another test has ended. */
export const eventually = (check: () => unknown): Promise<unknown> =>
  vi.waitFor(check, { timeout: 20_000, interval: 40 });

export interface Watched {
  org: OrgClient;
  channel: Channel;
  destinationIds: string[];
  budget(input?: object): Promise<string>;
  rule(kind: string, settings?: object, input?: object): Promise<string>;
  /** Runs a mutation that takes an id and an input. */
  update(what: string, id: string, input: object, selection?: string): Promise<Json>;
  /** The text of every message, once all that was sent has been checked and delivered. */
  texts(): Promise<string[]>;
  /** Ends the wait after an `OUTAGE`, and then gives `texts`. */
  recovered(): Promise<string[]>;
}

const UNFINISHED = `
  SELECT (due_at <= $2 OR rests_until > clock_timestamp()) AS "isWaiting" FROM alert_rules
  WHERE org_id = $1 AND NOT paused AND (checked_change_id IS NULL OR gathering OR due_at <= $2
    OR kind::text !~ 'QUOTA|STOPPED|DIGEST' AND (
      SELECT checked_change_id < id AND (run_after_id <= checked_change_id AND run_nanos < quiet_below_nanos) IS NOT TRUE
      FROM ledger_changes WHERE org_id = $1 ORDER BY id DESC LIMIT 1))
  UNION ALL SELECT false FROM deliveries WHERE org_id = $1 AND state = 'PENDING'`;

const END_RESTS =
  'UPDATE alert_rules SET rests_until = NULL WHERE org_id = $1 AND rests_until > clock_timestamp()';

/** A service and a stand-in Slack, and a way to make an organisation with a channel in it. */
export function useAlerting(service = useService()): {
  service: TestService;
  slack: StandInSlack;
  watched(settings?: object, ...faults: Fault[]): Promise<Watched>;
} {
  async function watched(settings?: object, ...faults: Fault[]): Promise<Watched> {
    const org = await service.org(settings);
    const channel = slack.channel(...faults);
    const destinationIds = [
      (await org.mutate('createSlackDestination', { name: 'alerts', webhookUrl: channel.url })).id,
    ];
    const wake = (): void => service.server.app.get(Jobs).wake('alerts', org.id);
    const subject: Watched = {
      org,
      channel,
      destinationIds,
      budget: async (input) =>
        (
          await org.mutate('createBudget', {
            name: 'Agents',
            measure: 'TOTAL_COST',
            limit: '100',
            destinationIds,
            ...input,
          })
        ).id,
      rule: async (kind, settings, input) =>
        (await org.mutate('createAlertRule', { kind, settings, destinationIds, ...input })).id,
      update: async (what, id, input, selection = 'id') => {
        const query = `mutation ($input: Update${what}Input!) { it: update${what}(id: ${id}, input: $input) { ${selection} } }`;
        return (await org.data(query, { input })).it;
      },
      async texts() {
        await org.settled();
        const hurry = async (): Promise<void> => {
          await service.sql(END_RESTS, [org.id]);
          wake();
        };
        const isFinished = async (): Promise<boolean> => {
          const unfinished = await service.sql(UNFINISHED, [org.id, service.now], 'unfinished');
          // The clock may have moved, which wakes nothing. And all was sent, so a rule has nothing to wait for.
          if (unfinished.some(({ isWaiting }) => isWaiting)) await hurry();
          return unfinished.length === 0;
        };
        await untilJobsHave(org.id, isFinished, hurry);
        return channel.messages.map(({ text }) => text);
      },
      async recovered() {
        await service.sql('UPDATE destinations SET not_before = NULL WHERE org_id = $1', [org.id]);
        wake();
        return subject.texts();
      },
    };
    return subject;
  }
  return { service, slack, watched };
}

/** The same with a second worker racing on the same clock, and a 429 before each channel's first message. */
export function useRacingAlerts(): {
  service: TestService;
  watched(settings?: object): Promise<Watched>;
  /** No worker runs during the change. After it, and until the test ends, only one that has just started does. */
  whileDown(change: () => unknown): Promise<void>;
} {
  const { service, watched } = useAlerting();
  let second: TestService;
  beforeAll(async () => void (second = await service.sibling({ ROLES: 'worker' }).start()));
  afterAll(() => second.stop());
  return {
    service,
    watched: (settings) => watched(settings, { status: 429 }),
    async whileDown(change) {
      await Promise.all([second.stop(), service.stopWorking()]);
      await change();
      await second.start();
      await second.sweep('alerts');
    },
  };
}
