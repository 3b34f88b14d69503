import { type Attributes, type Client, dev, emailOf, event, spending } from '@tokentab/testing';
import Papa from 'papaparse';

/** What one member spent at noon, UTC. */
export const spent = (number: number, day: string, dollars: number, attributes: Attributes = {}) =>
  spending(dollars, { ...dev(number), ...attributes }, `${day}T12:00:00Z`);

/** So many Codex requests' worth of 100,000 tokens in and 10,000 out, which cost $0.32 each. */
export const codexRequests = (number: number, day: string, count: number, attributes: Attributes = {}) =>
  Array.from({ length: count }, (_, second) =>
    event(
      'codex.sse_event',
      {
        'event.kind': 'response.completed',
        'user.email': emailOf(number),
        model: 'gpt-5.6-terra',
        input_token_count: '100000',
        output_token_count: '10000',
        ...attributes,
      },
      Date.parse(`${day}T12:00:00Z`) + second * 1000,
    ),
  );

export const addAccount = async (org: Client, name: string, input: object = {}) =>
  (await org.mutate('createVendorAccount', { name, vendor: 'Anthropic', ...input })).id;

export const bookAsBilled = (org: Client, vendor: string, part = 'TOKENS') =>
  org.mutate('setBooking', { vendor, part }, 'billed');

export const typeTotal = (org: Client, accountId: string, amount: string, input: object = {}) =>
  org.mutate('setInvoiceTotal', { accountId, month: '2026-11', amount, ...input }, 'amount');

/** Loads a report that must be accepted. */
export async function loadBill(org: Client, file: string, query: Record<string, string> = {}) {
  const answer = await org.postFile(`/v1/invoices?${new URLSearchParams(query)}`, file);
  if (answer.status !== 200) throw new Error(answer.message);
  return answer;
}

export const focusRows = async (org: Client, month: string, query = '') =>
  Papa.parse(await (await org.fetch(`/v1/focus/${month}.csv${query}`)).text(), {
    header: true,
    skipEmptyLines: true,
  }).data;

/** A row of `analytics/cost`. Without a number it is an API key's. */
export const costRow = (number: number | null, day: string, dollars: number, group: object = {}) => ({
  starting_at: `${day}T00:00:00Z`,
  ending_at: new Date(Date.parse(day) + 86_400_000).toISOString(),
  group: {
    actor: number
      ? { type: 'user_actor', user_id: `user_${number}`, email_address: emailOf(number) }
      : { type: 'api_actor', api_key_id: 'apikey_1' },
    model: 'claude-opus-5-5',
    product: 'claude_code',
    ...group,
  },
  cost: { currency: 'USD', amount: (dollars * 100).toFixed(6), requests: 1 },
});

/** Loads a roster that must be accepted. */
export async function loadRoster(org: Client, csv: string, query = '') {
  const answer = await org.postFile(`/v1/roster${query}`, csv);
  if (answer.status !== 200) throw new Error(answer.message);
  return answer;
}

export async function statementText(org: Client, month: string, query = '') {
  await org.settled();
  return (await org.fetch(`/v1/statements/${month}.csv${query}`)).text();
}

export const statementCsv = async (org: Client, month: string, query?: string) =>
  Papa.parse(await statementText(org, month, query), { header: true, skipEmptyLines: true }).data;

export async function statement(org: Client, month: string, selection: string) {
  await org.settled();
  return (await org.org(`statement(month: "${month}") { ${selection} }`)).statement;
}

export async function closeMonth(org: Client, month: string) {
  await org.settled();
  return (await org.data(`mutation { closeMonth(month: "${month}") { closedAt } }`)).closeMonth;
}

/** A row of the Claude Code usage report. */
export const usageRow = (number: number, day: string, cents: number, type = 'api') => ({
  date: `${day}T00:00:00Z`,
  actor: { type: 'user_actor', email_address: emailOf(number).toUpperCase() },
  customer_type: type,
  model_breakdown: [{ model: 'claude-opus-5-5', estimated_cost: { currency: 'USD', amount: cents } }],
});

export const page = (data: object[], more = false): string => JSON.stringify({ data, has_more: more });
