import { type Definition, DEFINITIONS, keyedBy, type Lists, NO_VALUE } from '@tokentab/dimensions';
import { type BillingMode, NONE, type Reader } from '@tokentab/orgs';
import {
  allOf,
  arrayOf,
  type DayRange,
  daysIn,
  raw,
  Refusal,
  sql,
  type Sql,
  someOrg,
} from '@tokentab/platform';
import { readModelName } from '@tokentab/pricing';
import type { Category } from '@tokentab/telemetry';
import { AXES, type Axis } from './axes';
import { visibleFilter } from './privacy/visible-filter';

/**
 * A list that is left out takes everything. An empty one takes nothing. The requests that have no value are
 * `NONE` in a list of ids, and `NO_VALUE` in one of texts.
 */
export interface SpendFilter extends DayRange, Lists<'id', number>, Lists<'text', string> {
  sessionIds?: number[];
  /** As the client knows them. */
  clientSessionIds?: string[];
  agentIds?: string[];
  categories?: readonly Category[];
  billingModes?: BillingMode[];
}

export type Narrowing = Exclude<keyof SpendFilter, keyof DayRange>;

export const ALL_TIME: DayRange = { from: '2000-01-01', to: '2999-12-31' };

const MAX_RANGE_DAYS = 3660;

const NARROWINGS: Record<Narrowing, [axis: Axis, type: string]> = {
  ...keyedBy('list', DEFINITIONS, (dimension): [Axis, string] => [dimension.name, columnTypeOf(dimension)]),
  sources: ['SOURCE_NAME', 'text'],
  sessionIds: ['SESSION', 'int'],
  clientSessionIds: ['SESSION', 'text'],
  agentIds: ['AGENT', 'text'],
};

function columnTypeOf(dimension: Definition): string {
  if (dimension.takes === 'enum') return `"${dimension.enumName}"`;
  return dimension.takes === 'id' ? 'int' : 'text';
}

export function checkRange(range: DayRange): void {
  if (range.from > range.to) {
    throw new Refusal('BAD_USER_INPUT', `The range ends (${range.to}) before it starts (${range.from}).`);
  }
  if (daysIn(range) > MAX_RANGE_DAYS) {
    throw new Refusal('LIMIT_EXCEEDED', `A range can span ${MAX_RANGE_DAYS} days at most.`);
  }
}

export function narrowingsOf(filter: SpendFilter): Narrowing[] {
  return (Object.keys(NARROWINGS) as Narrowing[]).filter((name) => filter[name] !== undefined);
}

export function namesSessions({ sessionIds, clientSessionIds }: SpendFilter): boolean {
  return sessionIds !== undefined || clientSessionIds !== undefined;
}

export function namesPeople(filter: SpendFilter): boolean {
  return filter.memberIds !== undefined || filter.agentIds !== undefined || namesSessions(filter);
}

/**
 * The one door to spend: what the filter takes of what the reader may see, as a condition over `r` and `p`.
 * A reader of groups gets their own alone, so a report that sums over others must `admit` them first.
 */
export function visibleSpend(reader: Reader, asked: SpendFilter): { where: Sql; axes: Axis[] } {
  const filter = visibleFilter(reader, asked);
  const narrowings = narrowingsOf(filter);
  const conditions = narrowings.map((name) => conditionOn(reader, filter, name));
  const org = namesSessions(filter) ? someOrg(reader) : reader.orgId;
  return {
    where: sql`r.org_id = ${org} AND r.day BETWEEN ${filter.from}::date AND ${filter.to}::date AND ${allOf(conditions)}`,
    axes: narrowings.map((name) => NARROWINGS[name][0]),
  };
}

/** The part of what a filter takes that is in one category. */
export function inCategory(filter: SpendFilter, category: Category): SpendFilter {
  return { ...filter, categories: filter.categories?.includes(category) === false ? [] : [category] };
}

/** Whether a column that may be null holds one of these texts. */
export function isAmong(column: Sql, texts: string[]): Sql {
  const value = texts.includes(NO_VALUE) ? sql`coalesce(${column}, ${NO_VALUE})` : column;
  return sql`${value} = ANY(${arrayOf('text', texts)})`;
}

function conditionOn({ orgId }: Reader, filter: SpendFilter, name: Narrowing): Sql {
  const [axis, type] = NARROWINGS[name];
  const column = raw(AXES[axis].expression);
  if (type !== 'text') return sql`${column} = ANY(${arrayOf(type, filter[name] ?? [])})`;

  const texts = filter[name] as string[];
  const hasIdFrom = (ids: Sql): Sql =>
    sql`${column} = ANY(ARRAY(${ids}) || ${arrayOf('int', texts.includes(NO_VALUE) ? [NONE] : [])})`;
  switch (name) {
    case 'models':
      return hasIdFrom(modelIds(orgId, texts));
    case 'clientSessionIds':
      return hasIdFrom(
        sql`SELECT id FROM sessions WHERE org_id = ${orgId} AND external_id = ANY(${arrayOf('text', texts)})`,
      );
    case 'agentIds':
      return isAmong(
        sql`nullif(${column}, '')`,
        texts.map((id) => id || NO_VALUE),
      );
    default:
      return isAmong(column, texts);
  }
}

/** A whole name takes exactly its row of a breakdown. A pattern takes the models that a price for it would. */
function modelIds(orgId: number, typed: string[]): Sql {
  const keys = typed.map((name) => readModelName(name).id.toLowerCase());
  const starts = typed.filter((name) => name.endsWith('*')).map((name) => name.slice(0, -1).toLowerCase());
  return sql`
    SELECT id FROM labels WHERE org_id = ${orgId} AND kind = 'MODEL'
      AND (key = ANY(${arrayOf('text', keys)}) OR key ^@ ANY(${arrayOf('text', starts)}))`;
}
