import { columnOf, DEFINITIONS, keyedBy } from '@tokentab/dimensions';
import { raw, type Sql } from '@tokentab/platform';
import { isWorkOf, withProfileOf } from './look-ups';

/** Something that spend can be grouped or filtered by. */
export interface AxisDefinition {
  /** The ledger columns that a rollup must have for it. */
  needs: string[];
  /** Over `r`, the rollup, and `p`, its profile or its source, and `t`, its tags. */
  expression: string;
}

const column = (name: string): AxisDefinition => ({ needs: [name], expression: `r.${name}` });
const profile = (name: string): AxisDefinition => ({ needs: ['profile_id'], expression: `p.${name}` });
const tag = (name: string): AxisDefinition => ({ needs: ['tag_set_id'], expression: `t.${name}` });
const startOf = (unit: string): AxisDefinition => ({
  needs: ['day'],
  expression: `date_trunc('${unit}', r.day::timestamp)::date`,
});

/**
 * Narration names no type, so it takes that of the narrated agent's own requests. Where the client names no
 * agents either, that works only in a session whose subagents are all of one type.
 */
const SUBAGENT_TYPE: AxisDefinition = {
  needs: ['profile_id', 'session_id', 'agent_id'],
  expression: `CASE WHEN r.category = 'NARRATION' AND p.subagent_type IS NULL AND r.session_id <> 0 THEN (
    SELECT min(p.subagent_type) FROM session_days own ${withProfileOf('own').text}
    WHERE own.session_id = r.session_id AND own.agent_id = r.agent_id AND ${isWorkOf('own', 'r.member_id').text}
      AND own.category = 'SUBAGENT'
    HAVING min(p.subagent_type) = max(p.subagent_type)) ELSE p.subagent_type END`,
};

const DIMENSION_AXES = {
  ...keyedBy('name', DEFINITIONS, (dimension) =>
    dimension.takes === 'text'
      ? (dimension.isTag ? tag : profile)(columnOf(dimension.field))
      : column(dimension.column),
  ),
  // All spellings of a model have one id.
  MODEL: column('model_id'),
  // The rollup's own or its profile's, whichever has one. A rollup's own needs no join, and Postgres drops it.
  SOURCE: { needs: ['source_id'], expression: 'source_id' },
  SUBAGENT_TYPE,
};

export const AXES = {
  DAY: column('day'),
  WEEK: startOf('week'),
  MONTH: startOf('month'),
  IS_NARRATION: { needs: ['category'], expression: "(r.category = 'NARRATION')" },
  IN_SHARES: column('in_shares'),
  FORK: column('fork'),
  SESSION: column('session_id'),
  AGENT: column('agent_id'),
  SOURCE_NAME: { needs: ['source_id'], expression: 'p.source' },
  PLAN: profile('plan'),
  SEAT_TYPE: profile('seat_type'),
  ACCOUNT: profile('account'),
  CACHE_OUTCOME: profile('cache_outcome'),
  CACHE_MISS_CAUSE: profile('cache_miss_cause'),
  ...DIMENSION_AXES,
} satisfies Record<string, AxisDefinition>;

export type Axis = keyof typeof AXES;
export type Key = string | number | boolean | null;

/** An axis, or a key worked out from some. */
export type Grouping = Axis | { from: Axis[]; key: Sql };

export const axesOf = (groupings: Grouping[]): Axis[] =>
  groupings.flatMap((by) => (typeof by === 'string' ? by : by.from));

export const keyOf = (by: Grouping): Sql => (typeof by === 'string' ? raw(AXES[by].expression) : by.key);
