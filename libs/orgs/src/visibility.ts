import { Refusal, type Tenant } from '@tokentab/platform';
import { type Census, loadCensus } from './census';
import type { Credential } from './key-ring';
import { personOf } from './merges';
import { type Org, orgOf } from './orgs';

/** The smallest group that aggregate-only mode shows, and who counts towards it. */
export interface Minimum {
  people: number;
  census: Census;
}

/** Whose spend a caller may read. */
export type Visibility =
  | { kind: 'everyone' }
  /** What was spent in one team, by person too. */
  | { kind: 'team'; teamId: number }
  /** Sums over a `minimum` of people, of one team or of all, and one's own spend. */
  | { kind: 'groups'; minimum: Minimum; teamId?: number; ownMemberId?: number }
  | { kind: 'self'; memberId: number };

/** Every read of spend takes one of these. */
export interface Reader extends Tenant {
  visibility: Visibility;
}

export interface CallerReader extends Reader {
  org: Org;
  /** Who is reading, after any merge. */
  ownMemberId?: number;
}

export async function readerFor(
  tenant: Tenant,
  { role, memberId, teamId }: Credential,
): Promise<CallerReader> {
  if (role === 'INGEST') throw new Refusal('FORBIDDEN', 'An ingest key reads nothing.');
  const org = await orgOf(tenant);
  const ownMemberId = memberId === null ? undefined : await personOf(tenant, memberId);
  const visibility: Visibility =
    role === 'MEMBER'
      ? { kind: 'self', memberId: ownMemberId as number }
      : await overseeing(tenant, org, teamId ?? undefined, ownMemberId);
  return { ...tenant, org, ownMemberId, visibility };
}

/** For the service's own work. What it shows anyone must be as `readerForOthers` would. */
export function readerOfEveryone(tenant: Tenant): Reader {
  return { ...tenant, visibility: { kind: 'everyone' } };
}

/** What may be shown to people who aren't known, such as those in a Slack channel. */
export async function readerForOthers(tenant: Tenant): Promise<Reader> {
  return { ...tenant, visibility: await overseeing(tenant, await orgOf(tenant)) };
}

/** The one team that a reader is confined to. */
export const teamOf = (visibility: Visibility): number | undefined =>
  'teamId' in visibility ? visibility.teamId : undefined;

/** The fewest people that a sum shown to this reader may be over, if there is a limit. */
export const minimumOf = ({ visibility }: Reader): Minimum | undefined =>
  visibility.kind === 'groups' ? visibility.minimum : undefined;

/** The member whose own figures a reader sees whatever else is hidden. */
export function selfOf({ visibility }: Reader): number | undefined {
  if (visibility.kind === 'self') return visibility.memberId;
  return visibility.kind === 'groups' ? visibility.ownMemberId : undefined;
}

/** By person or in groups. */
export const seesWholeOrg = (visibility: Visibility): boolean =>
  visibility.kind !== 'self' && teamOf(visibility) === undefined;

/** The members whom a reader sees whole, of those asked for or of all. Undefined is everyone. */
export function visibleMemberIds(reader: Reader, asked?: number[]): number[] | undefined {
  if (reader.visibility.kind === 'everyone') return asked;
  const own = selfOf(reader);
  return own === undefined || asked?.includes(own) === false ? [] : [own];
}

async function overseeing(
  tenant: Tenant,
  { privacyMode, minGroupSize }: Org,
  teamId?: number,
  ownMemberId?: number,
): Promise<Visibility> {
  if (privacyMode === 'AGGREGATE_ONLY') {
    const minimum = { people: minGroupSize, census: await loadCensus(tenant) };
    return { kind: 'groups', minimum, teamId, ownMemberId };
  }
  return teamId === undefined ? { kind: 'everyone' } : { kind: 'team', teamId };
}
