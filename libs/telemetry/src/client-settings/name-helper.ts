import { NAME_HEADER } from '../naming';

export const GIT_EMAIL = 'git config user.email';

/**
 * A command for Claude Code's `otelHeadersHelper`, in plain POSIX shell. Whatever `nameCommand` does, it prints valid
 * headers: the client would lose every export over a name that JSON or HTTP can't hold, so such a one is not sent.
 */
export function nameHelper(nameCommand = GIT_EMAIL): string {
  return [
    findingName(nameCommand),
    'LC_ALL=C',
    `case $who in ''|*[!\\ -~]*|*[\\"\\\\]*) printf '{}';; *) printf '{"${NAME_HEADER}":"%s"}' "$who";; esac`,
  ].join('; ');
}

/** Ours, or one of the admin's own that sends the same header. */
export const isNameHelper = (helper: unknown): helper is string =>
  typeof helper === 'string' && helper.includes(NAME_HEADER);

/** Sets the shell's variable `who`. */
export const findingName = (nameCommand = GIT_EMAIL): string =>
  `who=$(eval ${quoted(nameCommand)} 2>/dev/null </dev/null)`;

export const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
