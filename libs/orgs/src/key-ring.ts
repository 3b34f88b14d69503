import { type Clock, type Database, GroupCommit } from '@tokentab/platform';
import { hashOfSecret, type Role } from './keys';
import { rightsOf } from './sign-in/roles';
import { isCookie } from './sign-in/sign-ins';

export interface Credential {
  orgId: number;
  keyId: number;
  role: Role;
  memberId: number | null;
  teamId: number | null;
  /** Records before this moment are too old to take. */
  sealedBefore: Date | null;
  /** The resource attributes that the organisation reads as tags. */
  tagNames: string[];
  /** False once the key is revoked, or this secret's overlap or this sign-in has ended. */
  active: boolean;
  /** The operator has suspended its organisation. */
  suspended: boolean;
}

interface StoredCredential extends Omit<Credential, 'active'> {
  endsAt: Date | null;
  account: boolean;
}

interface Lookup {
  hash: string;
  isCookie: boolean;
  found?: StoredCredential;
}

/** How long another process may go on accepting a revoked key. */
const REMEMBER_MS = 5000;

/** Finds the key behind a secret or a cookie, and remembers it briefly so that an export needs no look-up. */
export class KeyRing {
  private known = new Map<string, StoredCredential>();
  private knownSince = performance.now();
  /** In groups, so that neither thousands of personal keys nor a flood of wrong ones takes more than a connection. */
  private readonly lookups = new GroupCommit<Lookup>((lookups) => this.lookUpAll(lookups), {
    weight: 1000,
    weigh: () => 1,
  });

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async find(secret: string): Promise<Credential | undefined> {
    const remembered = this.remembered(secret);
    if (remembered) return remembered;
    const { known } = this;
    const lookup: Lookup = { hash: hashOfSecret(secret), isCookie: isCookie(secret) };
    await this.lookups.add(lookup);
    // A wrong secret is not worth remembering.
    if (!lookup.found) return undefined;
    const found = await this.withPersonsRights(lookup.found);
    known.set(secret, found);
    return this.asOfNow(found);
  }

  /** Without waiting, where it was found a moment ago. */
  remembered(secret: string): Credential | undefined {
    if (performance.now() - this.knownSince > REMEMBER_MS) this.forget();
    const stored = this.known.get(secret);
    return stored && this.asOfNow(stored);
  }

  forget(): void {
    this.known = new Map();
    this.knownSince = performance.now();
  }

  /** Apart from the group's look-up, so that no export waits for it. */
  private async withPersonsRights(found: StoredCredential): Promise<StoredCredential> {
    if (!found.account) return found;
    const rights = await this.database.forOrg(found.orgId, (tenant) =>
      rightsOf(tenant, found.memberId as number),
    );
    return { ...found, ...rights };
  }

  private asOfNow({
    orgId,
    keyId,
    role,
    memberId,
    teamId,
    sealedBefore,
    tagNames,
    endsAt,
    suspended,
  }: StoredCredential): Credential {
    const active = endsAt === null || endsAt > this.clock.now();
    return { orgId, keyId, role, memberId, teamId, sealedBefore, tagNames, active, suspended };
  }

  private async lookUpAll(lookups: Lookup[]): Promise<void> {
    const rows = await this.database.runUrgently<StoredCredential & { hash: string }>(
      `SELECT s.hash, k.org_id AS "orgId", k.id AS "keyId", k.role, k.member_id AS "memberId",
         k.team_id AS "teamId", k.account, o.sealed_before AS "sealedBefore", o.suspended_at IS NOT NULL AS suspended,
         array_remove(o.tag_names, '') AS "tagNames",
         CASE WHEN k.revoked_at IS NULL THEN s.expires_at ELSE 'epoch' END AS "endsAt"
       FROM (SELECT hash, key_id, expires_at FROM sign_ins WHERE hash = ANY($1)
           UNION ALL SELECT hash, key_id, expires_at FROM key_secrets WHERE hash = ANY($2)) s
         JOIN access_keys k ON k.id = s.key_id JOIN orgs o ON o.id = k.org_id AND o.deleted_at IS NULL`,
      [true, false].map((cookies) =>
        lookups.filter(({ isCookie }) => isCookie === cookies).map(({ hash }) => hash),
      ),
      { prepares: true },
    );
    const byHash = new Map(rows.map((row) => [row.hash, row]));
    for (const lookup of lookups) lookup.found = byHash.get(lookup.hash);
  }
}
