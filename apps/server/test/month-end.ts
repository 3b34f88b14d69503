import { type Attributes, type Client, dev, emailOf, spending } from '@tokentab/testing';
import Papa from 'papaparse';

/** What one member spent at noon, UTC. */
export const spent = (number: number, day: string, dollars: number, attributes: Attributes = {}) =>
  spending(dollars, { ...dev(number), ...attributes }, `${day}T12:00:00Z`);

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
