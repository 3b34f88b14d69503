export const ANTHROPIC = 'Anthropic';

/** Each vendor that Tokentab knows, with what else people call it, in lower case and without spaces. */
const OTHER_NAMES = {
  [ANTHROPIC]: ['claude', 'claudeai', 'claudecode', 'firstparty'],
  AWS: ['amazon', 'amazonwebservices', 'bedrock', 'amazonbedrock', 'awsbedrock', 'mantle', 'anthropicaws'],
  Google: ['gcp', 'googlecloud', 'vertex', 'vertexai', 'gemini'],
  Microsoft: ['azure', 'microsoftazure', 'foundry', 'microsoftfoundry'],
  OpenAI: ['chatgpt', 'codex'],
};

export const VENDORS = Object.keys(OTHER_NAMES);

const BY_NAME = new Map(
  Object.entries(OTHER_NAMES).flatMap(([vendor, names]) =>
    [vendor.toLowerCase(), ...names].map((name) => [name, vendor] as const),
  ),
);

/** Spellings of a model that only one cloud has. Older clients name no provider, and Codex never does. */
const CLOUD_SPELLINGS: [RegExp, string][] = [
  [/^arn:|(?:^|[./])(?:anthropic|openai)\./i, 'AWS'],
  [/@(?:\d{8}|default)/i, 'Google'],
  [/^azure\//i, 'Microsoft'],
];

const MAKERS: Record<string, string> = { codex: 'OpenAI', 'gemini-cli': 'Google' };

/** A known vendor's own name, whichever way it was written. Any other stays as it is. */
export const vendorNamed = (name: string): string =>
  BY_NAME.get(name.toLowerCase().replace(/[\s._-]/g, '')) ?? name;

export const cloudThatSpells = (model: string): string | undefined =>
  CLOUD_SPELLINGS.find(([spelling]) => spelling.test(model))?.[1];

/** Who sends the bill for a request. */
export function vendorOf({
  codingAgent,
  provider,
  model,
}: {
  codingAgent: string;
  provider?: string;
  model: string;
}): string {
  if (provider !== undefined && provider !== 'firstParty') return vendorNamed(provider);
  return cloudThatSpells(model) ?? MAKERS[codingAgent] ?? ANTHROPIC;
}
