import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { signedIn } from './signing-in';

const service = useService();

test('the audit log has each change with its maker, and no name, secret or failed change', async () => {
  const org = await service.org();
  const { setRole } = await org.data(
    'mutation { setRole(email: "dev-30@example.com", role: ADMIN) { member { id } } }',
  );
  const admin = await signedIn(org, 'dev-30@example.com');
  const key = await admin.mutate('createKey', {
    name: 'Laptop of dev-31',
    role: 'MEMBER',
    memberEmail: 'dev-31@example.com',
  });
  await admin.mutate('createSlackDestination', {
    name: 'Team',
    webhookUrl: 'http://127.0.0.1:1/webhook-secret',
  });
  await admin.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY' });
  expect(await admin.refusal('mutation { updatePrivacy(input: {retentionDays: 99}) { id } }')).toBe(
    'BAD_USER_INPUT',
  );

  const { auditLog } = await org.org('auditLog { actor action details }');
  expect(auditLog.map(({ actor, action }) => `${actor}: ${action}`)).toEqual([
    'dev-30@example.com: updatePrivacy',
    'dev-30@example.com: createSlackDestination',
    'dev-30@example.com: createKey',
    'key "First admin key": createSignInLink',
    'key "First admin key": setRole',
  ]);
  const details = auditLog.map((entry) => JSON.parse(entry.details));
  expect(details[0].input).toEqual({ privacyMode: 'AGGREGATE_ONLY' });
  expect(details[2]).toMatchObject({ input: { role: 'MEMBER' }, resultId: key.id });
  expect(details[4]).toMatchObject({ role: 'ADMIN', memberId: Number(setRole.member.id) });
  expect(JSON.stringify(details)).not.toMatch(/dev-3|secret/);
});

test('a dry run is not logged, and the log is paged by id', async () => {
  const org = await service.org();
  await org.mutate('updateOrg', { name: 'First' });
  await org.mutate(
    'editRoster',
    { dryRun: true, rows: [{ email: 'dev-01@example.com', team: 'web' }] },
    'people',
  );
  await org.newKey('VIEWER');
  const { auditLog } = await org.org('auditLog(first: 1) { id action }');
  expect(auditLog).toMatchObject([{ action: 'createKey' }]);
  expect(await org.org(`auditLog(after: ${auditLog[0].id}) { action }`)).toEqual({
    auditLog: [{ action: 'updateOrg' }],
  });
});
