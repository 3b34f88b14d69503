import { arrayOf, type Day, type Transaction } from '@tokentab/platform';

const MONTHS_AHEAD = 2;

export async function providePartitions(tx: Transaction, utcDays: Day[]): Promise<void> {
  await tx.$executeRaw`SELECT provide_request_partitions(${arrayOf('date', utcDays)})`;
}

/** So that no live write waits for a new month's table. A write makes the table of any other month itself. */
export async function providePartitionsAhead(tx: Transaction, now: Date): Promise<void> {
  await tx.$executeRaw`
    SELECT provide_request_partitions(array_agg((${now}::timestamptz + months * interval '1 month')::date))
    FROM generate_series(0, ${MONTHS_AHEAD}::int) months`;
}
