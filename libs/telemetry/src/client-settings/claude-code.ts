import { join } from 'node:path';
import lt from 'semver/functions/lt.js';
import { isUnexpanded } from '../naming';
import {
  type ClientSettings,
  type Destination,
  ENVIRONMENT,
  type Environment,
  type Inspection,
  type Layer,
  type Naming,
  type Problem,
  type Protocol,
  type Route,
  type Table,
} from './client';
import { withGuardHooks } from './guard-hooks';
import { find, type Found, narrowedTo, problem, sectionOf, without } from './layers';
import { isNameHelper, nameHelper } from './name-helper';
import { DEFAULT_ENDPOINT, headersInList, isSameAddress, signalUrl } from './otlp-options';

const ID = 'claude-code';
const SIGNALS = ['logs', 'metrics', 'traces'] as const;
const PROTOCOLS: unknown[] = ['http/protobuf', 'http/json', 'grpc'] satisfies Protocol[];
const HEADERS_HELPER = 'otelHeadersHelper';
/** With no protocol set, earlier versions export nothing, and this one uses http/protobuf. */
const FIRST_WITH_DEFAULT_PROTOCOL = '2.1.323';

const CONTENT_SWITCHES = [
  'OTEL_LOG_USER_PROMPTS',
  'OTEL_LOG_ASSISTANT_RESPONSES',
  'OTEL_LOG_SYSTEM_PROMPTS',
  'OTEL_LOG_TOOL_DETAILS',
  'OTEL_LOG_TOOL_CONTENT',
  'OTEL_LOG_RAW_API_BODIES',
];

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

const exporterName = (signal: string): string => `OTEL_${signal.toUpperCase()}_EXPORTER`;
const optionName = (option: string, signal?: string): string =>
  `OTEL_EXPORTER_OTLP_${signal ? `${signal.toUpperCase()}_` : ''}${option}`;
const itemsOf = (list: unknown): string[] =>
  String(list ?? '')
    .split(',')
    .flatMap((item) => item.trim() || []);

/** For `env` in Claude Code's settings. Of its protocols, http/protobuf is the one that retries. */
function claudeCodeEnv({ endpoint, ingestKey }: Destination): Record<string, string> {
  return {
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    OTEL_LOGS_EXPORTER: 'otlp',
    OTEL_METRICS_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer ${ingestKey}`,
    OTEL_METRICS_INCLUDE_REPOSITORY: '1',
    // Off in so many words, since the settings file overrides the shell.
    ...Object.fromEntries(CONTENT_SWITCHES.map((name) => [name, '0'])),
  };
}

export const CLAUDE_CODE_SETTINGS: ClientSettings = {
  id: ID,
  name: 'Claude Code',
  command: 'claude',
  format: 'json',
  userFile: (home, env) => join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
  managedFolder: (platform) => MANAGED_FOLDERS[platform] ?? '/etc/claude-code',
  managedFiles: { main: 'managed-settings.json', dropInFolder: 'managed-settings.d' },
  configure,
  inspect,
};

function configure(settings: Table, destination: Destination): Table {
  const old = sectionOf(settings, 'env');
  const ours = claudeCodeEnv(destination);
  for (const name of ['logs', 'metrics'].map(exporterName)) {
    // Such as prometheus, which works beside OTLP.
    const others = itemsOf(old[name]).filter((exporter) => exporter !== 'none');
    ours[name] = [...new Set([...others, 'otlp'])].join(',');
  }

  // Headers that were meant for another destination are its secrets. Those for ours may be a proxy's.
  const staying = isSameAddress(old[optionName('ENDPOINT')], destination.endpoint);
  if (staying) {
    const others = itemsOf(old[optionName('HEADERS')]).filter((pair) => !/^authorization\s*=/i.test(pair));
    ours[optionName('HEADERS')] = [...others, ours[optionName('HEADERS')]].join(',');
  }
  // A signal's own options would override ours, or take our key to another address.
  const bySignal = SIGNALS.flatMap((signal) =>
    ['ENDPOINT', 'PROTOCOL', 'HEADERS'].map((option) => optionName(option, signal)),
  );
  const env = { ...without(old, bySignal), ...ours };
  const helper = helperFor(destination, settings[HEADERS_HELPER], staying);
  return withGuardHooks(
    helper === undefined
      ? { ...without(settings, [HEADERS_HELPER]), env }
      : { ...settings, env, [HEADERS_HELPER]: helper },
    destination,
  );
}

/** The client runs one helper, and the user's own may carry a proxy's token. */
function helperFor({ nameCommand }: Destination, old: unknown, staying: boolean): unknown {
  const isTheirs = staying && old !== undefined && !isNameHelper(old);
  if (isTheirs && nameCommand) throw new Error(`it has its own ${HEADERS_HELPER}, and there can be only one`);
  if (isTheirs || (staying && old !== undefined && nameCommand === undefined)) return old;
  return nameCommand === null ? undefined : nameHelper(nameCommand);
}

function inspect(files: Layer[], env: Environment, version?: string): Inspection {
  const variables = [{ origin: ENVIRONMENT, settings: env }, ...narrowedTo(files, 'env')];
  const problems: Problem[] = [];
  const note = (level: Problem['level'], what: string, cause?: Found): void =>
    void problems.push(problem(level, what, ID, cause && { ...cause, overridable: !isBySignal(cause) }));

  const mainSwitch = find(variables, 'CLAUDE_CODE_ENABLE_TELEMETRY');
  const enabled = isOn(mainSwitch);
  if (!enabled) note('fault', 'Telemetry is off', mainSwitch);

  const helper = find(files, HEADERS_HELPER)?.value;
  const hasHeadersHelper = helper !== undefined && !isNameHelper(helper);
  const routes = SIGNALS.flatMap((signal): Route[] => {
    const exporter = find(variables, exporterName(signal));
    const chosen = optionFor(variables, 'PROTOCOL', signal);
    const protocol = chosen?.value ?? 'http/protobuf';
    if (!itemsOf(exporter?.value).includes('otlp')) {
      if (enabled && signal === 'logs')
        note('fault', 'Events are not exported, and all spend comes from them', exporter);
      if (enabled && signal === 'metrics')
        note('warning', "Metrics are not exported, so lost events can't be noticed", exporter);
      return [];
    }
    if (!PROTOCOLS.includes(protocol)) {
      note('fault', `The protocol for ${signal} is not http/protobuf, http/json or grpc`, chosen);
      return [];
    }
    if (!chosen && version && lt(version, FIRST_WITH_DEFAULT_PROTOCOL)) {
      note('fault', `No protocol is set for ${signal}, and Claude Code ${version} needs one`);
      return [];
    }
    if (!chosen && !version && signal === 'logs')
      note('warning', `No protocol is set, which Claude Code needs before ${FIRST_WITH_DEFAULT_PROTOCOL}`);
    if (protocol === 'grpc' && signal === 'logs')
      note('warning', 'Over gRPC a batch is not sent again after a passing fault', chosen);
    return [{ ...routeOf(variables, signal, protocol as Protocol), hasHeadersHelper }];
  });

  for (const found of CONTENT_SWITCHES.flatMap((name) => find(variables, name) ?? [])) {
    if (!/^(0|false|no|off)$/i.test(String(found.value)))
      note('warning', 'Content is sent with the telemetry', found);
  }
  const named = [undefined, ...SIGNALS].flatMap(
    (signal) => find(variables, optionName('ENDPOINT', signal)) ?? [],
  );
  const destinations = [...routes.map(({ url }) => url), ...named.map(({ value }) => String(value))];
  const repository = find(variables, 'OTEL_METRICS_INCLUDE_REPOSITORY');
  if (enabled && !isOn(repository)) note('warning', 'No repository is sent', repository);

  const naming: Naming = { fixed: fixedName(variables, problems) };
  // Only the exporter for HTTP runs it.
  if (isNameHelper(helper) && routes[0]?.protocol !== 'grpc') naming.helper = helper;
  return { enabled, routes, destinations, problems, naming };
}

const isOn = (found?: Found): boolean => /^(1|true|yes|on)$/i.test(String(found?.value));

/** The name in the resource's attributes. Any of those that holds a variable is added to `problems`. */
function fixedName(variables: Layer[], problems: Problem[]): Naming['fixed'] {
  const found = find(variables, 'OTEL_RESOURCE_ATTRIBUTES');
  if (!found) return undefined;
  const origin = `${found.name} in ${found.origin}`;
  const attributes = headersInList(found.value);
  for (const [attribute, value] of Object.entries(attributes).filter(([, value]) => isUnexpanded(value))) {
    problems.push({
      level: 'warning',
      what: `${attribute} is sent as the very text "${value}", since Claude Code expands no variable (${origin}).`,
      remedy:
        'Take it out. To name each person, use "tokentab setup", with --name-command if not by git\'s email.',
    });
  }
  const name = attributes['user.email'] ?? attributes['enduser.id'];
  return name && !isUnexpanded(name) ? { name, origin } : undefined;
}

function isBySignal({ name }: Found): boolean {
  return SIGNALS.some((signal) => name.startsWith(optionName('', signal)));
}

/** A signal's own option wins, but only a managed one wins over a managed general option. */
function optionFor(variables: Layer[], option: string, signal: string): Found | undefined {
  const general = find(variables, optionName(option));
  const own = find(variables, optionName(option, signal));
  return general?.managed && !own?.managed ? general : (own ?? general);
}

function routeOf(variables: Layer[], signal: Route['signal'], protocol: Protocol): Route {
  // The client sends a managed key to a managed address alone.
  const locked = find(variables, optionName('HEADERS'))?.managed;
  const endpoint = optionFor(
    variables.filter(({ managed }) => managed || !locked),
    'ENDPOINT',
    signal,
  );
  const address = String(endpoint?.value ?? DEFAULT_ENDPOINT[protocol === 'grpc' ? 'grpc' : 'http']);
  const isWhole = protocol === 'grpc' || (endpoint && isBySignal(endpoint));
  return {
    signal,
    protocol,
    url: isWhole ? address : signalUrl(address, signal),
    headers: {
      ...headersInList(find(variables, optionName('HEADERS'))?.value),
      ...headersInList(optionFor(variables, 'HEADERS', signal)?.value),
    },
    origin: endpoint ? `${endpoint.name} in ${endpoint.origin}` : 'the default',
    managed: endpoint?.managed,
  };
}
