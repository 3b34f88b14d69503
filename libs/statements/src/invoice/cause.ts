import { minimumOf, type Reader } from '@tokentab/orgs';
import { countOf } from '@tokentab/platform';
import { displayUsd } from '@tokentab/pricing';
import { areFew } from '@tokentab/reports';

const WORDING = {
  NO_TELEMETRY: ({ people, dollars, known }) =>
    known
      ? `${dollars} was billed for ${people} who sent no telemetry.`
      : `No telemetry came from ${people} billed by the token.`,
  MISSING_EVENTS: ({ people, dollars, known }) =>
    `The cost metric of ${people} shows more than their events do${known ? `, by ${dollars}` : ''}.`,
  UNPRICED_MODELS: ({ models, dollars }) =>
    `${dollars} is the client's own figure, for want of a price for ${models}.`,
  UNKNOWN_BILLING: ({ people, dollars }) =>
    `${dollars} used by ${people} is left out of the measured figure, since nothing says that it was billed by the token.`,
  MEASURED_AS_SUBSCRIPTION: ({ people, dollars }) =>
    `${dollars} was billed for ${people} whose use all counts here as a subscription's.`,
  API_KEYS: ({ dollars }) => `${dollars} was billed to API keys, which the report ties to no person.`,
  MODELS_NOT_SEEN: ({ models, dollars }) =>
    `${dollars} was billed for ${models}, which no telemetry names. Other programs may share the account.`,
  OTHER_CHARGES: ({ dollars }) => `${dollars} was billed for other things than tokens, such as web searches.`,
  OTHER_PRODUCTS: ({ dollars, parts }) =>
    `${dollars} was billed for other products than Claude Code: ${parts}. The account can leave them out.`,
  OTHER_WORKSPACES: ({ dollars, parts }) =>
    `${dollars} was billed in other workspaces than the one that is nearest to what was measured: ${parts}. Say in the account which count.`,
  LEFT_OUT: ({ dollars, parts }) =>
    `${dollars} is left out of the billed figure, since the account doesn't count ${parts}.`,
  OTHER_ACCOUNTS: ({ dollars, parts }) =>
    `${dollars} was billed to ${parts}, and what was measured is that of all the vendor's accounts.`,
} satisfies Record<
  string,
  (parts: { people: string; models: string; parts: string; dollars: string; known: boolean }) => string
>;

export interface Cause {
  kind: keyof typeof WORDING;
  summary: string;
  amount: bigint | null;
  /** How much of the gap it accounts for, with no dollar in two causes. */
  explains: bigint | null;
  memberIds: number[];
  models: string[];
}

export type CauseFigures = Pick<Cause, 'kind' | 'amount' | 'memberIds'> & {
  models?: string[];
  /** Workspaces, products or accounts. */
  parts?: string[];
  explains?: bigint;
};

const NAMED = 5;

/** The figures in words, without what the reader may not see. */
export function causeFrom(reader: Reader, figures: CauseFigures): Cause {
  const memberIds = [...new Set(figures.memberIds)].sort((a, b) => a - b);
  const models = [...new Set(figures.models)].sort();
  const parts = [...new Set(figures.parts)].sort();
  const amount = areFew(minimumOf(reader), [figures]) ? null : figures.amount;
  const summary = WORDING[figures.kind]({
    people: countOf(memberIds.length, 'member'),
    models: models.length > NAMED ? countOf(models.length, 'model') : models.join(', '),
    parts:
      parts.slice(0, NAMED).join(', ') + (parts.length > NAMED ? ` and ${parts.length - NAMED} more` : ''),
    dollars: amount === null ? 'An amount' : displayUsd(amount),
    known: amount !== null,
  });
  return {
    kind: figures.kind,
    summary,
    amount,
    // What one cause leaves to the next can be a single person's.
    explains: minimumOf(reader) ? null : (figures.explains ?? 0n),
    models,
    memberIds: reader.visibility.kind === 'everyone' ? memberIds : [],
  };
}
