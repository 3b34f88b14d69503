import { type Database, lockFor, type Rows, StartupError, type Transaction } from '@tokentab/platform';
import { type ListEntry, PRICE_LIST, priceChanges } from '@tokentab/pricing';

export const RULES = {
  /** Raise it with any change to prices, categories, model names or the inbox's format. A test sees to that. */
  version: 2,
  /** Those changes restate what they touch. A change in `decide` restates everything: set this to the new version too. */
  restatesAllBelow: 2,
};

export const priceListOf = (rules: Rows.RuleSet): ListEntry[] => rules.priceList as unknown as ListEntry[];

export const areOwnRules = (rules: Rows.RuleSet): boolean =>
  rules.release === RULES.version && priceChanges(priceListOf(rules), PRICE_LIST).length === 0;

/**
 * Call it when a worker starts. It returns the place of this build's rules in the order, and from then on the workers
 * with a lower one stand back. A price list that was edited with no new version counts as newer than those seen before.
 */
export function registerRules(database: Database): Promise<number> {
  return database.acrossOrgs(async (tx) => {
    const known = await lockRuleSets(tx);
    const newestRelease = known[0]?.release ?? 0;
    if (newestRelease > RULES.version) return 0;
    const own = newestRelease === RULES.version ? known.find(areOwnRules) : undefined;
    return own?.version ?? addOwnRules(tx, known);
  });
}

/** For going back a release: makes this build's rules the newest. False where they already are. */
export function adoptRules(database: Database): Promise<boolean> {
  return database.acrossOrgs(async (tx) => {
    const known = await lockRuleSets(tx);
    if (!known[0])
      throw new StartupError('No worker has ever run on this database. Check DATABASE_URL or DATA_DIR.');
    if (areOwnRules(known[0])) return false;
    await addOwnRules(tx, known);
    return true;
  });
}

/** Newest first. */
async function lockRuleSets(tx: Transaction): Promise<Rows.RuleSet[]> {
  await lockFor({ orgId: 0, tx }, 'rules');
  return tx.ruleSet.findMany({ orderBy: { version: 'desc' } });
}

async function addOwnRules(tx: Transaction, [newest]: Rows.RuleSet[]): Promise<number> {
  const version = (newest?.version ?? 0) + 1;
  await tx.ruleSet.create({ data: { version, release: RULES.version, priceList: PRICE_LIST as object } });
  return version;
}
