import { addDays, type Day, type DayRange, periodAround } from '@tokentab/platform';
import type { SampleSession } from '@tokentab/telemetry';
import type { DemoApi } from './api';
import { CAST, CHATGPT_FEE, DEMO_DAYS, PLANS, TEAMS } from './cast';
import { costReport, spendReport } from './reports';

/** A typed total is a little over what was measured, as it is where some telemetry never came. */
const UNMEASURED = 1.03;

export function rosterCsv(madeOn: Day): string {
  const rows = CAST.flatMap(({ email, team, plan, codex, starts = DEMO_DAYS - 1 }) => {
    if (!email || !plan) return [];
    const start = addDays(madeOn, -starts);
    return [
      [email, team, TEAMS[team].costCenter, plan, PLANS[plan].fee || '', '', start],
      ...(codex === 'Chatgpt' ? [[email, '', '', '', CHATGPT_FEE, 'OpenAI', start]] : []),
    ];
  });
  return ['email,team,cost_center,plan,monthly_fee,seat_vendor,start', ...rows.map((row) => row.join())].join(
    '\n',
  );
}

/** Closes the month before last, and books the bills of the last, which is left for the visitor to close. */
export async function keepBooks(admin: DemoApi, today: Day, sessions: SampleSession[]): Promise<void> {
  const lastMonth = periodAround(addDays(periodAround(today, 'MONTH').from, -1), 'MONTH');
  const closed = addDays(lastMonth.from, -1).slice(0, 7);
  const { org } = await admin.ask<{ org: Record<'teams' | 'costCenters', { id: string; name: string }[]> }>(
    '{ org { teams { id name } costCenters { id name } } }',
  );
  const charge = (team: keyof typeof TEAMS, input: object): Promise<string> =>
    admin.create('addCharge', {
      month: closed,
      teamId: org.teams.find(({ name }) => name === team)?.id,
      costCenterId: org.costCenters.find(({ name }) => name === TEAMS[team].costCenter)?.id,
      ...input,
    });

  await charge('Mobile', { name: 'Cursor Teams', vendor: 'Cursor', amount: '160', monthly: true });
  await admin.ask('mutation ($month: String!) { closeMonth(month: $month) { closedAt } }', { month: closed });
  // After the close, so that the last month has an adjustment.
  await charge('Platform', { name: 'Credit for an outage', vendor: 'Anthropic', amount: '-75' });
  await bookBills(admin, lastMonth, sessions);
}

async function bookBills(admin: DemoApi, days: DayRange, sessions: SampleSession[]): Promise<void> {
  const month = days.from.slice(0, 7);
  const account = (name: string, vendor: string): Promise<string> =>
    admin.create('createVendorAccount', { name, vendor });
  const total = (accountId: string, dollars: number, seatsOnly = false): Promise<string> =>
    admin.create('setInvoiceTotal', { accountId, month, amount: dollars.toFixed(2), seatsOnly }, 'month');
  const book = (vendor: string, part: 'TOKENS' | 'SEATS'): Promise<string> =>
    admin.create('setBooking', { vendor, part, fromMonth: month }, 'vendor');

  await admin.post(
    `/v1/invoices?account=${await account('Claude Console', 'Anthropic')}`,
    costReport(days, sessions),
  );
  const seats = await account('Claude Team', 'Anthropic');
  await admin.post(`/v1/invoices?account=${seats}&from=${days.from}&to=${days.to}`, spendReport());
  await total(
    seats,
    CAST.reduce((fees, { plan }) => fees + (plan ? PLANS[plan].fee : 0), 0),
    true,
  );
  await book('Anthropic', 'TOKENS');
  await book('Anthropic', 'SEATS');

  for (const [name, vendor] of [
    ['Bedrock', 'AWS'],
    ['OpenAI Platform', 'OpenAI'],
  ] as const) {
    const { org } = await admin.ask<{ org: { spend: { total: { tokenBilledCost: string } } } }>(
      'query ($filter: SpendFilter!) { org { spend(filter: $filter) { total { tokenBilledCost } } } }',
      { filter: { ...days, vendors: [vendor] } },
    );
    await total(await account(name, vendor), Number(org.spend.total.tokenBilledCost) * UNMEASURED);
    await book(vendor, 'TOKENS');
  }
}
