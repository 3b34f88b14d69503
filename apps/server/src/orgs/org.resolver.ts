import { Mutation, Query, Resolver } from '@nestjs/graphql';
import { lockLedger, requestRestatement } from '@tokentab/ledger';
import { createOrg, updateOrg } from '@tokentab/orgs';
import { Database } from '@tokentab/platform';
import { ADMINS, Allow, type Call, CurrentCall, READERS } from '../access';
import { Arg } from '../graphql/fields';
import { CreateOrgInput, NewOrgType, OrgType, UpdateOrgInput } from './org.types';

@Resolver()
export class OrgResolver {
  constructor(private readonly database: Database) {}

  @Query(() => OrgType, { description: 'The organisation that the credential belongs to.' })
  @Allow(READERS)
  org(@CurrentCall() call: Call): Promise<OrgType> {
    return call.read(async ({ org }) => org);
  }

  @Mutation(() => NewOrgType, { description: 'Needs the operator token.' })
  @Allow(['OPERATOR'])
  async createOrg(
    @Arg('input', () => CreateOrgInput, 'The organisation.') input: CreateOrgInput,
  ): Promise<NewOrgType> {
    const { org, ...keys } = await this.database.acrossOrgs((tx) => createOrg(tx, input));
    return { id: org.id, ...keys };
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
      if (affectsHistory)
        await requestRestatement(tenant, 'The time zone or the default billing mode changed.');
      return org;
    });
  }
}
