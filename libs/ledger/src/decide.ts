import {
  type BillingMode,
  type Identity,
  type Merges,
  type Roster,
  rosteredMode,
  type Standing,
} from '@tokentab/orgs';
import type { Day, Rows } from '@tokentab/platform';
import { cloudThatSpells, missPremiumNanos, type Price, type PriceBook, type Usage } from '@tokentab/pricing';
import {
  billingEvidenceOf,
  type Category,
  countsInShares,
  isFastMode,
  isFork,
  missedCache,
  NOTE_TOKENS,
  notesModelFor,
  type Profile,
} from '@tokentab/telemetry';
import type { BillingModes } from './terms/billing-settings';

/** What the client said about a request. It never changes. */
export interface Observed extends Omit<Usage, 'model' | 'fast' | 'serviceTier'> {
  identity: Identity;
  profile: Profile;
}

/** What the organisation has told us, as of now. */
export interface Facts {
  dayAt(atMs: number): Day;
  merges: Merges;
  roster: Roster;
  categoryOf(profile: Profile): Category;
  keyDefaults: ReadonlyMap<number, BillingMode>;
  orgDefault: BillingMode;
  billingModes: BillingModes;
  vendorOf(profile: Profile): string;
  pricesAt(vendor: string): PriceBook;
}

/** What follows from the two. Restating history is deciding again. */
export interface Decided {
  day: Day;
  memberId: number;
  keyId: number;
  team: string | undefined;
  costCenter: string | undefined;
  category: Category;
  inShares: boolean;
  billing: { mode: BillingMode; rule: Rows.BillingRule };
  price: Price;
  fork: boolean;
  missed: boolean;
  missPremiumNanos: bigint | null;
  notesSavingNanos: bigint | null;
  longPremiumNanos: bigint | null;
  fastSavingNanos: bigint | null;
}

export function decide(observed: Observed, facts: Facts): Decided {
  const { profile } = observed;
  const category = facts.categoryOf(profile);
  const usage = usageOf(observed);
  const vendor = facts.vendorOf(profile);
  const prices = facts.pricesAt(vendor);
  const price = prices.price(usage);
  const fork = category === 'NARRATION' && isFork(observed);
  const missed = missedCache(profile, observed, fork);
  const day = facts.dayAt(observed.atMs);
  const memberId = facts.merges.personOf(observed.identity.memberId);
  const standing = facts.roster.on(memberId, day);
  const billing = decideBilling(observed, vendor, standing, facts);
  // At the standard speed a seat would have covered it, and then none of it would have been cash.
  const leavesSeat =
    usage.fast &&
    billing.mode === 'TOKEN' &&
    decideBilling({ ...observed, profile: { ...profile, speed: undefined } }, vendor, standing, facts)
      .mode === 'SUBSCRIPTION';
  const fastPremium = usage.fast ? prices.premiumOver({ ...usage, fast: false }, price) : null;
  return {
    day,
    memberId,
    keyId: observed.identity.keyId,
    team: standing.TEAM ?? profile.team,
    costCenter: standing.COST_CENTER ?? profile.costCenter,
    category,
    inShares: countsInShares(profile),
    billing,
    price,
    fork,
    missed,
    missPremiumNanos: missed ? missPremiumNanos(price) : null,
    notesSavingNanos: fork ? notesSaving(observed, usage, price, prices) : null,
    longPremiumNanos: prices.longPremiumNanos(usage, price),
    fastSavingNanos: leavesSeat ? price.costNanos : fastPremium,
  };
}

function usageOf(observed: Observed): Usage {
  return {
    model: observed.profile.model,
    fast: isFastMode(observed.profile),
    serviceTier: observed.profile.serviceTier,
    atMs: observed.atMs,
    inputTokens: observed.inputTokens,
    outputTokens: observed.outputTokens,
    cacheReadTokens: observed.cacheReadTokens,
    cacheWriteTokens: observed.cacheWriteTokens,
    reported1hTokens: observed.reported1hTokens,
    reportedNanos: observed.reportedNanos,
  };
}

function decideBilling(
  { profile, identity }: Observed,
  vendor: string,
  standing: Standing,
  facts: Facts,
): Decided['billing'] {
  if (standing.BILLING_OVERRIDE) return { mode: standing.BILLING_OVERRIDE, rule: 'OVERRIDE' };
  const evidence = billingEvidenceOf(profile);
  if (evidence) return evidence;
  if (cloudThatSpells(profile.model)) return { mode: 'TOKEN', rule: 'PROVIDER' };
  const { KEY, ACCOUNT, VENDOR } = facts.billingModes;
  const settled = ACCOUNT.get(profile.account) ?? KEY.get(String(identity.keyId));
  if (settled) return { mode: settled, rule: 'SETTLED' };
  const rostered = rosteredMode(standing, vendor);
  if (rostered) return { mode: rostered, rule: 'MEMBER_PLAN' };
  const keyDefault = facts.keyDefaults.get(identity.keyId);
  if (keyDefault) return { mode: keyDefault, rule: 'KEY_DEFAULT' };
  const vendorDefault = VENDOR.get(vendor);
  if (vendorDefault) return { mode: vendorDefault, rule: 'VENDOR_DEFAULT' };
  return { mode: facts.orgDefault, rule: facts.orgDefault === 'UNKNOWN' ? 'NO_EVIDENCE' : 'ORG_DEFAULT' };
}

/** What the fork cost over the longest note with the same reply. Without both prices we claim nothing. */
function notesSaving({ profile, identity }: Observed, usage: Usage, fork: Price, prices: PriceBook): bigint {
  const note = prices.price({
    ...usage,
    model: notesModelFor(profile, identity.signedIn),
    inputTokens: NOTE_TOKENS,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
  });
  return fork.rates && note.rates && fork.costNanos > note.costNanos ? fork.costNanos - note.costNanos : 0n;
}
