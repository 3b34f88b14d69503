/** Where a client should send its telemetry. */
export interface Destination {
  endpoint: string;
  ingestKey: string;
  /** A shell command that prints who is at the keyboard. Null for none, and left out for git's email. */
  nameCommand?: string | null;
  /** Adds the hooks that let a budget warn or stop. This is what they do while Tokentab can't be asked. */
  guard?: 'allow' | 'stop';
  /** Where they ask, if the telemetry goes to a Collector. */
  guardEndpoint?: string;
}

/** A settings file's contents, or a table within it. */
export type Table = Record<string, unknown>;

/** One source of settings. `origin` is a file's path, or `ENVIRONMENT`. */
export interface Layer {
  origin: string;
  settings: Table;
  managed?: boolean;
}

export const ENVIRONMENT = 'the environment';

export type Environment = Record<string, string | undefined>;

export type Protocol = 'http/protobuf' | 'http/json' | 'grpc';

/** Where one signal goes under the settings in force. */
export interface Route {
  signal: 'logs' | 'metrics' | 'traces';
  protocol: Protocol;
  /** The whole address, with its path. */
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** The setting that gave the address, in words. */
  origin: string;
  /** That setting is a managed one, which the user's own can't override. */
  managed?: boolean;
  /** A program of the user's adds headers, which we don't run. */
  hasHeadersHelper?: boolean;
}

/** A fault loses spend. A warning doesn't, or may not. */
export interface Problem {
  level: 'fault' | 'warning';
  what: string;
  remedy: string;
}

export interface Inspection {
  /** Whether telemetry is switched on. Routes are given either way. */
  enabled: boolean;
  routes: Route[];
  /** Every place that the settings name for telemetry, in use or not: an address, or words. */
  destinations: string[];
  problems: Problem[];
  naming?: Naming;
}

/** How a sender who isn't signed in gets a name. */
export interface Naming {
  /** One that the settings spell out, which wins. */
  fixed?: { name: string; origin: string };
  /** A shell command that prints the header. */
  helper?: string;
}

/** What `tokentab setup` and `tokentab doctor` know of one coding agent. */
export interface ClientSettings {
  /** As typed on the command line. */
  id: string;
  name: string;
  /** Its program, where its `--version` decides what the settings do. */
  command?: string;
  /** `jsonc` is JSON with comments. */
  format: 'json' | 'jsonc' | 'toml';
  userFile(home: string, env: Environment): string;
  /** Undefined where the agent has none on that platform. */
  managedFolder(platform: string): string | undefined;
  /** Within the managed folder. `defaults` yields to the user's file, and the others override it. */
  managedFiles: { main: string; defaults?: string; dropInFolder?: string };
  /** The settings with telemetry sent to the destination and content logging off. The rest is kept. */
  configure(settings: Table, destination: Destination): Table;
  /** `files` run from the weakest to the strongest. `version` is the installed one, where that is known. */
  inspect(files: Layer[], env: Environment, version?: string): Inspection;
}
