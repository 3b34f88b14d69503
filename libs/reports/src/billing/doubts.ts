import { NO_VALUE } from '@tokentab/dimensions';
import { loadBillingModes } from '@tokentab/ledger';
import { keyBillingDefaults, loadRoster, type Reader, rosteredMode } from '@tokentab/orgs';
import { addDays, type DayRange, jsonRows, sql } from '@tokentab/platform';
import { ANTHROPIC } from '@tokentab/pricing';
import { billingEvidenceOf, type Profile } from '@tokentab/telemetry';
import type { Key } from '../axes';
import type { SpendFilter } from '../filter';
import type { Spend } from '../spend';
import { spendBy } from '../spend-by';
import { sumBy } from '../sums';

/** Use that counts as a seat's because the roster says so, though something in it points to an API key. */
export interface Doubt {
  memberId: number;
  keyId: number;
  account: string | null;
  sign: 'OTHER_ACCOUNT' | 'NOT_SIGNED_IN' | 'TOKEN_KEY';
  costNanos: bigint;
}

type Asked = DayRange & { memberIds?: number[] };

const AXES = ['MEMBER', 'KEY', 'ACCOUNT', 'PLAN', 'SEAT_TYPE'] as const;
/** How long before the days a request still shows which account a member's seat is in. */
const MEMORY_DAYS = 31;

const onSeats = (asked: Asked): SpendFilter => ({
  ...asked,
  vendors: [ANTHROPIC],
  billingModes: ['SUBSCRIPTION'],
});

const showsSeat = (plan?: Key, seatType?: Key): boolean =>
  billingEvidenceOf({ plan, seatType } as Profile)?.mode === 'SUBSCRIPTION';

/** Telemetry can't prove any of it, so it stays subscription value until an admin settles it. The reader sees everyone. */
export async function doubtedSeats(reader: Reader, asked: Asked): Promise<Doubt[]> {
  const seen = await jsonRows<{ account: string | null; plan: string | null; seatType: string | null }>(
    reader.tx,
    sql`
      SELECT DISTINCT account, plan, seat_type AS "seatType" FROM profiles
      WHERE org_id = ${reader.orgId} AND vendor = ${ANTHROPIC}`,
  );
  const withSeats = seen.filter(
    ({ account, plan, seatType }) => account !== NO_VALUE && showsSeat(plan, seatType),
  );
  const seatAccounts = new Set(withSeats.map(({ account }) => account));
  const knowsTeamAccount = withSeats.some(({ account, plan }) => account && plan === 'team');
  const [keyDefaults, settled] = [await keyBillingDefaults(reader), await loadBillingModes(reader)];
  const isStrange = (account: string | null): boolean =>
    !!account && !seatAccounts.has(account) && !settled.ACCOUNT.has(account);
  if (!seen.some(({ account }) => isStrange(account)) && ![...keyDefaults.values()].includes('TOKEN'))
    return [];

  const unproven = (await sumBy(reader, onSeats(asked), [...AXES], ['cost_nanos'])).flatMap(
    ({ keys, cost_nanos }) => {
      const [memberId, keyId, account] = keys as [number, number, string | null];
      const isSettled = settled.KEY.has(String(keyId)) || settled.ACCOUNT.has(account ?? undefined);
      const hasSign =
        isStrange(account) || (keyDefaults.get(keyId) === 'TOKEN' && !(account && seatAccounts.has(account)));
      return hasSign && !isSettled && !showsSeat(keys[3], keys[4]) && cost_nanos > 0n
        ? { memberId, keyId, account, costNanos: cost_nanos }
        : [];
    },
  );
  if (unproven.length === 0) return [];

  const memberIds = [...new Set(unproven.map(({ memberId }) => memberId))];
  const roster = await loadRoster(reader, memberIds);
  const lately = onSeats({ from: addDays(asked.from, -MEMORY_DAYS), to: asked.to, memberIds });
  const seatedElsewhere = new Set(
    (await sumBy(reader, lately, ['MEMBER', 'ACCOUNT'], ['cost_nanos']))
      .filter(({ keys }) => keys[1] && seatAccounts.has(keys[1] as string))
      .map(({ keys }) => keys[0]),
  );
  return unproven.flatMap((use): Doubt | [] => {
    const plans = roster
      .stretchesIn(use.memberId, asked)
      .map(({ from }) => roster.on(use.memberId, from))
      .filter(
        (standing) => !standing.BILLING_OVERRIDE && rosteredMode(standing, ANTHROPIC) === 'SUBSCRIPTION',
      )
      .map(({ PLAN: plan }) => plan);
    if (plans.length === 0) return [];
    if (use.account === NO_VALUE) return { ...use, sign: 'NOT_SIGNED_IN' };
    // An older client never names its plan, so an account is another one only beside that of the seat.
    const knowsSeatAccount =
      seatedElsewhere.has(use.memberId) ||
      (knowsTeamAccount && plans.some((plan) => plan?.startsWith('TEAM')));
    if (isStrange(use.account) && knowsSeatAccount) return { ...use, sign: 'OTHER_ACCOUNT' };
    return keyDefaults.get(use.keyId) === 'TOKEN' ? { ...use, sign: 'TOKEN_KEY' } : [];
  });
}

/** The same use in full, by member and model. */
export async function doubtedSpend(
  reader: Reader,
  asked: Asked,
): Promise<{ memberId: number; modelId: number; spend: Spend }[]> {
  const doubts = await doubtedSeats(reader, asked);
  if (doubts.length === 0) return [];
  const doubted = new Set(doubts.map(({ memberId, keyId, account }) => String([memberId, keyId, account])));
  const filter = onSeats({ ...asked, memberIds: doubts.map(({ memberId }) => memberId) });
  return (await spendBy(reader, filter, [...AXES, 'MODEL']))
    .filter(({ keys }) => doubted.has(String(keys.slice(0, 3))) && !showsSeat(keys[3], keys[4]))
    .map(({ keys, spend }) => ({ memberId: keys[0] as number, modelId: keys[5] as number, spend }));
}
