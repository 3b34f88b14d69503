import { arrayOf, jsonRows, notFound, type Rows, sql, type Tenant } from '@tokentab/platform';

export type LabelKind = Rows.LabelKind;
export type Label = Pick<Rows.Label, 'id' | 'name'>;

/** The id that stands for "none" in the ledger. */
export const NONE = 0;

/** Ids for names of teams, cost centres or models, in any letter case. New names are added. */
export async function provideLabels(
  { orgId, tx }: Tenant,
  kind: LabelKind,
  names: (string | undefined)[],
): Promise<(name: string | undefined) => number> {
  const spellings = [...new Set(names)].filter((name) => name !== undefined).sort();
  if (spellings.length === 0) return () => NONE;
  const wanted = spellings.map((name) => ({ orgId, kind, key: name.toLowerCase(), name }));
  const find = async (): Promise<Map<string, number>> => {
    const keys = arrayOf(
      'text',
      wanted.map(({ key }) => key),
    );
    const labels = await jsonRows<{ id: number; key: string }>(
      tx,
      sql`SELECT id, key FROM labels WHERE org_id = ${orgId} AND kind = ${kind}::"LabelKind" AND key = ANY(${keys})`,
    );
    return new Map(labels.map(({ key, id }) => [key, id]));
  };

  let ids = await find();
  const missing = wanted.filter(({ key }) => !ids.has(key));
  if (missing.length > 0) {
    await tx.label.createMany({ data: missing, skipDuplicates: true });
    ids = await find();
  }
  const bySpelling = new Map<string | undefined, number | undefined>(
    wanted.map(({ key, name }) => [name, ids.get(key)]),
  );
  return (name) => bySpelling.get(name) ?? NONE;
}

export function listLabels({ orgId, tx }: Tenant, kind: LabelKind): Promise<Label[]> {
  return tx.label.findMany({
    where: { orgId, kind },
    select: { id: true, name: true },
    orderBy: { key: 'asc' },
  });
}

export async function labelNames(tenant: Tenant, kind: LabelKind): Promise<Map<number, string>> {
  return new Map((await listLabels(tenant, kind)).map(({ id, name }) => [id, name]));
}

/** By the name as the roster gives it. */
export async function labelIds(tenant: Tenant, kind: LabelKind): Promise<Map<string | undefined, number>> {
  return new Map((await listLabels(tenant, kind)).map(({ id, name }) => [name, id]));
}

export async function labelById({ orgId, tx }: Tenant, kind: LabelKind, id: number): Promise<Label> {
  return (
    (await tx.label.findFirst({ where: { orgId, kind, id } })) ??
    notFound(kind.toLowerCase().replace('_', ' '))
  );
}
