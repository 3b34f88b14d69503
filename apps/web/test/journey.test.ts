import { rmSync } from 'node:fs';
import {
  Client,
  logs,
  serveProcess,
  spending,
  StandInSlack,
  temporaryFolder,
  zoneAtNoon,
} from '@tokentab/testing';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from './visiting';

const visit = useBrowser();

const TZ = zoneAtNoon();

test(
  'from the first start to an export, a budget and its alert, a roster and a statement',
  { timeout: 180_000 },
  async () => {
    const DATA_DIR = temporaryFolder();
    const slack = await new StandInSlack().start();
    const server = serveProcess({ DATA_DIR, TZ, OUTBOUND_HOSTS: '127.0.0.1' });
    onTestFinished(async () => {
      slack.stop();
      await server.stop();
      rmSync(DATA_DIR, { recursive: true });
    });
    const url = await server.listening();
    const admin = await visit(url);
    const { page } = admin;
    await admin.signIn(await server.printed(/This link works once[^]*?(http\S+)/));

    await page.getByText('Waiting for the first export').waitFor();
    await page.getByRole('button', { name: 'Make a key and fill it in' }).click();
    const settings = page
      .getByRole('group', { name: 'Settings' })
      .locator('code')
      .filter({ hasText: 'tt_ingest' });
    const { env } = JSON.parse(await settings.innerText());
    const laptop = new Client(
      env.OTEL_EXPORTER_OTLP_ENDPOINT,
      /tt_ingest_\w+/.exec(env.OTEL_EXPORTER_OTLP_HEADERS)[0],
    );
    const now = Date.now();
    const seatHolder = { 'user.email': 'dev-02@example.com', 'session.id': 'session-2' };
    await laptop.export(
      logs([
        spending(60, { 'anthropic.provider': 'vertex' }, now),
        spending(15, { 'anthropic.provider': 'vertex', query_source: 'agent_summary' }, now),
        spending(25, seatHolder, now),
      ]),
    );
    await page.getByRole('link', { name: 'Open the overview' }).click();
    const figures = (...names) => Promise.all(names.map((name) => admin.figure(name)));
    expect(await figures('Token-billed cost', 'Unknown billing', 'Narration')).toEqual([
      '$75.00',
      '$25.00',
      '$15.00',
    ]);
    expect(await page.locator('[data-figure="Narration"] .badge').innerText()).toBe('15.0% of cost');

    const channel = slack.channel();
    await admin.open('/settings/slack');
    await admin.submit('New destination', { Name: '#spend', 'Webhook address': channel.url });
    await admin.goTo('Budgets');
    await admin.submit('New budget', {
      Name: 'Token bill',
      Counts: 'Token-billed cost',
      'Limit, in dollars': '90',
      '#spend': true,
    });
    expect(await figures('Spent', 'Remaining', 'Forecast')).toEqual(['$75.00', '$15.00', '–']);
    await page.getByText('$25.00 of unknown billing is not counted').waitFor();
    await expect
      .poll(() => channel.messages)
      .toMatchObject([{ text: expect.stringContaining('$75.00 of $90.00') }]);
    await page.getByRole('link', { name: 'Alert history' }).click();
    await admin
      .card('Alert history')
      .getByRole('listitem')
      .filter({ hasText: '$75.00 of $90.00' })
      .getByText('delivered', { exact: true })
      .waitFor();

    await admin.open('/settings/roster');
    await admin.drop(
      'people.csv',
      'Email;Team;Plan\ndev-01@example.com;Platform;API\ndev-02@example.com;Product;Max 5x\n',
    );
    await page.getByText('4 changes for 2 people').waitFor();
    await page.getByRole('button', { name: 'Apply' }).click();
    await page.getByText('Applied 4 changes').waitFor();

    await admin.goTo('Statements');
    await expect
      .poll(() => admin.rows('Chargeback'))
      .toEqual([
        ['Platform', '$0.00', '$75.00', '$75.00', '$0.00'],
        ['Product', '$100.00', '$0.00', '$100.00', '$25.00'],
      ]);
    expect(await figures('Cash to book', 'Subscription value')).toEqual(['$175.00', '$25.00']);
    const csv = await page.request.get(await page.getByRole('link', { name: 'CSV' }).getAttribute('href'));
    expect(await csv.text()).toMatch(/Product.*100\.00/);

    await page.getByRole('button', { name: 'The month before' }).click();
    await admin.submit('Close the month');
    await page.locator('.badge', { hasText: 'closed' }).waitFor();
    await expect.poll(() => admin.figure('Cash to book')).toBe('$100.00');
  },
);
