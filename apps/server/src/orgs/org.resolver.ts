import { Mutation, Query, Resolver } from '@nestjs/graphql';
import { checkAllAfresh } from '@tokentab/budgets';
import { followSetting, lockLedger } from '@tokentab/ledger';
import { updateOrg } from '@tokentab/orgs';
import { ADMINS, Allow, type Call, CurrentCall, READERS } from '../access';
import { Arg } from '../graphql/fields';
import { OrgType, UpdateOrgInput } from './org.types';

@Resolver()
export class OrgResolver {
  @Query(() => OrgType, { description: 'The organisation that the credential belongs to.' })
  @Allow(READERS)
  org(@CurrentCall() call: Call): Promise<OrgType> {
    return call.read(async ({ org }) => org);
  }

  @Mutation(() => OrgType, { description: 'A new time zone or default billing mode applies to history too.' })
  @Allow(ADMINS)
  updateOrg(
    @CurrentCall() call: Call,
    @Arg('input', () => UpdateOrgInput, 'The changes.') input: UpdateOrgInput,
  ): Promise<OrgType> {
    return call.write(async (tenant) => {
      await lockLedger(tenant);
      const { org, affectsHistory } = await updateOrg(tenant, input);
      if (affectsHistory) await followSetting(tenant, 'The time zone or the default billing mode changed.');
      if (input.fiscalYearStart ?? input.timeZone) await checkAllAfresh(tenant);
      return org;
    });
  }
}
