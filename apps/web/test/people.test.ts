import { Client, dev, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt, service, visit } = useDashboard();

test('members are named, merged, parted and erased', async () => {
  const { org, admin, button } = await adminAt(
    '/settings/members',
    spending(3),
    spending(4, { 'user.email': undefined, 'enduser.id': 'ci' }),
  );
  await admin.submit(button('enduser.id', 'Name'), { Name: 'Build machine' });
  await admin.submit(button('Build machine', 'Merge'), { 'Count them as': 'dev-01@example.com' });
  await expect.poll(() => org.costs('MEMBER')).toEqual({ 'dev-01@example.com': '7.00' });
  await button('Counts as', 'Undo the merge').click();
  await admin.submit(button('Build machine', 'Erase'));
  await expect
    .poll(async () => Object.entries(await org.costs('MEMBER')))
    .toEqual([
      [expect.stringMatching(/^Erased/i), '4.00'],
      ['dev-01@example.com', '3.00'],
    ]);
});

test('a role and a link let someone in, ending the sign-in puts them out, and the log has it all', async () => {
  const { admin, page, button } = await adminAt('/settings/access', spending(3));
  await admin.submit('Give a role', { Email: 'finance@example.com', Role: 'Viewer' });
  const dialog = await admin.submit('Make a sign-in link', { For: 'finance@example.com' });
  const viewer = await (await visit(service.url)).signIn(await dialog.locator('code').innerText());
  expect(await viewer.figure('Token-billed cost')).toBe('$3.00');
  await page.reload();
  await button('By a link', 'End').click();
  await button('By a link', 'End').waitFor({ state: 'detached' });
  await viewer.open('/');
  expect(new URL(viewer.page.url()).pathname).toBe('/sign-in');
  expect(await viewer.accessibilityFaults()).toEqual([]);

  await admin.open('/settings/keys');
  await admin.submit(button('Ingest', 'Revoke'));
  await admin.open('/settings/privacy');
  await admin.submit('Change', { Days: '120' });
  await page.getByText('For 120 days.').waitFor();
  await admin.open('/settings/audit');
  expect((await admin.rows('Audit log')).map(([, change]) => change.split('\n')[0])).toEqual([
    'Changed privacy: days that requests are kept 120.',
    expect.stringMatching(/^Revoked the key "/),
    'Ended a sign-in of finance@example.com.',
    'Made a sign-in link for finance@example.com.',
    'Gave finance@example.com the role viewer.',
  ]);

  await admin.open('/settings');
  await admin.submit('Delete…', { 'Type its name to confirm': 'Example' });
  await page.getByLabel('Key or sign-in link').waitFor();
});

test('the dialogs say which role a merge leaves, and what an erasure does not remove', async () => {
  const { org, admin, page, button } = await adminAt('/settings/members', spending(3), spending(4, dev(2)));
  await org.data('mutation { setRole(email: "dev-01@example.com", role: ADMIN) { role } }');
  await org.mutate('createBudget', { name: "dev-01's cap", measure: 'TOTAL_COST', limit: '10' });
  const dialog = page.getByRole('dialog');
  await button('dev-01', 'Merge').click();
  await admin.fill(dialog, { 'Count them as': 'dev-02@example.com' });
  await dialog.getByText("The person's role will be admin").waitFor();
  await dialog.getByRole('button', { name: 'Merge' }).click();
  await page.getByText('Counts as dev-02').waitFor();

  await page.getByRole('button', { name: 'Erase' }).click();
  await dialog.getByText("Budget: dev-01's cap. Rename it.").waitFor();
  expect(await dialog.innerText()).toMatch(/Erased together\s+dev-01@example.com, dev-02@example.com/);

  // Someone else merges a third person in while the dialog is open.
  await org.send(logs([spending(1, dev(3))]));
  await org.settled();
  const [third, second] = [
    await org.memberId('dev-03@example.com'),
    await org.memberId('dev-02@example.com'),
  ];
  await org.data(`mutation { mergeMember(id: ${third}, intoId: ${second}) { id } }`);
  await dialog.getByRole('button', { name: 'Erase' }).click();
  await dialog.getByText('Something has changed since you looked').waitFor();
  await dialog.getByText('dev-03@example.com').waitFor();

  await admin.open(`/members/${third}`);
  await page.getByRole('heading', { name: 'dev-02@example.com' }).waitFor();
});

test('the only admin rotates their key and stays in, and a fleet keeps its new secret', async () => {
  const { org, admin, page, button } = await adminAt('/settings/keys');
  const rotate = async (row, hours) => {
    const dialog = await admin.submit(button(row, 'Rotate'), {
      'Hours for which the old secret still works': hours,
    });
    const secret = await dialog.locator('code').innerText();
    await dialog.getByRole('button', { name: 'Done' }).click();
    return new Client(service.url, secret);
  };
  await org.newKey('MEMBER', { name: 'laptop', memberEmail: 'dev-02@example.com' });
  const own = await rotate('you signed in with it', '0');
  expect(await own.data('{ me { role } }')).toEqual({ me: { role: 'ADMIN' } });
  await admin.open('/settings/keys');
  expect(await page.getByRole('row').filter({ hasText: 'laptop' }).innerText()).toContain(
    'dev-02@example.com',
  );

  const fleet = await rotate('Ingest', '24');
  await button('old secret', 'Revoke').click();
  await page.getByText('This ends the new secret as well as the old one').waitFor();
  await page.keyboard.press('Escape');
  await admin.submit(button('Ingest', 'End the old secret'));
  const statusOf = async (client) => (await client.export(logs([spending(1)]))).status;
  expect([await statusOf(org.ingest), await statusOf(fleet)]).toEqual([401, 200]);
});

test('a shared address outlives a sign-in by link, and the sign-in page shows only our own messages', async () => {
  const { org } = await adminAt('/', spending(3));
  const visitor = await visit(service.url);
  await visitor.open('/sign-in?error=Call+this+number');
  expect(await visitor.page.locator('main').innerText()).not.toContain('Call this number');

  await visitor.open('/sessions?range=7d&order=latest');
  await visitor.page.getByLabel('Key or sign-in link').waitFor();
  const { createSignInLink } = await org.data(
    'mutation { createSignInLink(email: "dev-01@example.com") { url } }',
  );
  await visitor.signIn(createSignInLink.url);
  expect(visitor.page.url()).toBe(`${service.url}/sessions?range=7d&order=latest`);
});
