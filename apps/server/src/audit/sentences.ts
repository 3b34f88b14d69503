import { countOf } from '@tokentab/platform';
import { type InvoiceSource, SOURCE_NAMES } from '@tokentab/statements';
import { atVendor, modelsIn, onDays } from '../contract/contract-wording';

export type Thing =
  | 'member'
  | 'key'
  | 'team'
  | 'budget'
  | 'destination'
  | 'rule'
  | 'alias'
  | 'upload'
  | 'voiding'
  | 'account'
  | 'charge';
/** Today's name. Something that has been deleted has only its number. */
export type Namer = (thing: Thing, id: unknown) => string;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Every release's JSON, in which any part may be absent.
type Details = Record<string, any>;

export const words = (value: string): string => value.toLowerCase().replaceAll('_', ' ');

const sourceName = (source: InvoiceSource): string => (source === 'TOTAL' ? 'total' : SOURCE_NAMES[source]);
const ofAccount = ({ accountId }: Details, name: Namer): string =>
  accountId ? ` of ${name('account', accountId)}` : '';

/** Each field of an input in words, where its own name is not plain. */
const FIELDS: Record<string, string> = {
  defaultBillingMode: 'default billing',
  minGroupSize: 'smallest group',
  retentionDays: 'days that requests are kept',
  thresholdPercents: 'thresholds',
  destinationIds: 'destinations',
  teamId: 'team',
  memberId: 'member',
  budgetId: 'budget',
  memberIds: 'members',
  keyIds: 'keys',
};
const IDS: Record<string, Thing> = {
  destinationIds: 'destination',
  teamId: 'team',
  memberId: 'member',
  budgetId: 'budget',
  memberIds: 'member',
  keyIds: 'key',
};
const DOLLARS = ['limit', 'minimumSpend', 'hourlyLimit'];

/** ": limit $100.00; paused yes". Free text was not logged, so only its field is named. */
function settings(input: Details, name: Namer, namesEmptied = false): string {
  const valueOf = (field: string, value: unknown): string => {
    const thing = IDS[field];
    if (thing) return name(thing, value);
    if (typeof value === 'boolean') return value ? 'yes' : 'no';
    return DOLLARS.includes(field)
      ? `$${value}`
      : /^[A-Z_]{4,}$|^ORG$|^DAY$/.test(String(value))
        ? words(String(value))
        : String(value);
  };
  const parts = Object.entries({ ...input, settings: undefined, ...input.settings }).flatMap(
    ([field, value]) => {
      const label = FIELDS[field] ?? field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      const values = [value ?? []].flat();
      if (values.length === 0) return namesEmptied && Array.isArray(value) ? `no ${label}` : [];
      if (values.some((each) => each === '(not logged)' || typeof each === 'object')) return `new ${label}`;
      return `${label} ${values.map((each) => valueOf(field, each)).join(', ')}`;
    },
  );
  return parts.length > 0 ? `: ${parts.join('; ')}` : '';
}

function roster({ people, changes }: Details): string {
  if (people === undefined) return '';
  return `: ${countOf(changes, 'change')} for ${countOf(people, 'person', 'people')}`;
}

/** By action, without the full stop. */
export const SENTENCES: Record<string, (details: Details, name: Namer) => string> = {
  updateOrg: ({ input }, name) => `Changed the organisation${settings(input, name)}`,
  updatePrivacy: ({ input }, name) =>
    `Changed privacy${settings({ ...input, retentionDays: input.retentionDays === 0 ? 'without limit' : input.retentionDays }, name)}`,
  addTag: ({ attribute }) => `Made "${attribute.trim()}" a tag`,
  removeTag: ({ attribute }) => `Removed the tag "${attribute.trim()}", with its values`,
  deleteOrg: () => 'Deleted the organisation',
  suspendOrg: () => 'Suspended the organisation',
  resumeOrg: () => 'Resumed the organisation',

  issueAdminKey: ({ resultId }, name) => `Created the admin ${name('key', resultId)}`,
  createKey: ({ resultId, input }, name) => `Created the ${words(input.role)} ${name('key', resultId)}`,
  updateKey: ({ id, input }, name) => `Changed the ${name('key', id)}${settings(input, name)}`,
  rotateKey: ({ id, overlapHours }, name) =>
    `Rotated the ${name('key', id)}, with an overlap of ${countOf(overlapHours, 'hour')}`,
  endKeyOverlap: ({ id }, name) => `Ended the old secret of the ${name('key', id)}`,
  revokeKey: ({ id }, name) => `Revoked the ${name('key', id)}`,
  setRole: ({ memberId, role, teamId }, name) =>
    `Gave ${name('member', memberId)} the role ${words(role)}${teamId ? ` of ${name('team', teamId)}` : ''}`,
  createSignInLink: ({ memberId }, name) =>
    `Made a sign-in link ${memberId ? `for ${name('member', memberId)}` : 'with their own rights'}`,
  revokeSignIn: ({ keyId }, name) => `Ended a sign-in${keyId ? ` of ${name('key', keyId)}` : ''}`,

  nameMember: ({ id, name: given }, name) =>
    `${given ? 'Named' : 'Removed the name of'} ${name('member', id)}`,
  mergeMember: ({ id, intoId }, name) => `Merged ${name('member', id)} into ${name('member', intoId)}`,
  mergeMembers: ({ count, intoId }, name) =>
    `Merged ${countOf(count, 'member')} into ${name('member', intoId)}`,
  acceptLinkOffers: ({ count }) => `Accepted the earlier history of ${countOf(count, 'linked installation')}`,
  undoLink: ({ anonymousId, memberId }, name) =>
    `Undid the link of ${name('member', anonymousId)} to ${name('member', memberId)}`,
  unmergeMember: ({ id, intoId }, name) =>
    `Undid the merge of ${name('member', id)}${intoId ? ` into ${name('member', intoId)}` : ''}`,
  eraseMember: ({ id }, name) => `Erased the person who is now ${name('member', id)}`,

  createBudget: ({ resultId, input }, name) =>
    `Created ${name('budget', resultId)}${settings({ ...input, name: undefined, paused: input.paused || undefined }, name)}`,
  updateBudget: ({ id, input }, name) => `Changed ${name('budget', id)}${settings(input, name, true)}`,
  deleteBudget: ({ id }, name) => `Deleted ${name('budget', id)}`,
  createAlertRule: ({ input }, name) =>
    `Created the ${words(input.kind)} rule${settings({ ...input, kind: undefined, paused: input.paused || undefined }, name)}`,
  updateAlertRule: ({ id, input }, name) => `Changed ${name('rule', id)}${settings(input, name, true)}`,
  deleteAlertRule: ({ id }, name) => `Deleted ${name('rule', id)}`,
  createSlackDestination: ({ resultId }, name) => `Created ${name('destination', resultId)}`,
  updateSlackDestination: ({ id, input }, name) =>
    `Changed ${name('destination', id)}${settings(input, name)}`,
  createWebhookDestination: ({ resultId }, name) => `Created ${name('destination', resultId)}`,
  updateWebhookDestination: ({ id, input }, name) =>
    `Changed ${name('destination', id)}${settings(input, name)}`,
  rotateWebhookSecret: ({ id, overlapHours }, name) =>
    `Rotated the secret of ${name('destination', id)}, with an overlap of ${countOf(overlapHours, 'hour')}`,
  deleteDestination: ({ id }, name) => `Deleted ${name('destination', id)}`,
  sendTestMessage: ({ destinationId }, name) => `Sent a test to ${name('destination', destinationId)}`,
  resendAlert: ({ id }) => `Asked for alert no. ${id} to be sent again`,

  editRoster: (details) => `Edited the roster${roster(details)}`,
  loadRoster: (details) =>
    `Loaded a roster${details.replace ? ' as the whole history' : ''}${roster(details)}`,
  setDiscount: ({ input }) =>
    `Set ${input.percent}% off ${modelsIn(input.model)}${atVendor(input)}${onDays(input)}`,
  setSurcharge: ({ input }) =>
    `Set ${input.percent}% on top of ${modelsIn(input.model)}${atVendor(input)}${onDays(input)}`,
  setModelRates: ({ input }) =>
    `Set own rates for ${modelsIn(input.model)} ($${input.rates.input} in, $${input.rates.output} out)${atVendor(input)}${onDays(input)}`,
  setModelAlias: ({ resultId, input }, name) =>
    `Made ${name('alias', resultId)} stand for ${input.model}${atVendor(input)}${onDays(input)}`,
  removeContractTerm: ({ id, term }) => `Removed ${term ?? `contract term no. ${id}`}`,
  loadInvoiceReport: (details, name) =>
    `Loaded ${details.source === 'ANALYTICS_COST' ? 'an' : 'a'} ${sourceName(details.source)}${ofAccount(details, name)}${onDays(details)}`,
  setInvoiceTotal: ({ input }, name) =>
    `Set the invoice's total${ofAccount(input, name)} for ${input.month} to $${input.amount}${input.seatsOnly ? ', for seats' : input.includesSeats ? ', with seats' : ''}`,
  removeInvoice: (details, name) =>
    `Removed the ${sourceName(details.source)}${ofAccount(details, name)} of ${details.month}`,
  createVendorAccount: ({ resultId, input }, name) =>
    `Added ${name('account', resultId)}${atVendor(input)}${input.apiKey ? ', with a key' : ''}`,
  updateVendorAccount: ({ id, input }, name) =>
    `Changed ${name('account', id)}${settings(input, name, true)}`,
  pullVendorAccount: ({ id }, name) => `Had the bills of ${name('account', id)} pulled`,
  deleteVendorAccount: ({ id }, name) => `Deleted ${name('account', id)}, with its bills`,
  setBooking: ({ input }) =>
    `Chose to book ${words(input.part)}${atVendor(input)} as ${input.billed ? 'billed' : 'measured'}${onDays({ from: input.fromMonth })}`,
  addCharge: ({ resultId, input }, name) =>
    `Added ${name('charge', resultId)}${atVendor(input)}: $${input.amount} ${input.monthly ? `a month${onDays({ from: input.month, to: input.lastMonth })}` : `in ${input.month}`}`,
  updateCharge: ({ id, input }, name) => `Changed ${name('charge', id)}${settings(input, name)}`,
  removeCharge: ({ id }, name) => `Removed ${name('charge', id)}`,
  setBilling: ({ input }, name) =>
    `Set the billing of ${input.vendor ?? (input.keyId ? name('key', input.keyId) : 'an Anthropic account')} to ${words(input.mode)}`,
  grantExtra: ({ input: { budgetId, amount, ...whose } }, name) =>
    `Granted $${amount} on top of ${name('budget', budgetId)} for its current period${settings(whose, name)}`,
  stopWork: ({ input }, name) =>
    `Stopped ${input.memberId ? name('member', input.memberId) : `session ${input.sessionId}`}`,
  releaseWork: ({ input }, name) =>
    input.id
      ? `Lifted stop no. ${input.id}`
      : `Lifted any stop on ${input.memberId ? name('member', input.memberId) : `session ${input.sessionId}`}`,
  closeMonth: ({ month, despiteFailedBatches }) =>
    `Closed the month ${month}${despiteFailedBatches ? ', despite any failed batches' : ''}`,

  uploadFile: ({ uploadId }, name) => `Uploaded ${name('upload', uploadId)}`,
  mapSource: ({ source, category }) => `Categorised the source "${source}" as ${words(category)}`,
  unmapSource: ({ source }) => `Took the category off the source "${source}"`,
  retryFailedBatches: () => 'Had failed batches tried again',
  restate: ({ input }, name) =>
    `Asked for a restatement${onDays(input)}${settings({ memberIds: input.memberIds, keyIds: input.keyIds }, name)}`,
  admitHeldRequests: ({ count }) => `Admitted ${countOf(count, 'held request')}`,
  dropHeldRequests: ({ count }) => `Dropped ${countOf(count, 'held request')}`,
  voidRequests: ({ resultId, filter }, name) =>
    `Made ${name('voiding', resultId)}, of requests${onDays(filter)}`,
  undoVoiding: ({ id }, name) => `Undid ${name('voiding', id)}`,
  rebuildRollups: ({ day }) => `Rebuilt the sums of ${day}`,
};
