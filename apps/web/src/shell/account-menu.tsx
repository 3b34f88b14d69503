import type { ReactNode } from 'react';
import { send, useAction } from '../api';
import { words } from '../format';
import { Icon, Menu, Problem, Tabs } from '../ui';
import { THEMES, useTheme } from './theme';
import { useViewer } from './viewer';

export function AccountMenu(): ReactNode {
  const { org, role, member, team, otherOrgs } = useViewer();
  const [theme, setTheme] = useTheme();
  const leave = useAction(async (route: string, landing: string, body?: object) => {
    await send('POST', route, body);
    location.assign(landing);
  });
  return (
    <Menu
      className="account"
      label={
        <>
          <span className="clip">{org.name}</span>
          <Icon name="down" />
        </>
      }
    >
      <p className="menu-note">
        {member && <strong className="clip">{member.label}</strong>}
        {words(role)}
        {team && ` of ${team.name}`} · {org.timeZone}
      </p>
      {otherOrgs.map(({ id, name }) => (
        <button key={id} onClick={() => leave.run('/auth/switch', '/', { orgId: id })}>
          Switch to {name}
        </button>
      ))}
      <a href="/explorer">API explorer</a>
      <div className="menu-note">
        <Tabs label="Theme" choices={THEMES} value={theme} onChange={setTheme} />
      </div>
      <button onClick={() => leave.run('/auth/sign-out', '/sign-in')}>Sign out</button>
      {leave.failure && <Problem failure={leave.failure} />}
    </Menu>
  );
}
