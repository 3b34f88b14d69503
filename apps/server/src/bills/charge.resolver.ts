import { Mutation, Resolver } from '@nestjs/graphql';
import { type Label, labelNames, memberLabels } from '@tokentab/orgs';
import { Refusal, type Tenant } from '@tokentab/platform';
import {
  addCharge,
  ALL_MONTHS,
  changeCharge,
  type Charge,
  checkedMonth,
  listCharges,
} from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { Arg, IdArg, OptionalArg, Reads } from '../graphql/fields';
import { optionalIdFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { AddChargeInput, ChargeType, UpdateChargeInput } from './charge.types';
import { vendorFrom } from './vendor';

const monthIfAny = (text?: string): string | undefined =>
  text === undefined ? undefined : checkedMonth(text);

async function shown(tenant: Tenant, charges: Charge[]): Promise<ChargeType[]> {
  const members = await memberLabels(
    tenant,
    charges.flatMap(({ memberId }) => memberId ?? []),
  );
  const labels = new Map([
    ...(await labelNames(tenant, 'TEAM')),
    ...(await labelNames(tenant, 'COST_CENTER')),
  ]);
  const labelOf = (id: number | null): Label | null => (id ? { id, name: labels.get(id) as string } : null);
  return charges.map(
    ({ id, name, vendor, amountNanos, firstMonth, lastMonth, memberId, teamId, costCenterId }) => ({
      id,
      name,
      vendor,
      amount: amountNanos,
      month: firstMonth,
      lastMonth: lastMonth === ALL_MONTHS.last ? null : lastMonth,
      member: memberId ? { id: memberId, label: members.get(memberId) as string } : null,
      team: labelOf(teamId),
      costCenter: labelOf(costCenterId),
    }),
  );
}

const changed = (call: Call, change: (tenant: Tenant) => Promise<Charge>): Promise<ChargeType> =>
  call.write(async (tenant) => (await shown(tenant, [await change(tenant)]))[0] as ChargeType);

@Resolver(() => OrgType)
export class ChargeResolver {
  @Reads(() => [ChargeType], 'The typed charges, oldest first.', { rows: 500 })
  @Allow(OVERSEERS)
  charges(
    @CurrentCall() call: Call,
    @OptionalArg('month', () => String, 'Only those that fall in this month, as YYYY-MM.') month?: string,
  ): Promise<ChargeType[]> {
    return call.read(async (tenant) => shown(tenant, await listCharges(tenant, monthIfAny(month))));
  }

  @Mutation(() => ChargeType, {
    description: "Adds a charge to the statement's cash. In a closed month it is an adjustment.",
  })
  @Allow(ADMINS)
  addCharge(
    @CurrentCall() call: Call,
    @Arg('input', () => AddChargeInput, 'The charge.') input: AddChargeInput,
  ): Promise<ChargeType> {
    const firstMonth = checkedMonth(input.month);
    if (!input.monthly && (input.lastMonth ?? firstMonth) !== firstMonth)
      throw new Refusal('BAD_USER_INPUT', 'Only a monthly charge has a last month.', 'lastMonth');
    return changed(call, async (tenant) => {
      const { charge, warnings } = await addCharge(tenant, {
        name: input.name,
        vendor: await vendorFrom(call, tenant, input.vendor),
        amountNanos: input.amount,
        firstMonth,
        lastMonth: input.monthly ? (monthIfAny(input.lastMonth) ?? ALL_MONTHS.last) : firstMonth,
        memberId: optionalIdFrom(input.memberId) ?? null,
        teamId: optionalIdFrom(input.teamId) ?? null,
        costCenterId: optionalIdFrom(input.costCenterId) ?? null,
      });
      call.warn(...warnings);
      return charge;
    });
  }

  @Mutation(() => ChargeType, { description: 'Renames a charge, or moves its end.' })
  @Allow(ADMINS)
  updateCharge(
    @CurrentCall() call: Call,
    @IdArg('id', 'The charge.') id: number,
    @Arg('input', () => UpdateChargeInput, 'The changes.') { name, lastMonth }: UpdateChargeInput,
  ): Promise<ChargeType> {
    return changed(call, (tenant) => changeCharge(tenant, id, { name, lastMonth: monthIfAny(lastMonth) }));
  }

  @Mutation(() => ChargeType, {
    description: 'Takes a charge out of all its months. In a closed one that is an adjustment.',
  })
  @Allow(ADMINS)
  removeCharge(@CurrentCall() call: Call, @IdArg('id', 'The charge.') id: number): Promise<ChargeType> {
    return changed(call, (tenant) => changeCharge(tenant, id, { removed: true }));
  }
}
