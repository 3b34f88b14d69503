import { ID, InputType, Mutation, ObjectType, Resolver } from '@nestjs/graphql';
import { NO_VALUE } from '@tokentab/dimensions';
import { type BillingSetting, listBillingSettings, setBilling } from '@tokentab/ledger';
import { type BillingMode, keyNames } from '@tokentab/orgs';
import { checkedName, notFound, Refusal, type Tenant } from '@tokentab/platform';
import { checkRange } from '@tokentab/reports';
import { type SeatDoubt, seatDoubts } from '@tokentab/statements';
import { accountKey } from '@tokentab/telemetry';
import { ADMINS, Allow, type Call, CurrentCall, OVERSEERS } from '../access';
import { BillingModeEnum } from '../graphql/enums';
import { Arg, describedEnum, Has, MayHave, Reads } from '../graphql/fields';
import { LocalDay, Usd } from '../graphql/scalars';
import { idFrom } from '../ids';
import { OrgType } from '../orgs/org.types';
import { vendorFrom } from './vendor';

const ACCOUNT =
  "The first eight characters of the client's `organization.id`, or `(none)` for Claude Code with nobody signed in.";

const SignEnum = describedEnum<SeatDoubt['sign']>('SeatDoubtSign', 'What points to an API key.', {
  OTHER_ACCOUNT: "It came from another Anthropic account than the seat's.",
  NOT_SIGNED_IN: 'Nobody was signed in.',
  TOKEN_KEY: 'It came under an ingest key whose default is TOKEN.',
});

@ObjectType('SeatDoubt', {
  description: "Use that counts as a seat's by the roster alone, and looks like an API key's.",
})
export class SeatDoubtType {
  @Has(() => SignEnum, 'Why it is doubted.') sign!: SeatDoubt['sign'];
  @MayHave(() => String, `The account to settle it for. ${ACCOUNT}`) account!: string | null;
  @MayHave(() => ID, 'Or else the ingest key.') keyId!: number | null;
  @Has(() => [ID], 'Whose it is. Empty under aggregate-only privacy.') memberIds!: number[];
  @MayHave(() => Usd, 'Its cost at token prices. Null under aggregate-only privacy.') cost!: bigint | null;
}

const SETTING =
  "How some use is paid, where it doesn't show that itself. It has one of a vendor, a key and an account.";

@ObjectType('BillingSetting', { description: SETTING })
@InputType('SetBillingInput', { description: SETTING })
export class BillingSettingType {
  @MayHave(
    () => String,
    "A vendor's default. It comes after the roster and a key's default, and before the organisation's.",
  )
  vendor?: string;
  @MayHave(() => ID, 'An ingest key. It comes before the roster.') keyId?: string;
  @MayHave(() => String, `An account. It comes before the roster and a key. ${ACCOUNT}`) account?: string;
  @Has(() => BillingModeEnum, 'TOKEN or SUBSCRIPTION. UNKNOWN takes the setting away.') mode!: BillingMode;
}

const FIELD_OF = { VENDOR: 'vendor', KEY: 'keyId', ACCOUNT: 'account' } as const;
const shown = ({ scope, subject, mode }: BillingSetting): BillingSettingType => ({
  [FIELD_OF[scope]]: subject,
  mode,
});

async function settingFrom(
  call: Call,
  tenant: Tenant,
  { vendor, keyId, account, mode }: BillingSettingType,
): Promise<BillingSetting> {
  if ([vendor, keyId, account].filter((given) => given !== undefined).length !== 1)
    throw new Refusal('BAD_USER_INPUT', 'Give one of vendor, keyId and account.');
  if (vendor !== undefined) return { scope: 'VENDOR', subject: await vendorFrom(call, tenant, vendor), mode };
  if (keyId !== undefined) {
    if (!(await keyNames(tenant)).has(idFrom(keyId))) notFound('key that sends telemetry');
    return { scope: 'KEY', subject: String(idFrom(keyId)), mode };
  }
  const subject = accountKey(checkedName(account ?? '', 'account'));
  if (
    subject !== NO_VALUE &&
    !(await tenant.tx.profile.findFirst({ where: { orgId: tenant.orgId, account: subject } }))
  )
    call.warn({
      code: 'UNKNOWN_NAME',
      field: 'account',
      message: `No telemetry has come from the account ${subject}.`,
    });
  return { scope: 'ACCOUNT', subject, mode };
}

@Resolver(() => OrgType)
export class BillingResolver {
  @Reads(() => [BillingSettingType], "Vendors' defaults, and the doubts that were settled.", { rows: 100 })
  @Allow(OVERSEERS)
  async billingSettings(@CurrentCall() call: Call): Promise<BillingSettingType[]> {
    return (await call.read(listBillingSettings)).map(shown);
  }

  @Reads(() => [SeatDoubtType], 'The costliest first. `setBilling` settles one.', { rows: 100 })
  @Allow(OVERSEERS)
  seatDoubts(
    @CurrentCall() call: Call,
    @Arg('from', () => LocalDay, 'The first day.') from: string,
    @Arg('to', () => LocalDay, 'The last day.') to: string,
  ): Promise<SeatDoubtType[]> {
    checkRange({ from, to });
    return call.read((reader) => seatDoubts(reader, { from, to }));
  }

  @Mutation(() => BillingSettingType, {
    description: 'Says how some use is paid, for all of history, which is restated.',
  })
  @Allow(ADMINS)
  setBilling(
    @CurrentCall() call: Call,
    @Arg('input', () => BillingSettingType, 'The setting.') input: BillingSettingType,
  ): Promise<BillingSettingType> {
    return call.write(async (tenant) => {
      const setting = await settingFrom(call, tenant, input);
      await setBilling(tenant, setting);
      return shown(setting);
    });
  }
}
