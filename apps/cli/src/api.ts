import { type Command, Option } from 'commander';
import { printable } from './wording';

/** Where the service is, and the key to use there. */
export interface Connection {
  url: string;
  key?: string;
}

/** Adds `--url` and `--key`, the same for every command that talks to the service. */
export function connected(command: Command, keyDescription: string): Command {
  const url = new Option('--url <address>', "the service's address")
    .env('TOKENTAB_URL')
    .default('http://127.0.0.1:4318');
  return command
    .addOption(url.argParser(checkedUrl))
    .addOption(new Option('--key <key>', keyDescription).env('TOKENTAB_KEY'));
}

function checkedUrl(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new Error('--url must start with http:// or https://.');
  return text.replace(/\/+$/, '');
}

export async function callService(
  { url, key }: Connection,
  path: string,
  init: RequestInit = {},
): Promise<Response> {
  if (!key) throw new Error('Give a key with --key, or in TOKENTAB_KEY.');
  try {
    return await fetch(url + path, { ...init, headers: { authorization: `Bearer ${key}`, ...init.headers } });
  } catch (error) {
    const { cause, message } = error as Error & { cause?: { code?: string; message?: string } };
    throw new Error(
      `Can't reach ${url} (${cause?.code ?? cause?.message ?? message}). Check --url or TOKENTAB_URL.`,
      { cause: error },
    );
  }
}

/** What it throws has the first error's `code`. */
export async function askService<Data>(
  connection: Connection,
  query: string,
  variables?: object,
): Promise<Data> {
  const response = await callService(connection, '/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const answer = await jsonIn<{ data: Data; errors: { message: string; extensions?: { code?: string } }[] }>(
    response,
  );
  if (answer.data && !answer.errors) return answer.data;
  const [error] = answer.errors ?? [];
  throw Object.assign(failureOf(response, error?.message), { code: error?.extensions?.code });
}

type Body<Answer> = Partial<Answer & { code: string; message: string }>;

/** GraphQL has its warnings among the extensions, and the other routes have them beside the answer. */
interface Warned {
  warnings?: { message: string }[];
  extensions?: Warned;
}

/** A command may ask several times with the same arguments. */
const printedWarnings = new Set<string>();

export const forgetWarnings = (): void => printedWarnings.clear();

/** On standard error, which keeps it out of a piped result. */
export function warn(message: string): void {
  if (!printedWarnings.has(message)) console.error(`tokentab: warning: ${printable(message)}`);
  printedWarnings.add(message);
}

/** Empty where it is not JSON. Its warnings are printed. */
export async function jsonIn<Answer>(response: Response): Promise<Body<Answer>> {
  const answer = (await response.json().catch(() => ({}))) as Body<Answer> & Warned;
  for (const { message } of answer.extensions?.warnings ?? answer.warnings ?? []) warn(message);
  return answer;
}

/** Tokentab always says why, so an answer that doesn't is another program's. */
export function failureOf({ url, status }: Response, message?: string): Error {
  return new Error(
    message ??
      `${new URL(url).origin} answered ${status}, and not as Tokentab does. Check --url, and the size limit of any proxy on the way.`,
  );
}
