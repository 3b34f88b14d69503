import { type ReactNode, useState } from 'react';
import { graphql, mutate, useAction, useApi } from '../../api';
import { longDay } from '../../format';
import { useChoice, useParam, useViewer } from '../../state';
import { Button, Card, CheckField, Copyable, Loaded, Problem, Tabs } from '../../ui';

const SETTINGS = graphql(`
  query ClientSettings($key: String!, $named: Boolean!, $guard: Boolean!) {
    org { clientSettings(ingestKey: $key, named: $named, guard: $guard) { settingsJson command } }
  }
`);
const CREATE_KEY = graphql(`
  mutation CreateIngestKey($name: String!) { createKey(input: { name: $name, role: INGEST }) { secret } }
`);

const [POSIX, WINDOWS] = ['macOS and Linux', 'Windows'];
/** The visitor's own comes first, since a helper that fails on Windows stops all exports. */
const SYSTEMS = navigator.userAgent.includes('Windows') ? { WINDOWS, POSIX } : { POSIX, WINDOWS };

export function ClientSettings(): ReactNode {
  const { today } = useViewer().org;
  const [secret, setSecret] = useState<string>();
  const [system, setSystem] = useChoice<keyof typeof SYSTEMS>('system', SYSTEMS);
  const key = secret ?? 'YOUR_INGEST_KEY';
  const named = system === 'POSIX';
  const [hooks, setHooks] = useParam('hooks');
  // They are shell commands, as the helper that names people is.
  const guard = named && hooks !== '';
  const query = useApi(SETTINGS, { key, named, guard });
  const create = useAction(async () => {
    setSecret((await mutate(CREATE_KEY, { name: `Clients, ${longDay(today)}` })).createKey.secret);
  });
  return (
    <Card
      title="1. Paste the settings"
      lead={
        secret
          ? 'The new key is filled in. Copy it now, since it is shown only here.'
          : 'They need an ingest key, which can send telemetry and read nothing. Use one that you have, or make one.'
      }
      actions={
        !secret && (
          <Button kind="primary" aria-disabled={create.busy} onClick={() => create.run()}>
            Make a key and fill it in
          </Button>
        )
      }
    >
      {create.failure && <Problem failure={create.failure} />}
      <div>
        <Tabs label="The clients' system" choices={SYSTEMS} value={system} onChange={setSystem} />
      </div>
      <p className="muted">
        {named ? (
          "These name each person by git's email, with a helper that needs a POSIX shell."
        ) : (
          <>
            These leave out the helper that names each person, which needs a POSIX shell. Name people in a
            logon script: <code>setx OTEL_RESOURCE_ATTRIBUTES enduser.id=%USERNAME%@example.com</code>
          </>
        )}
      </p>
      {named && (
        <CheckField
          label="Add the hooks that let a budget warn or stop"
          hint="They need a shell, curl and git, and send no content. If Tokentab is down, work goes on."
          checked={guard}
          onChange={({ target }) => setHooks(target.checked ? 'on' : '', { replace: true })}
        />
      )}
      <Loaded query={query} height={320}>
        {({ org: { clientSettings } }) => (
          <>
            <p>
              Add this to <code>~/.claude/settings.json</code>, or to your managed settings, and restart
              Claude Code:
            </p>
            <Copyable label="Settings" text={clientSettings.settingsJson} />
            <p>Or let this add it, with a backup:</p>
            <Copyable label="Command" text={clientSettings.command} />
            <p>
              For the history before today, run this on each machine. It reads Claude Code's transcripts, and
              sends no prompt, reply or path:
            </p>
            <Copyable label="Import" text={`tokentab import --url ${location.origin} --key ${key}`} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
