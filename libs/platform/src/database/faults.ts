import { summarise } from '../errors';

/** Connection, a standby or an idle transaction, rollback, resources, operator intervention, system error. */
const PASSING_STATES = /^(08|25006|25P03|40|53|57|58)/;
const QUERY_CANCELED = '57014';
const OUT_OF_RANGE = '22003';
/** Prisma's own: can't reach, timed out, connection closed, pool exhausted, transaction lost or in conflict. */
const PASSING_PRISMA_CODES = /^P(100[128]|1017|202[48]|203[47])$/;
const LOST_CONNECTION =
  /ECONN|EPIPE|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|E(HOST|NET)UNREACH|connection (terminated|error)|timeout|reach database|closed the connection/i;

interface Coded {
  code?: unknown;
  originalCode?: unknown;
  cause?: Coded;
  meta?: { driverAdapterError?: Coded };
}

/** Whether the database was away or busy, so that the same statement may well succeed later. */
export function isPassingFault(error: unknown): boolean {
  const { code } = (error ?? {}) as Coded;
  const state = prismaStateOf(error);
  if (typeof state === 'string') return PASSING_STATES.test(state);
  return (
    PASSING_STATES.test(String(code)) ||
    PASSING_PRISMA_CODES.test(String(code)) ||
    LOST_CONNECTION.test(summarise(error))
  );
}

/** Whether a statement of a transaction ran into the limit on its time. */
export function isOverTimeLimit(error: unknown): boolean {
  return prismaStateOf(error) === QUERY_CANCELED;
}

/** Whether a number outgrew its type. Arguments are checked before they reach Postgres, which leaves sums. */
export function isOverflow(error: unknown): boolean {
  return prismaStateOf(error) === OUT_OF_RANGE;
}

/** Whether Postgres refused a statement of a transaction, after which it refuses all the others. */
export function endsTransaction(error: unknown): boolean {
  return prismaStateOf(error) !== undefined;
}

function prismaStateOf(error: unknown): unknown {
  const { cause, meta } = (error ?? {}) as Coded;
  return meta?.driverAdapterError?.cause?.originalCode ?? cause?.originalCode;
}
