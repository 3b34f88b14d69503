import { lockLedger, noteChange } from '@tokentab/ledger';
import { labelById, memberById } from '@tokentab/orgs';
import {
  checkedName,
  countOf,
  notFound,
  Refusal,
  type Rows,
  type Tenant,
  type Warning,
} from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { daysFromTo, type Month } from '../months';

/** An amount that an admin typed, for each month from its first to its last. */
export type Charge = Rows.Charge;
export type NewCharge = Omit<Charge, 'id' | 'orgId' | 'removed'>;

const MAX_CHARGES = 5000;
const MAX_NANOS = 10_000_000_000n * NANOS_PER_CENT;

function check(holds: boolean, field: string, otherwise: string): void {
  if (!holds) throw new Refusal('BAD_USER_INPUT', otherwise, field);
}

/** Those that fall in a month, or all. */
export function listCharges({ orgId, tx }: Tenant, month?: Month): Promise<Charge[]> {
  return tx.charge.findMany({
    where: { orgId, removed: false, firstMonth: { lte: month }, lastMonth: { gte: month } },
    orderBy: { id: 'asc' },
  });
}

/** With those that were removed, which a closed statement may still hold. */
export async function chargesById({ orgId, tx }: Tenant): Promise<Map<number, Charge>> {
  return new Map((await tx.charge.findMany({ where: { orgId } })).map((charge) => [charge.id, charge]));
}

export async function addCharge(
  tenant: Tenant,
  given: NewCharge,
): Promise<{ charge: Charge; warnings: Warning[] }> {
  const { orgId, tx } = tenant;
  const data = { ...given, orgId, name: checkedName(given.name) };
  const { amountNanos: nanos, firstMonth, lastMonth, memberId, teamId, costCenterId } = data;
  check(
    nanos !== 0n && nanos % NANOS_PER_CENT === 0n,
    'amount',
    'The amount must be in whole cents, and not 0. A credit is negative.',
  );
  check(
    nanos < MAX_NANOS && nanos > -MAX_NANOS,
    'amount',
    'The amount must be less than 100 million dollars.',
  );
  check(
    firstMonth <= lastMonth,
    'lastMonth',
    `The last month (${lastMonth}) is before the first (${firstMonth}).`,
  );
  check(
    !memberId || !(teamId ?? costCenterId),
    'memberId',
    "A person's charge goes to their own team and cost centre, so give neither.",
  );
  if (memberId) await memberById(tenant, memberId);
  if (teamId) await labelById(tenant, 'TEAM', teamId);
  if (costCenterId) await labelById(tenant, 'COST_CENTER', costCenterId);
  await lockLedger(tenant);
  if ((await tx.charge.count({ where: { orgId, removed: false } })) >= MAX_CHARGES)
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `An organisation can have ${countOf(MAX_CHARGES, 'charge')} at most.`,
    );

  const overlapping = { firstMonth: { lte: lastMonth }, lastMonth: { gte: firstMonth }, removed: false };
  const isRepeat = (await tx.charge.count({ where: { ...data, ...overlapping } })) > 0;
  const charge = await tx.charge.create({ data });
  await noteChange(tenant, 'CHARGE', [daysFromTo(firstMonth, lastMonth)]);
  const message =
    'A charge just like this one already stands, and both now count. Remove one if it was typed twice.';
  return { charge, warnings: isRepeat ? [{ code: 'SIDE_EFFECT', message }] : [] };
}

export async function changeCharge(
  tenant: Tenant,
  id: number,
  { name, lastMonth, removed }: Partial<Pick<Charge, 'name' | 'lastMonth' | 'removed'>>,
): Promise<Charge> {
  const { orgId, tx } = tenant;
  await lockLedger(tenant);
  const old = (await tx.charge.findFirst({ where: { orgId, id } })) ?? notFound('charge');
  // A removed one can still be renamed, since a closed statement shows its name.
  if (old.removed && (lastMonth ?? removed)) notFound('charge');
  check(
    !lastMonth || old.firstMonth <= lastMonth,
    'lastMonth',
    `The last month (${lastMonth}) is before the first (${old.firstMonth}).`,
  );
  if (lastMonth ?? removed)
    await noteChange(
      tenant,
      'CHARGE',
      [old.lastMonth, lastMonth ?? old.lastMonth].map((last) => daysFromTo(old.firstMonth, last)),
    );
  return tx.charge.update({
    where: { id },
    data: { name: name === undefined ? undefined : checkedName(name), lastMonth, removed },
  });
}
