import type { ReactNode } from 'react';
import { Page, SubPages } from '../../ui';
import { Access } from './access';
import { AuditLog } from './audit-log';
import { Billing } from './billing';
import { Destinations } from './destinations';
import { Keys } from './keys';
import { Members } from './members';
import { Organisation } from './organisation';
import { Prices } from './prices';
import { Privacy } from './privacy';
import { Roster } from './roster';

export default function Settings(): ReactNode {
  return (
    <Page title="Settings">
      <SubPages
        label="Settings"
        pages={[
          { path: '/settings', name: 'Organisation', Content: Organisation },
          { path: '/settings/members', name: 'Members', Content: Members },
          { path: '/settings/roster', name: 'Roster', Content: Roster },
          { path: '/settings/billing', name: 'Billing', Content: Billing },
          { path: '/settings/prices', name: 'Prices', Content: Prices },
          { path: '/settings/keys', name: 'Keys', Content: Keys },
          { path: '/settings/access', name: 'Sign-in', Content: Access },
          { path: '/settings/slack', name: 'Slack and webhooks', Content: Destinations },
          { path: '/settings/privacy', name: 'Privacy', Content: Privacy },
          { path: '/settings/audit', name: 'Audit log', Content: AuditLog },
        ]}
      />
    </Page>
  );
}
