import { CLAUDE_CODE_SETTINGS, setupCommandLine } from '@tokentab/telemetry';

/** Two ways to make Claude Code send its telemetry to this address. */
export function clientSetup(
  endpoint: string,
  ingestKey: string,
  { nameCommand, guard }: { nameCommand?: null; guard?: 'allow' } = {},
): { settingsJson: string; command: string } {
  return {
    settingsJson: JSON.stringify(
      CLAUDE_CODE_SETTINGS.configure({}, { endpoint, ingestKey, nameCommand, guard }),
      null,
      2,
    ),
    command:
      setupCommandLine(undefined, endpoint, ingestKey) +
      (nameCommand === null ? ' --no-name' : '') +
      (guard ? ' --guard' : ''),
  };
}
