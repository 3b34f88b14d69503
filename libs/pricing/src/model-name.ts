export interface ModelName {
  /** One id for every spelling of a model. A name that we can't read stays as it was sent. */
  id: string;
  /** Served by a Bedrock endpoint other than the global one. A Vertex or Azure id doesn't show its region. */
  regional: boolean;
  /** The region is one of AWS GovCloud's, which has a surcharge of its own. */
  govCloud?: true;
}

type Endpoint = Omit<ModelName, 'id'>;

const BEDROCK = /^(?:(?<region>[a-z-]+)\.)?(?:anthropic|openai)\.(?<model>.+)$/;
const RELEASE_SUFFIXES = /(?:-latest|[-@]\d{8})?(?:-v\d+(?::\d+)?)?$/;
const FAMILY_FIRST = /^claude-(?<family>[a-z]+)-(?<major>\d{1,2})(?:[-.](?<minor>\d{1,2}))?$/;
const VERSION_FIRST = /^claude-(?<major>\d{1,2})(?:[-.](?<minor>\d{1,2}))?-(?<family>[a-z]+)$/;
const OTHER_VENDOR =
  /^(?:(?:openai|azure|google|gemini|models)\/)?((?:gpt-|gemini-|codex-|o\d)[^/]*?)(?:-customtools)?$/;

/** What Gemini CLI calls 3.5 Flash under a Code Assist licence. Behind a gateway's prefix it may be 3 Flash's preview. */
const CODE_ASSIST_FLASH = { sent: 'gemini-3-flash', id: 'gemini-3.5-flash' };

/** Only whole names match: a near name is another model, and may have another price. */
export function readModelName(raw: string): ModelName {
  const name = raw
    .toLowerCase()
    .replace(/(?:@default)?(?:\[1m\])?$/, '')
    .replaceAll(' ', '-');
  if (raw.toLowerCase() === CODE_ASSIST_FLASH.sent) return { id: CODE_ASSIST_FLASH.id, regional: false };

  const lastSegment = name.slice(name.lastIndexOf('/') + 1);
  const bedrock = BEDROCK.exec(lastSegment)?.groups;
  const id = claudeId(bedrock?.model ?? lastSegment) ?? OTHER_VENDOR.exec(bedrock?.model ?? name)?.[1];
  if (id === undefined || id === CODE_ASSIST_FLASH.sent) return { id: raw, regional: false };
  return { id, ...(bedrock ? bedrockEndpoint(name, bedrock.region) : { regional: false }) };
}

function claudeId(name: string): string | undefined {
  const unreleased = name.replace(RELEASE_SUFFIXES, '');
  const parts = (FAMILY_FIRST.exec(unreleased) ?? VERSION_FIRST.exec(unreleased))?.groups;
  if (!parts) return undefined;
  const { family, major, minor = '0' } = parts;
  const version = minor === '0' ? major : `${major}-${minor}`;
  // Anthropic put the version first until Claude 4.
  return Number(major) < 4 ? `claude-${version}-${family}` : `claude-${family}-${version}`;
}

/** An id with no prefix is served in the caller's own region. */
function bedrockEndpoint(name: string, region: string | undefined): Endpoint {
  if (region === 'us-gov' || name.startsWith('arn:aws-us-gov:')) return { regional: true, govCloud: true };
  return { regional: region !== 'global' };
}
