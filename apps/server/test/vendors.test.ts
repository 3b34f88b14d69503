import { dev, emailOf, event, logs, request } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { now, useAlerting } from './alerting';
import { codexRequests, loadRoster, spent, statement } from './month-end';

const { service, watched } = useAlerting();
const DAY = '2026-12-10';
const DECEMBER = 'from: "2026-12-01", to: "2026-12-31"';
const SEATED = 'email,plan\ndev-01@example.com,Team Premium';
const TEAM_ACCOUNT = { 'organization.id': 'aaaaaaaa-1111', 'anthropic.plan': 'team' };
const split = (org, filter?) =>
  org
    .total('tokenBilledCost subscriptionValue unknownBillingCost', {
      from: '2026-12-01',
      to: '2026-12-31',
      ...filter,
    })
    .then(Object.values);
const caveats = async (org) =>
  (await statement(org, '2026-12', 'caveats { kind }')).caveats.map(({ kind }) => kind);

test.concurrent(
  "a Claude seat says nothing of another vendor's requests, whose own evidence counts",
  async () => {
    const org = await service.org();
    await loadRoster(org, SEATED);
    const gemini = (auth_type, input_token_count) =>
      event('gemini_cli.api_response', {
        ...dev(1),
        model: 'gemini-2.5-flash',
        auth_type,
        input_token_count,
      });
    await org.send(
      logs([
        ...codexRequests(1, DAY, 1, { auth_mode: 'ApiKey' }),
        ...codexRequests(1, '2026-12-11', 1, { auth_mode: 'ApiKey', service_tier: 'priority' }),
        ...codexRequests(1, '2026-12-12', 1),
        gemini('gemini-api-key', 100_000),
        gemini('oauth-personal', 200_000),
        request({ model: 'anthropic.claude-sonnet-4-6', input_tokens: 100_000, output_tokens: 10_000 }),
        spent(1, DAY, 5),
      ]),
    );
    expect(await split(org, { vendors: ['OpenAI'] })).toEqual(['0.96', '0.00', '0.32']);
    expect(await split(org, { vendors: ['Google'] })).toEqual(['0.03', '0.06', '0.00']);
    expect(await split(org, { vendors: ['AWS'] })).toEqual(['0.495', '0.00', '0.00']);
    expect(await split(org, { vendors: ['Anthropic'] })).toEqual(['0.00', '5.00', '0.00']);

    await org.mutate('setBilling', { vendor: 'openai', mode: 'TOKEN' }, 'mode');
    await org.settled();
    expect(await split(org, { vendors: ['OpenAI'] })).toEqual(['1.28', '0.00', '0.00']);
    await loadRoster(org, 'email,seat_vendor,monthly_fee\ndev-01@example.com,ChatGPT,30');
    await org.settled();
    expect(await split(org, { vendors: ['OpenAI'] })).toEqual(['0.96', '0.32', '0.00']);
  },
);

test.concurrent(
  "a person's seats end one by one, or all together, and an ended seat leaves the team",
  async () => {
    const org = await service.org();
    const load = (rows) =>
      loadRoster(
        org,
        `email,team,plan,seat_vendor,monthly_fee,end\n${rows.map((row) => `${emailOf(1)},${row}`).join('\n')}`,
      );
    const fees = async () =>
      (
        await statement(org, '2026-11', 'rows(by: [TEAM, VENDOR]) { team { name } vendor total { seatFee } }')
      ).rows.map(({ team, vendor, total }) => `${team?.name} ${vendor} ${total.seatFee}`);
    const seats = ['Web,Max 5x,,,', 'Web,Business,OpenAI,30,', ',,Cursor,60,'];
    expect((await load(seats)).warnings).toMatchObject([{ code: 'UNKNOWN_NAME', field: 'vendor' }]);
    expect((await load(seats)).changes).toEqual([]);
    await load(['Web,,openai,30,2026-11-10']);
    await load([',,Anthropic,,2026-11-15']);
    expect(await fees()).toEqual(['Web Anthropic 50.00', 'Web Cursor 60.00', 'Web OpenAI 10.00']);
    await load([',,,,2026-11-20']);
    expect(await fees()).toEqual(['Web Anthropic 50.00', 'Web Cursor 40.00', 'Web OpenAI 10.00']);
    await expect(load([',Plus,Google,,'])).rejects.toThrow('Row 2: a seat with Google needs its monthly fee');
  },
);

test.concurrent(
  'a term for one vendor leaves the others, and a surcharge comes on top of a discount',
  async () => {
    const org = await service.org();
    await org.send(logs([spent(1, DAY, 100), spent(1, DAY, 100, { 'anthropic.provider': 'bedrock' })]));
    const after = async (mutation, input) => {
      await org.mutate(mutation, input);
      await org.settled();
      return org.costs('VENDOR');
    };
    expect(await after('setDiscount', { percent: 20, vendor: 'Bedrock' })).toEqual({
      Anthropic: '100.00',
      AWS: '80.00',
    });
    expect(await after('setDiscount', { percent: 5, model: 'claude-opus-5-5' })).toEqual({
      Anthropic: '95.00',
      AWS: '80.00',
    });
    expect(await after('setSurcharge', { percent: 10, vendor: 'Anthropic' })).toEqual({
      Anthropic: '104.50',
      AWS: '80.00',
    });
    expect(
      await org.warnings('mutation { setDiscount(input: { percent: 1, vendor: "Antropic" }) { id } }'),
    ).toEqual([expect.stringContaining('Did you mean Anthropic?')]);
  },
);

test.concurrent(
  "a seat holder's use from another account raises the alert and a caveat, until it is settled",
  async () => {
    const { org, rule, texts } = await watched();
    await loadRoster(org, SEATED);
    await rule('SEAT_BILLED_BY_TOKEN');
    // An older client names the seat's account and no plan.
    await org.send(logs([now(5, TEAM_ACCOUNT), now(7, { 'organization.id': 'aaaaaaaa-1111' })]));
    expect([await texts(), await caveats(org)]).toEqual([[], []]);

    await org.send(logs([now(100, { 'organization.id': 'BBBBBBBB-2222' })]));
    expect(await texts()).toEqual([
      expect.stringContaining('dev-01@example.com: $100.00 that may be billed by the token'),
    ]);
    expect(await caveats(org)).toEqual(['SEAT_IN_DOUBT']);
    expect(await org.org(`seatDoubts(${DECEMBER}) { sign account cost }`)).toEqual({
      seatDoubts: [{ sign: 'OTHER_ACCOUNT', account: 'bbbbbbbb', cost: '100.00' }],
    });
    expect(await split(org)).toEqual(['0.00', '112.00', '0.00']);

    await org.mutate('setBilling', { account: 'BBBBBBBB-2222', mode: 'TOKEN' }, 'mode');
    expect([await caveats(org), await split(org)]).toEqual([[], ['100.00', '12.00', '0.00']]);
  },
);

test.concurrent('so does use under a token-billed key, or with nobody signed in', async () => {
  const { org, rule, texts } = await watched();
  await loadRoster(org, SEATED);
  await rule('SEAT_BILLED_BY_TOKEN');
  const key = await org.newKey('INGEST', { defaultBillingMode: 'TOKEN' });
  await key.export(logs([now(100)]));
  expect(await texts()).toEqual([expect.stringContaining('$100.00 that may be billed by the token')]);
  await org.send(logs([now(3, { 'user.email': undefined, 'enduser.id': emailOf(1), 'user.id': 'other' })]));
  await org.settled();
  expect((await org.org(`seatDoubts(${DECEMBER}) { sign keyId account }`)).seatDoubts).toEqual([
    { sign: 'TOKEN_KEY', keyId: key.id, account: null },
    { sign: 'NOT_SIGNED_IN', keyId: null, account: '(none)' },
  ]);

  await org.mutate('setBilling', { keyId: key.id, mode: 'TOKEN' }, 'mode');
  await org.mutate('setBilling', { account: '(none)', mode: 'SUBSCRIPTION' }, 'mode');
  expect([await caveats(org), await split(org)]).toEqual([[], ['100.00', '3.00', '0.00']]);
  expect(await org.refusal('mutation { setBilling(input: { mode: TOKEN }) { mode } }')).toBe(
    'BAD_USER_INPUT',
  );
});

test.concurrent(
  "claude.ai's list of members gives seats once the admin has said which plan they are of",
  async () => {
    const org = await service.org();
    const list = [
      'Name,Email,Role,Status,Seat Tier',
      ...['Premium', 'Standard', 'Unassigned'].map(
        (tier, index) => `,${emailOf(index + 1)},User,Active,${tier}`,
      ),
    ].join('\n');
    const fees = async () => (await statement(org, '2026-11', 'total { seatFee }')).total.seatFee;
    expect((await loadRoster(org, list)).warnings[0]).toMatchObject({ field: 'seatPlan' });
    expect(await org.postFile('/v1/invoices', list)).toMatchObject({
      status: 400,
      message: expect.stringContaining('seat plan'),
    });
    expect(await fees()).toBe('0.00');
    const { warnings } = await loadRoster(org, list.replace('Active', 'Pending'), '?seatPlan=team');
    expect(warnings[0].message).toContain('a seat to 1 member whose status is not Active');
    expect(await fees()).toBe('150.00');
    // 125 × 15/30 + 100 × 15/30 + 25.
    await org.postFile(
      '/v1/invoices?seatPlan=team&premiumFee=100&start=2026-11-16',
      list.replace('Tier', 'Type'),
    );
    expect(await fees()).toBe('137.50');
  },
);
