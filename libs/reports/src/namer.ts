import { type Dimension, NO_VALUE } from '@tokentab/dimensions';
import { keyNames, labelNames, memberLabels, NONE, type Reader } from '@tokentab/orgs';
import { arrayOf, sql, textsById } from '@tokentab/platform';
import type { Key } from './axes';

export interface Named {
  /** What a filter takes: an id, an enum value or the raw text. Null where the request had none. */
  key: string | null;
  label: string;
}

const UNNAMED: Named = { key: null, label: NO_VALUE };
/** In a file, the row for all that aggregate-only mode doesn't show apart. */
export const SMALL_GROUPS: Named = { key: null, label: '(small groups)' };

/** Names the given keys of a dimension. */
export async function namer(
  reader: Reader,
  dimension: Dimension,
  keys: (Key | undefined)[],
): Promise<(key: Key | undefined) => Named> {
  const labels = await labelsOf(reader, dimension, [...new Set(keys)] as number[]);
  if (!labels) return (key) => (key === null ? UNNAMED : { key: String(key), label: String(key) });
  const filtersByName = dimension === 'MODEL' || dimension === 'SOURCE';
  const named = new Map<Key | undefined, Named>([[NONE, UNNAMED]]);
  for (const [id, label] of labels) named.set(id, { key: filtersByName ? label : String(id), label });
  return (id) => named.get(id) ?? { key: String(id), label: String(id) };
}

/** Undefined where the keys are not ids, but their own names. */
async function labelsOf(
  reader: Reader,
  dimension: Dimension,
  ids: number[],
): Promise<Map<number, string> | undefined> {
  switch (dimension) {
    case 'MEMBER':
      return memberLabels(reader, ids);
    case 'KEY':
      return keyNames(reader);
    case 'TEAM':
    case 'COST_CENTER':
    case 'MODEL':
      return labelNames(reader, dimension);
    case 'SOURCE':
      return textsById(
        reader.tx,
        sql`SELECT id, source FROM sources WHERE org_id = ${reader.orgId} AND id = ANY(${arrayOf('int', ids)})`,
      );
    default:
      return undefined;
  }
}
