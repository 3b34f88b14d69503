import { Mutation, Query, Resolver } from '@nestjs/graphql';
import { orgSummaries } from '@tokentab/ledger';
import { createKey, createOrg, deleteOrg, KeyRing, orgOf, recordChange, suspendOrg } from '@tokentab/orgs';
import { Clock, Database, notFound, type Tenant } from '@tokentab/platform';
import { Allow } from '../access';
import { Arg, IdArg } from '../graphql/fields';
import { readCost } from '../graphql/limits';
import { CreateOrgInput, NewOrgType } from '../orgs/org.types';
import { NewKeyType } from '../people/key.types';
import { OrgSummaryType } from './operator.types';

const OrgIdArg = (): ParameterDecorator => IdArg('orgId', 'The organisation.');

@Resolver()
@Allow(['OPERATOR'])
export class OperatorResolver {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly keyRing: KeyRing,
  ) {}

  @Query(() => [OrgSummaryType], {
    description: 'Every organisation, oldest first. Needs the operator token.',
    complexity: readCost(10_000),
  })
  orgs(): Promise<OrgSummaryType[]> {
    return orgSummaries(this.database, this.clock.now());
  }

  @Mutation(() => NewOrgType, { description: 'Needs the operator token.' })
  async createOrg(
    @Arg('input', () => CreateOrgInput, 'The organisation.') input: CreateOrgInput,
  ): Promise<NewOrgType> {
    const { org, ...keys } = await this.database.acrossOrgs((tx) => createOrg(tx, input));
    return { id: org.id, ...keys };
  }

  @Mutation(() => NewKeyType, {
    description:
      'A further admin key, for an organisation that lost its own. It shows in its audit log. Needs the operator token.',
  })
  issueAdminKey(@OrgIdArg() orgId: number): Promise<NewKeyType> {
    return this.change(orgId, 'issueAdminKey', (tenant) =>
      createKey(tenant, { name: 'From the operator', role: 'ADMIN' }),
    );
  }

  @Mutation(() => OrgSummaryType, {
    description:
      "Refuses all of an organisation's keys and sign-ins, and keeps its data. Its clients drop what they can't send. Needs the operator token.",
  })
  async suspendOrg(@OrgIdArg() orgId: number): Promise<OrgSummaryType> {
    await this.change(orgId, 'suspendOrg', (tenant) => suspendOrg(tenant, this.clock.now()));
    return this.summaryOf(orgId);
  }

  @Mutation(() => OrgSummaryType, { description: 'Ends a suspension. Needs the operator token.' })
  async resumeOrg(@OrgIdArg() orgId: number): Promise<OrgSummaryType> {
    await this.change(orgId, 'resumeOrg', (tenant) => suspendOrg(tenant, null));
    return this.summaryOf(orgId);
  }

  @Mutation(() => Boolean, {
    description: 'Deletes an organisation and all of its data, for good. Needs the operator token.',
  })
  async removeOrg(
    @OrgIdArg() orgId: number,
    @Arg('name', () => String, "The organisation's name, to confirm.") name: string,
  ): Promise<boolean> {
    await this.change(orgId, 'deleteOrg', (tenant) => deleteOrg(tenant, name));
    return true;
  }

  /** What the operator does to an organisation is in that one's own audit log. */
  private async change<Result>(
    orgId: number,
    action: string,
    work: (tenant: Tenant) => Promise<Result>,
  ): Promise<Result> {
    const outcome = await this.database.forOrg(orgId, async (tenant) => {
      await orgOf(tenant);
      const result = await work(tenant);
      await recordChange(
        tenant,
        null,
        { action, details: { resultId: (result as NewKeyType | undefined)?.id.toString() } },
        this.clock.now(),
      );
      return result;
    });
    this.keyRing.forget();
    return outcome;
  }

  private async summaryOf(orgId: number): Promise<OrgSummaryType> {
    return (await orgSummaries(this.database, this.clock.now(), orgId))[0] ?? notFound('organisation');
  }
}
