import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { StartupError } from './errors';

export const PROCESS_ROLES = ['ingest', 'api', 'worker'] as const;

const port = z
  .string()
  .refine((text) => /^\d+$/.test(text) && Number(text) <= 65535, 'must be a port number, up to 65535')
  .transform(Number);

const wholeNumber = (least: number, most: number) =>
  z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most,
      `must be a whole number from ${least} to ${most}`,
    )
    .transform(Number);

const limit = wholeNumber(1, 1_000_000_000);

const url = (...schemes: string[]) =>
  z
    .string()
    .refine(
      (text) => schemes.some((scheme) => text.startsWith(`${scheme}://`)) && URL.canParse(text),
      `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
    );

const baseUrl = url('http', 'https').transform((text) => text.replace(/\/+$/, ''));

const list = z
  .string()
  .transform((text) => text.split(',').flatMap((item) => item.trim().toLowerCase() || []));

const hostAndPort = z
  .string()
  .refine(
    (text) => /^([a-z\d.-]+|\[[a-f\d:]+\])(:\d{1,5})?$/.test(text) && URL.canParse(`https://${text}`),
    'must be a comma-separated list of host or host:port',
  );

const addressOrRange = z.union(
  [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
  'must be a comma-separated list of IP addresses or ranges, such as 10.0.0.0/8',
);

const SETTINGS = z
  .object({
    HOST: z.string().default('127.0.0.1'),
    PORT: port.default(4318),
    GRPC_PORT: port.default(4317),
    PUBLIC_URL: baseUrl.optional(),
    DATA_DIR: z
      .string()
      .default(envPaths('tokentab', { suffix: '' }).data)
      .transform((path) => resolve(path)),
    DATABASE_URL: url('postgres', 'postgresql').optional(),
    DIRECT_DATABASE_URL: url('postgres', 'postgresql').optional(),
    REDIS_URL: url('redis', 'rediss').optional(),
    OPERATOR_TOKEN: z.string().regex(/^\S+$/, 'must have no spaces').optional(),
    METRICS_TOKEN: z.string().regex(/^\S+$/, 'must have no spaces').optional(),
    SECRET_KEY: z.string().min(32, 'must be at least 32 characters').optional(),
    OUTBOUND_HOSTS: list.pipe(z.array(hostAndPort)).default(['hooks.slack.com', 'slack.com']),
    SLACK_API_URL: baseUrl.default('https://slack.com/api'),
    ANTHROPIC_API_URL: baseUrl.default('https://api.anthropic.com'),
    OIDC_ISSUER: url('http', 'https')
      .refine(
        (text) => /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/.test(text),
        'must use https, unless it is on loopback',
      )
      .optional(),
    OIDC_CLIENT_ID: z.string().optional(),
    OIDC_CLIENT_SECRET: z.string().optional(),
    ROLES: list
      .pipe(z.array(z.enum(PROCESS_ROLES, 'must list ingest, api or worker')).min(1, 'must list a role'))
      .default([...PROCESS_ROLES]),
    CREATE_FIRST_ORG: z.stringbool('must be true or false').default(true),
    TRUSTED_PROXIES: list.pipe(z.array(addressOrRange)).default([]),
    SHUTDOWN_DELAY_SECONDS: wholeNumber(0, 300).default(0),
    MAX_EXPORTS_PER_SECOND: limit.default(10_000),
    MAX_VERDICTS_PER_SECOND: limit.default(10_000),
    MAX_API_CALLS_PER_SECOND: limit.default(200),
    MAX_NEW_MEMBERS_PER_DAY: limit.default(200_000),
    MAX_NEW_MODELS_PER_DAY: limit.default(20_000),
    MAX_NEW_SOURCES_PER_DAY: limit.default(20_000),
    MAX_STATEMENT_SECONDS: wholeNumber(1, 3600).default(30),
    LOG_LEVEL: z
      .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
      .default('info'),
  })
  .refine(({ DATABASE_URL, DIRECT_DATABASE_URL }) => DATABASE_URL || !DIRECT_DATABASE_URL, {
    path: ['DIRECT_DATABASE_URL'],
    error: 'needs DATABASE_URL too',
  })
  .refine(({ OIDC_ISSUER, OIDC_CLIENT_ID }) => !OIDC_ISSUER === !OIDC_CLIENT_ID, {
    path: ['OIDC_ISSUER'],
    error: 'and OIDC_CLIENT_ID must be set together',
  });

export const SETTING_NAMES = Object.keys(SETTINGS.shape);

export type Settings = z.output<typeof SETTINGS>;

/** An empty variable counts as unset. The error never quotes a value, which may hold a password. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const result = SETTINGS.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (result.success) return result.data;
  throw new StartupError(
    result.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join(' '),
  );
}
