import { Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { Refusal, type Tenant, Vault } from '@tokentab/platform';
import { knownVendors } from '@tokentab/reports';
import {
  accountById,
  accountWarnings,
  createAccount,
  deleteAccount,
  ifBookedInClosedMonths,
  listAccounts,
  partsSeen,
  pullSoon,
  updateAccount,
  type VendorAccount,
} from '@tokentab/statements';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { Arg, IdArg, Reads } from '../graphql/fields';
import { Jobs } from '../jobs';
import { OrgType } from '../orgs/org.types';
import {
  BillPartsType,
  BillPullType,
  CreateVendorAccountInput,
  UpdateVendorAccountInput,
  VendorAccountType,
} from './account.types';
import { pullJobId } from './pull.processor';
import { vendorFrom } from './vendor';

@Resolver(() => OrgType)
export class OrgAccountResolver {
  constructor(
    private readonly vault: Vault,
    private readonly jobs: Jobs,
  ) {}

  @Reads(() => [String], 'The vendors that Tokentab knows, and those that clients or admins have named.')
  @Allow(OVERSEERS)
  vendors(@CurrentCall() call: Call): Promise<string[]> {
    return call.read(knownVendors);
  }

  @Reads(() => [VendorAccountType], 'By vendor. The default one is there once it has had a bill.', {
    rows: 20,
  })
  @Allow(OVERSEERS)
  vendorAccounts(@CurrentCall() call: Call): Promise<VendorAccountType[]> {
    return call.read(listAccounts);
  }

  @Mutation(() => VendorAccountType, {
    description: 'Adds an account. With a key, its first pull begins at once.',
  })
  @Allow(ADMINS)
  async createVendorAccount(
    @CurrentCall() call: Call,
    @Arg('input', () => CreateVendorAccountInput, 'The account.')
    { vendor, apiKey, ...rest }: CreateVendorAccountInput,
  ): Promise<VendorAccountType> {
    const changes = { ...rest, sealedKey: this.sealed(apiKey) };
    return this.saved(call, async (tenant) =>
      createAccount(tenant, await vendorFrom(call, tenant, vendor), changes),
    );
  }

  @Mutation(() => VendorAccountType, {
    description: 'Changes an account. What counts changes for all of its bills.',
  })
  @Allow(ADMINS)
  async updateVendorAccount(
    @CurrentCall() call: Call,
    @IdArg('id', 'The account.') id: number,
    @Arg('input', () => UpdateVendorAccountInput, 'The changes.')
    { apiKey, removeKey, ...rest }: UpdateVendorAccountInput,
  ): Promise<VendorAccountType> {
    if (removeKey && apiKey !== undefined)
      throw new Refusal('BAD_USER_INPUT', 'Give a key or remove it, not both.', 'apiKey');
    const changes = { ...rest, sealedKey: removeKey ? null : this.sealed(apiKey) };
    return this.saved(call, (tenant) => updateAccount(tenant, id, changes));
  }

  @Mutation(() => VendorAccountType, {
    description: "Has an account's bills pulled now, ahead of the schedule.",
  })
  @Allow(ADMINS)
  async pullVendorAccount(
    @CurrentCall() call: Call,
    @IdArg('id', 'The account.') id: number,
  ): Promise<VendorAccountType> {
    return this.pulling(await call.write((tenant) => pullSoon(tenant, id)));
  }

  @Mutation(() => VendorAccountType, {
    description:
      'Deletes an account and all of its bills. Where a closed month booked them, that is an adjustment.',
  })
  @Allow(ADMINS)
  deleteVendorAccount(
    @CurrentCall() call: Call,
    @IdArg('id', 'The account.') id: number,
  ): Promise<VendorAccountType> {
    return call.write(async (tenant) => {
      call.warn(...(await ifBookedInClosedMonths(tenant, await accountById(tenant, id))));
      return deleteAccount(tenant, id);
    });
  }

  private async saved(call: Call, save: (tenant: Tenant) => Promise<VendorAccount>): Promise<VendorAccount> {
    return this.pulling(
      await call.write(async (tenant) => {
        const account = await save(tenant);
        call.warn(...(await accountWarnings(tenant, account)));
        return account;
      }),
    );
  }

  private sealed(apiKey?: string): string | undefined {
    if (apiKey === undefined) return undefined;
    if (/^[!-~]{1,1000}$/.test(apiKey.trim())) return this.vault.seal(apiKey.trim());
    throw new Refusal(
      'BAD_USER_INPUT',
      'A key has no spaces or accents in it. Paste it as Anthropic showed it.',
      'apiKey',
    );
  }

  private pulling(account: VendorAccount): VendorAccount {
    if (account.sealedKey) this.jobs.wake('bills', pullJobId(account));
    return account;
  }
}

@Resolver(() => VendorAccountType)
@Allow(OVERSEERS)
export class AccountResolver {
  @ResolveField(() => BillPullType, { description: 'Null where it has no key.', nullable: true })
  pull(
    @Parent() { sealedKey, pulledAt, pullError, pullDueAt, pullFrom }: VendorAccount,
  ): BillPullType | null {
    return sealedKey
      ? { lastSuccessAt: pulledAt, error: pullError, nextAt: pullFrom && !pullError ? null : pullDueAt }
      : null;
  }

  @Reads(() => BillPartsType, 'What its reports have named, to choose from.')
  seen(@CurrentCall() call: Call, @Parent() { id }: VendorAccount): Promise<BillPartsType> {
    return call.read((tenant) => partsSeen(tenant, id));
  }
}
