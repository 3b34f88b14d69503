import { Processor } from '@nestjs/bullmq';
import { Inject } from '@nestjs/common';
import { checkAlerts, judge, orgsWithUncheckedRules } from '@tokentab/budgets';
import { waitingOutboxes } from '@tokentab/outbox';
import { Clock, JobDatabase, type Log, type OrgGroup } from '@tokentab/platform';
import { LOG } from '../core/config';
import { QueueProcessor, workerOptions } from '../jobs';
import { deliveryJobId } from './delivery.processor';

/** While the ledger's turns are paced, a forecast or a share is checked after about one in this many. */
const CROWDED_REST = 10;

/** Checks organisations' budgets and rules. */
@Processor('alerts', workerOptions(2))
export class CheckProcessor extends QueueProcessor {
  constructor(
    private readonly database: JobDatabase,
    private readonly clock: Clock,
    @Inject(LOG) private readonly log: Log,
  ) {
    super();
  }

  async work(id: string): Promise<number | undefined> {
    const { database, clock, log } = this;
    const orgId = Number(id);
    const { intervals } = this.config;
    const crowdedMs = CROWDED_REST * (this.jobs.paceMs('ledger') - intervals.wakeMs);
    // Verdicts first, since money is being spent meanwhile. A fault there must not hold up the alerts.
    const restMs = await judge({ database, clock }, orgId).catch(
      (error: unknown) => void log.error({ error, orgId }, 'Verdicts could not be worked out'),
    );
    const againInMs = await checkAlerts({ database, clock, log }, orgId, { ...intervals, crowdedMs });
    for (const outbox of await database.forOrg(orgId, ({ tx }) => waitingOutboxes(tx, orgId)))
      this.jobs.wake('deliveries', deliveryJobId(outbox));
    return restMs === undefined ? againInMs : Math.min(restMs, againInMs ?? restMs);
  }

  protected waitingIds(group?: OrgGroup): Promise<number[]> {
    return this.database.acrossOrgs((tx) => orgsWithUncheckedRules(tx, this.clock.now(), group));
  }
}
