import { DAY, dev, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { describe, expect, test } from 'vitest';

const service = useService();

const [ONE, TWO] = ['dev-01@example.com', 'dev-02@example.com'];
const LAPTOP = 'installation laptop';
const from = (dollars, email?, more = {}) =>
  logs([spending(dollars, { 'user.id': 'laptop', 'user.email': email, ...more })]);
const typedBy = (name) => ({ 'Tokentab-User': name });
const links = async (org) => {
  await org.settled();
  return (await org.org('installationLinks { id active member { label } offered { label } offeredCost }'))
    .installationLinks;
};

describe.concurrent('the name in the header', () => {
  test("names a sender who has none, and yields to an email, an enduser.id and a key's owner", async () => {
    const org = await service.org();
    const personal = await org.newKey('INGEST', { memberEmail: 'dev-04@example.com' });
    await org.ingest.export(
      from(1, undefined, { 'user.id': 'a' }),
      'protobuf',
      typedBy('Dev-01@Example.com'),
    );
    await org.ingest.export(from(2, TWO, { 'user.id': 'b' }), 'json', typedBy(ONE));
    await org.ingest.export(
      from(4, undefined, { 'user.id': 'c', 'enduser.id': 'dev-03' }),
      'json',
      typedBy(ONE),
    );
    await personal.export(from(8), 'json', typedBy(ONE));
    await org.ingest.export(from(16, undefined, { 'user.id': 'd' }), 'json', typedBy(''));
    expect(await org.costs('MEMBER')).toEqual({
      [ONE]: '1.00',
      [TWO]: '2.00',
      'dev-03': '4.00',
      'dev-04@example.com': '8.00',
      'installation d': '16.00',
    });
  });

  test('an unexpanded variable is no name', async () => {
    const org = await service.org();
    await org.ingest.export(
      from(1, undefined, { 'user.id': 'a', 'enduser.id': '$USER' }),
      'json',
      typedBy(ONE),
    );
    await org.send(
      from(2, '${USER}@example.com', { 'user.id': 'b' }),
      from(4, undefined, { 'enduser.id': '%USERNAME%' }),
    );
    expect(await org.costs('MEMBER')).toEqual({ [ONE]: '1.00', 'installation b': '2.00', [LAPTOP]: '4.00' });
  });

  test("an address outside the organisation's domains is listed until it is merged, or the domain is its own", async () => {
    const org = await service.org();
    const noReply = '1+dev-01@users.noreply.example.net';
    await org.send(from(1, ONE), logs([spending(1, { ...dev(2), 'user.id': 'b' })]));
    await org.ingest.export(from(2), 'json', typedBy(noReply));
    for (const name of ['dev-03@example.org', 'dev-04@eu.example.com'])
      await org.ingest.export(from(4, undefined, { 'user.id': name }), 'json', typedBy(name));
    const listed = async () => {
      await org.settled();
      const { outsideAddresses } = await org.org('outsideAddresses { member { label } likely { label } }');
      return outsideAddresses.map(({ member, likely }) => [member.label, likely?.label]);
    };
    expect(await listed()).toEqual([
      [noReply, ONE],
      ['dev-03@example.org', undefined],
    ]);
    expect(await org.org('emailDomains')).toEqual({ emailDomains: ['example.com'] });

    await org.data(
      `mutation { mergeMember(id: ${await org.memberId(noReply)}, intoId: ${await org.memberId(ONE)}) { id } }`,
    );
    await org.mutate('updateOrg', { emailDomains: [' @Example.com', 'example.org'] });
    expect(await listed()).toEqual([]);
    await expect(org.mutate('updateOrg', { emailDomains: [ONE] })).rejects.toThrow('is not a domain');
    // The two names are one person now, so the installation's link holds again.
    await org.send(from(8));
    expect((await org.costs('MEMBER'))[ONE]).toBe('11.00');
  });
});

describe('an installation', () => {
  const story = () => [from(1), from(2, ONE), from(4), from(8, TWO), from(16)];

  test.each(['one by one', 'in one write'])(
    'is linked from its first name to its second, %s',
    async (how) => {
      const org = await service.org();
      if (how === 'in one write') await service.whilePaused(() => org.send(...story()));
      else for (const item of story()) await org.send(item).then(() => org.settled());
      expect(await org.costs('MEMBER')).toEqual({ [LAPTOP]: '17.00', [ONE]: '6.00', [TWO]: '8.00' });
      expect(await links(org)).toMatchObject([{ active: false, member: { label: ONE }, offered: null }]);
    },
  );

  test.concurrent('that sends $1 with its email and $1 without is one member', async () => {
    const org = await service.org();
    await org.send(from(1, ONE), from(1));
    expect(await org.costs('MEMBER')).toEqual({ [ONE]: '2.00' });
    expect(await org.org('members { label }')).toEqual({ members: [{ label: ONE }] });
  });

  test.concurrent('is not linked under a personal or a workload key, nor to another account', async () => {
    const org = await service.org();
    const personal = await org.newKey('INGEST', { memberEmail: TWO });
    const ci = await org.newKey('INGEST', { workload: 'CI' });
    await personal.export(from(1, ONE));
    await ci.export(from(2, ONE, { 'user.id': 'runner' }));
    await org.send(from(4), from(8, undefined, { 'user.id': 'runner' }));
    const account = (id) => ({ 'user.id': 'shared', 'user.account_uuid': id });
    await org.send(
      from(16, ONE, account('a')),
      from(32, undefined, account('a')),
      from(64, undefined, account('b')),
    );
    expect(await org.costs('MEMBER')).toEqual({
      [TWO]: '1.00',
      CI: '2.00',
      [LAPTOP]: '4.00',
      'installation runner': '8.00',
      [ONE]: '48.00',
      'account b': '64.00',
    });
  });

  test.concurrent(
    'offers its earlier history, and a second name still ends the link once that is accepted',
    async () => {
      const org = await service.org();
      const other = { 'user.id': 'desktop' };
      await org.send(from(1), from(2, ONE), from(4, undefined, other), from(8, TWO, other));
      expect(await links(org)).toMatchObject([
        { active: true, member: { label: ONE }, offered: { label: LAPTOP }, offeredCost: '1.00' },
        { member: { label: TWO }, offeredCost: '4.00' },
      ]);
      const acceptAll = () => org.data('mutation { acceptLinkOffers }');
      expect([await acceptAll(), await acceptAll()]).toEqual([
        { acceptLinkOffers: 2 },
        { acceptLinkOffers: 0 },
      ]);
      expect(await org.costs('MEMBER')).toEqual({ [ONE]: '3.00', [TWO]: '12.00' });
      expect((await org.org('members { id }')).members).toHaveLength(2);

      await org.send(from(16, TWO), from(32));
      expect(await org.costs('MEMBER')).toEqual({ [ONE]: '3.00', [TWO]: '28.00', [LAPTOP]: '32.00' });
    },
  );

  test.concurrent('gets all back when its link is undone, and is not linked again', async () => {
    const org = await service.org();
    await org.send(from(1), from(2, ONE), from(4));
    const [{ id }] = await links(org);
    await org.data(`mutation { acceptLinkOffers(ids: [${id}]) }`);
    expect(await org.refusal(`mutation { acceptLinkOffers(ids: [${id}]) }`)).toBe('CONFLICT');
    await org.data(`mutation { undoLink(id: ${id}) }`);
    await org.send(from(8, ONE), from(16));
    expect(await org.costs('MEMBER')).toEqual({ [ONE]: '10.00', [LAPTOP]: '21.00' });
    expect(await links(org)).toEqual([]);
    expect(await org.refusal(`mutation { undoLink(id: ${id}) }`)).toBe('NOT_FOUND');
    expect((await org.org('auditLog(first: 2) { summary }')).auditLog).toEqual([
      { summary: `Undid the link of ${LAPTOP} to ${ONE}.` },
      { summary: 'Accepted the earlier history of 1 linked installation.' },
    ]);
  });

  test.concurrent("that two people shared is not the one's after the other is erased", async () => {
    const org = await service.org();
    await org.send(from(1, ONE), from(2, TWO));
    await org.data(`mutation { eraseMember(id: ${await org.memberId(TWO)}) { id } }`);
    await org.send(from(4));
    expect(await org.costs('MEMBER')).toMatchObject({ [ONE]: '1.00', [LAPTOP]: '4.00' });
  });
});

test.concurrent('many members are merged together, or none is', async () => {
  const org = await service.org();
  await org.newKey('INGEST', { workload: 'CI' });
  await org.send(...[1, 2, 4].map((dollars) => from(dollars, undefined, { 'user.id': `job-${dollars}` })));
  await org.settled();
  const { jobs, ci } = await org.org(
    'jobs: members(kinds: [INSTALLATION]) { id } ci: members(kinds: [WORKLOAD]) { id }',
  );
  const merge = (ids) => `mutation { mergeMembers(ids: [${ids}], intoId: ${ci[0].id}) { label } }`;
  const ids = jobs.map(({ id }) => id);
  expect(await org.refusal(merge([...ids, ci[0].id]))).toBe('BAD_USER_INPUT');
  expect(await org.refusal(merge([...ids, 2 ** 30]))).toBe('NOT_FOUND');
  expect(Object.keys(await org.costs('MEMBER'))).toHaveLength(3);
  await org.data(merge(ids));
  expect(await org.costs('MEMBER')).toEqual({ CI: '7.00' });
});

test.concurrent(
  'spend with no person, team or repository is summed, and a workload lacks no person',
  async () => {
    const org = await service.org();
    const ci = await org.newKey('INGEST', { workload: 'CI' });
    await ci.export(from(1, undefined, { 'user.id': 'job', 'vcs.repository.name': 'api' }));
    await org.send(
      from(2, undefined, { 'user.id': 'a', 'team.id': 'web' }),
      from(5, ONE, { 'team.id': 'web' }),
    );
    expect(await org.spend('unattributed { lacks cost ofCost }', { from: DAY })).toEqual({
      unattributed: [
        { lacks: 'PERSON', cost: '2.00', ofCost: 0.25 },
        { lacks: 'TEAM', cost: '1.00', ofCost: 0.125 },
        { lacks: 'REPOSITORY', cost: '7.00', ofCost: 0.875 },
      ],
    });
  },
);
