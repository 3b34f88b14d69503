import { Processor } from '@nestjs/bullmq';
import { Inject } from '@nestjs/common';
import { deliverNext, type Outbox, type OutboxSetup, waitingOutboxes } from '@tokentab/outbox';
import { JobDatabase } from '@tokentab/platform';
import { QueueProcessor, workerOptions } from '../jobs';
import { OUTBOX_SETUP } from './outbox-setup';

export const deliveryJobId = ({ orgId, destinationId }: Outbox): string => `${orgId}-${destinationId}`;

/** So that an organisation whose destinations all hang leaves slots for the others. */
const SENDING_PER_ORG = 10;

/** A job sends one destination's next message. It mostly waits, so many run at once and a slow one delays no other. */
@Processor('deliveries', workerOptions(100))
export class DeliveryProcessor extends QueueProcessor {
  private readonly sending = new Map<number, number>();

  constructor(
    private readonly database: JobDatabase,
    @Inject(OUTBOX_SETUP) private readonly setup: OutboxSetup,
  ) {
    super();
  }

  async work(id: string): Promise<number | undefined> {
    const [orgId = 0, destinationId = 0] = id.split('-').map(Number);
    const { sending } = this;
    const count = (change: number): unknown => sending.set(orgId, (sending.get(orgId) ?? 0) + change);
    if (sending.get(orgId) === SENDING_PER_ORG) return this.config.intervals.wakeMs;
    count(1);
    return deliverNext(this.database, this.setup, { orgId, destinationId }).finally(() => count(-1));
  }

  protected async waitingIds(): Promise<string[]> {
    return (await this.database.acrossOrgs((tx) => waitingOutboxes(tx))).map(deliveryJobId);
  }
}
