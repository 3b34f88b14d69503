import { NAME_HEADER } from '../naming';
import type { Destination, Table } from './client';
import { isTable, sectionOf } from './layers';
import { findingName, quoted } from './name-helper';

export const VERDICT_PATH = '/v1/verdict';
export const GUARD_HEADERS = {
  session: 'Tokentab-Session',
  repository: 'Tokentab-Repository',
  event: 'Tokentab-Event',
};

/** One refuses a prompt, and the other ends work under way, in background agents too. */
const EVENTS = ['UserPromptSubmit', 'PostToolBatch'];
/** Curl's, and the client's for the whole hook. One that stops on a failure can afford to be sure of it. */
const SECONDS = { allow: [0.8, 1], stop: [5, 10] } as const;
const UNREACHABLE = "Tokentab can't be asked, and this workload is set to stop then.";

/** What a hook prints, for Claude Code to obey. */
export const hookOutput = (action: 'WARN' | 'STOP', text: string): string =>
  JSON.stringify(action === 'STOP' ? { continue: false, stopReason: text } : { systemMessage: text });

/**
 * In plain POSIX shell. It never reads its input, which is content, and prints only an answer that is Tokentab's: the
 * client would hand any other text to the model. It always exits with 0, since 2 shows the command with its key.
 */
function hookCommand(
  event: string,
  { endpoint, ingestKey, nameCommand, guard = 'allow', guardEndpoint = endpoint }: Destination,
): string {
  const headers = [
    quoted(`Authorization: Bearer ${ingestKey}`),
    quoted(`${GUARD_HEADERS.event}: ${event}`),
    `"${GUARD_HEADERS.session}: $CLAUDE_CODE_SESSION_ID"`,
    `"${GUARD_HEADERS.repository}: $repo"`,
    `"${NAME_HEADER}: $who"`,
  ];
  return [
    'cd "${CLAUDE_PROJECT_DIR:-.}" 2>/dev/null',
    nameCommand === null ? 'who=' : findingName(nameCommand),
    'LC_ALL=C',
    // Only owner/name, since a remote's address can hold a token.
    'repo=$(git remote get-url origin 2>/dev/null); repo=${repo%/}; repo=${repo%.git}; owner=${repo%/*}',
    'repo=${repo:+${owner##*[/:@]}/${repo##*[/:@]}}',
    'case $who in *[!\\ -~]*) who=;; esac',
    'case $repo in *[!\\ -~]*) repo=;; esac',
    `said=$(curl -sf -m ${SECONDS[guard][0]} -X POST ${headers.map((header) => `-H ${header}`).join(' ')} ${quoted(guardEndpoint + VERDICT_PATH)} </dev/null 2>/dev/null)`,
    `case $said in '{}'|'{"systemMessage":'*'}'|'{"continue":false,'*'}') ;; *) said=${quoted(guard === 'stop' ? hookOutput('STOP', UNREACHABLE) : '{}')};; esac`,
    `case $said in '{"continue"'*) [ -z "$TOKENTAB_STOP_FILE" ] || printf '%s\\n' "$said" >"$TOKENTAB_STOP_FILE";; esac`,
    `printf %s "$said"`,
  ].join('; ');
}

const isOurs = (hook: unknown): boolean =>
  isTable(hook) && String(hook.command).includes(GUARD_HEADERS.session);

/** The settings with our hooks beside any others. Without `guard`, ours stay only if they were there, and get the new key. */
export function withGuardHooks(settings: Table, destination: Destination): Table {
  if (!destination.guard && !JSON.stringify(settings.hooks ?? '').includes(GUARD_HEADERS.session))
    return settings;
  const guard =
    destination.guard ?? (JSON.stringify(settings.hooks).includes('is set to stop then') ? 'stop' : 'allow');
  const hooks = { ...sectionOf(settings, 'hooks') };
  for (const event of EVENTS) {
    const groups = hooks[event] ?? [];
    if (!Array.isArray(groups)) throw new Error(`its hooks.${event} is not a list`);
    const others = groups.flatMap((group: unknown) => {
      if (!isTable(group) || !Array.isArray(group.hooks) || !group.hooks.some(isOurs)) return [group];
      const theirs = group.hooks.filter((hook) => !isOurs(hook));
      return theirs.length > 0 ? [{ ...group, hooks: theirs }] : [];
    });
    const ours = {
      type: 'command',
      command: hookCommand(event, { ...destination, guard }),
      timeout: SECONDS[guard][1],
    };
    hooks[event] = [...others, { hooks: [ours] }];
  }
  return { ...settings, hooks };
}
