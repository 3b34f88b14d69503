export const DEMO_DAYS = 90;

export const TEAMS = {
  Platform: { costCenter: 'Infrastructure', repositories: ['gateway', 'deploy', 'billing'] },
  Product: { costCenter: 'Applications', repositories: ['web', 'billing', 'design-system'] },
  Data: { costCenter: 'Infrastructure', repositories: ['pipelines', 'warehouse'] },
  Mobile: { costCenter: 'Applications', repositories: ['ios', 'android'] },
};

/** The roster's plans, with a fee a month and what a client that is signed in to each reports. */
export const PLANS = {
  API: { fee: 0, reported: undefined },
  'Team Standard': { fee: 25, reported: 'team' },
  'Team Premium': { fee: 125, reported: 'team' },
  'Max 5x': { fee: 100, reported: 'max' },
};

export const CHATGPT_FEE = 30;

/** Times are in days before the demo was made. */
export interface Developer {
  /** None for CI, and for someone whose machine never says. */
  email?: string;
  /** When their machine gets the settings that name them. Until then it is an anonymous installation. */
  namedFrom?: number;
  /** What their git has said in place of their email, for the last two weeks. */
  gitEmail?: string;
  /** Each of its sessions is a job in a new container, under the workload's key. */
  isCi?: true;
  team: keyof typeof TEAMS;
  /** None for someone whom the roster lacks, so that their billing is unknown. */
  plan?: keyof typeof PLANS;
  model: string;
  /** On a working day. */
  sessions: number;
  /** The chance that a session runs background agents. */
  background: number;
  /** When they move to a client with short notes. Some never do. */
  upgrades?: number;
  /** When they move on to the client that makes a call which has no category. */
  upgradesAgain?: number;
  /** The client that they have at first, if not the usual one. */
  oldClient?: string;
  onBedrock?: true;
  /** How their Codex is signed in, in its own word, if they use it too. */
  codex?: 'ApiKey' | 'Chatgpt';
  /** What last month's use past their seat was billed, in dollars. */
  pastSeat?: number;
  /** From when some of a seat holder's sessions have nobody signed in, as on an API key. */
  strayKeyFrom?: number;
  mapsHaiku?: true;
  /** The chance that a session's main thread is in fast mode. */
  fast?: number;
  sendsNoMetrics?: true;
  losesEventsFrom?: number;
  unpricedModelFrom?: number;
  /** The day of a session whose many agents ran for hours. */
  runaway?: number;
  starts?: number;
  stops?: number;
}

const OPUS = 'claude-opus-5-5';
const SONNET = 'claude-sonnet-5-6';
/** It has a surcharge for long prompts. */
const HAIKU = 'claude-haiku-5-5';

// prettier-ignore
const PEOPLE: Developer[] = [
  { team: 'Platform', plan: 'API', model: OPUS, sessions: 2.2, background: 0.6, oldClient: '2.1.320', runaway: 3 },
  { team: 'Platform', plan: 'API', model: OPUS, sessions: 2.4, background: 0.5, upgrades: 44, upgradesAgain: 11, fast: 0.25, codex: 'ApiKey' },
  { team: 'Platform', plan: 'API', model: OPUS, sessions: 1.6, background: 0.6, upgrades: 52, mapsHaiku: true },
  { team: 'Platform', plan: 'API', model: SONNET, sessions: 1, background: 0.3, upgrades: 38, namedFrom: 20 },
  { team: 'Platform', plan: 'API', model: OPUS, sessions: 1.7, background: 0.3, upgrades: 41, losesEventsFrom: 24 },
  { team: 'Platform', plan: 'Team Premium', model: OPUS, sessions: 1.8, background: 0.4, upgrades: 47, upgradesAgain: 9, strayKeyFrom: 45 },
  { team: 'Product', plan: 'Team Premium', model: OPUS, sessions: 2.2, background: 0.5, upgrades: 35, upgradesAgain: 10, pastSeat: 128 },
  { team: 'Product', plan: 'Team Premium', model: OPUS, sessions: 1.5, background: 0.5 },
  { team: 'Product', plan: 'Team Premium', model: SONNET, sessions: 0.3, background: 0, upgrades: 50 },
  { team: 'Product', plan: 'Team Standard', model: SONNET, sessions: 1.2, background: 0.2, upgrades: 33, upgradesAgain: 8, pastSeat: 21.4, codex: 'Chatgpt' },
  { team: 'Product', plan: 'Team Standard', model: OPUS, sessions: 0.9, background: 0.1, upgrades: 40, sendsNoMetrics: true },
  { team: 'Product', plan: 'Team Standard', model: OPUS, sessions: 1.2, background: 0.3, upgrades: 60, starts: 26 },
  { team: 'Product', plan: 'Team Premium', model: OPUS, sessions: 0, background: 0 },
  { team: 'Data', plan: 'API', model: OPUS, sessions: 1.5, background: 0.4, upgrades: 30, upgradesAgain: 7, onBedrock: true },
  { team: 'Data', plan: 'API', model: SONNET, sessions: 1.1, background: 0.2, upgrades: 36, sendsNoMetrics: true, onBedrock: true },
  { team: 'Data', plan: 'API', model: OPUS, sessions: 1, background: 0.2, upgrades: 45, unpricedModelFrom: 11 },
  { team: 'Data', plan: 'API', model: HAIKU, sessions: 1.4, background: 0, upgrades: 42, onBedrock: true, codex: 'ApiKey' },
  { team: 'Data', plan: 'API', model: OPUS, sessions: 0.9, background: 0.4, upgrades: 90, starts: 40 },
  { team: 'Mobile', plan: 'Max 5x', model: OPUS, sessions: 1.8, background: 0.4, upgrades: 39, upgradesAgain: 9 },
  { team: 'Mobile', plan: 'Team Standard', model: SONNET, sessions: 1, background: 0.1, upgrades: 48, stops: 24 },
  { team: 'Mobile', plan: 'Team Standard', model: OPUS, sessions: 0.8, background: 0.2, upgrades: 31 },
  { team: 'Mobile', plan: 'API', model: OPUS, sessions: 0.9, background: 0.4, gitEmail: 'dev-22@users.noreply.example.net' },
  { team: 'Mobile', model: SONNET, sessions: 0.8, background: 0.1, upgrades: 90, starts: 18 },
];

export const CAST: Developer[] = [
  ...PEOPLE.map((person, index) => ({
    ...person,
    email: `dev-${String(index + 1).padStart(2, '0')}@example.com`,
  })),
  { team: 'Platform', model: SONNET, sessions: 1.5, background: 0, upgrades: 56, isCi: true },
  { team: 'Data', model: SONNET, sessions: 0.4, background: 0.2, upgrades: 34 },
];

export const WORKLOAD = 'CI';
export const TAGS = { project: 'project', job: 'ci.job' };

/** Whom the printed link signs in, so that there is a page of one's own to see. */
export const VISITOR = 'dev-01@example.com';
