import type { NewOrg } from '@tokentab/orgs';
import { clientSetup } from './connect/client-setup';

/** What the first start prints. An operator's own token is not repeated. */
export function welcome(
  { org, adminKey, ingestKey }: NewOrg,
  url: string,
  signInLink: string,
  generatedOperatorToken?: string,
): string {
  const { settingsJson, command } = clientSetup(url, ingestKey, {
    nameCommand: process.platform === 'win32' ? null : undefined,
  });
  const ask = (query: string): string =>
    `curl ${url}/graphql -H "Authorization: Bearer ${adminKey}" -H "Content-Type: application/json" \\\n     -d '${JSON.stringify({ query })}'`;
  return `
Created "${org.name}", in the time zone ${org.timeZone}. Its keys are shown only this once:

   Admin key       ${adminKey}
   Ingest key      ${ingestKey}${generatedOperatorToken ? `\n   Operator token  ${generatedOperatorToken}  (creates more organisations)` : ''}

1. Add this to ~/.claude/settings.json, and restart Claude Code:

${settingsJson.replace(/^/gm, '   ')}

   Or let this add it, with a backup: ${command}

2. Say how you pay, since telemetry often doesn't: TOKEN for an API key, SUBSCRIPTION for seats.
   Until you do, that spend shows as of unknown billing. It applies to history too.

   ${ask('mutation { updateOrg(input: {defaultBillingMode: TOKEN}) { defaultBillingMode } }')}

3. Open the dashboard. This link works once, within a day; after that, paste the admin key there.

   ${signInLink}
`;
}
