import { z } from 'zod';
import { contributors, costs, days, line, measure, moment, usd } from './parts';

// An alert as it is stored: figures and ids, with no sentence and no person's name. A person's figures may be
// only in `lines`, in `contributors`, and in `totals`, which add up the lines.
//
// Stored payloads are never rewritten. A new field is optional, and any other change takes a new version, with
// the old one's schema kept beside it.

const common = z.object({
  version: z.literal(1),
  timeZone: z.string(),
  /** How many lines were too many to store. */
  moreLines: z.number(),
});

/** `counted` is the part of `whole` that the budget or the rule is about. */
const partOfWhole = z.object({ counted: costs, whole: costs });

const aboutBudget = common.extend({
  budget: z.object({
    name: z.string(),
    measure,
    limit: usd,
    stops: z.literal(true).optional(),
    /** A tag is given by its attribute, since its place may go to another. */
    countsOnly: z.array(z.object({ dimension: z.string(), names: z.array(z.string()) })),
  }),
  periods: z.array(days),
  totals: partOfWhole,
  contributors,
});
const standing = line.extend({ days, spent: usd, limit: usd });

const threshold = aboutBudget.extend({
  kind: z.literal('BUDGET_THRESHOLD'),
  highestPercent: z.number(),
  lines: z.array(standing.extend({ percent: z.number() })),
});

const forecast = aboutBudget.extend({
  kind: z.literal('BUDGET_FORECAST'),
  lines: z.array(standing.extend({ forecast: usd, runsOutOn: z.string().nullable() })),
});

const share = common.extend({
  kind: z.enum(['NARRATION_SHARE', 'OVERHEAD_SHARE']),
  percent: z.number(),
  periods: z.array(days),
  lines: z.array(line.extend({ days, cost: usd, sourcedCost: usd })),
  totals: partOfWhole,
  contributors,
});

const runaway = common.extend({
  kind: z.enum(['RUNAWAY_SESSION', 'RUNAWAY_MEMBER']),
  hourEndsAt: moment,
  stops: z.literal(true).optional(),
  lines: z.array(
    line.extend({
      cost: usd,
      passed: z.object({ rate: z.enum(['LIMIT', 'USUAL', 'NEWCOMER']), hourlyCost: usd }),
      /** Where most of it was spent, for a member that is no person, and whose name says little. */
      mostlyIn: z.object({ repository: z.string().nullable(), sessionId: z.number() }).optional(),
      tagSetId: z.number().optional(),
    }),
  ),
  totals: z.object({ counted: costs }),
  contributors,
});

const seat = common.extend({
  kind: z.literal('SEAT_BILLED_BY_TOKEN'),
  periods: z.array(days),
  lines: z.array(
    line.extend({
      days,
      cost: usd,
      causes: z.array(
        z.object({ cause: z.enum(['FAST_MODE', 'PROVIDER', 'NO_SEAT', 'DOUBTED']), cost: usd }),
      ),
    }),
  ),
  totals: z.object({ counted: costs }),
  contributors,
});

const quota = common.extend({
  kind: z.literal('QUOTA'),
  percent: z.number(),
  lines: z.array(
    line.extend({
      window: z.enum(['FIVE_HOUR', 'WEEKLY']),
      usedPercent: z.number(),
      resetsAt: moment,
      use: costs,
    }),
  ),
  contributors,
});

const silence = common.extend({
  kind: z.literal('TELEMETRY_STOPPED'),
  lines: z.array(line.extend({ lastRequestAt: moment, hours: z.number() })),
});

/** Unlike other lines, these are no part of the totals. */
const budgetInDigest = line.extend({
  budget: z.object({ name: z.string(), measure }),
  days,
  /** Null for a budget on each team or member, whose subjects are only counted. */
  standing: z.object({ spent: usd, limit: usd }).nullable(),
  subjects: z.object({
    kind: z.enum(['org', 'team', 'member', 'costCenter']),
    count: z.number(),
    atLimit: z.number(),
  }),
  unknownBillingCost: usd,
});

/**
 * What was paid, what it bought and what to change. A null was withheld or is unknown. They were judged when they were
 * stored, for groups of `people`, so a stricter privacy later withholds them all.
 */
const answers = z.object({
  people: z.number(),
  paid: z.object({ cash: usd, seatFees: usd.nullable() }).nullable(),
  got: z
    .object({
      commits: z.number().nullable(),
      pullRequests: z.number().nullable(),
      costPerCommit: usd.nullable(),
      leftOutCost: usd.nullable(),
    })
    .nullable(),
  /** Empty where nothing would have saved anything. */
  change: z.array(
    z.object({
      kind: z.string(),
      title: z.string(),
      cash: usd.nullable(),
      subscriptionValue: usd.nullable(),
      unknownBilling: usd.nullable(),
      estimated: z.boolean(),
    }),
  ),
});

const digest = common.extend({
  kind: z.literal('WEEKLY_DIGEST'),
  week: days,
  lines: z.array(z.union([line.extend({ cost: usd }), budgetInDigest])),
  totals: z.object({ counted: costs, weekBefore: costs, answers: answers.optional() }),
  contributors,
});

const unpriced = common.extend({
  kind: z.literal('UNPRICED_MODEL'),
  days,
  /** The cost is the client's own figure. */
  lines: z.array(line.extend({ requests: z.number(), cost: usd })),
});

const newSource = common.extend({
  kind: z.literal('NEW_SOURCE'),
  lines: z.array(
    line.extend({
      subject: z.object({ kind: z.literal('source'), id: z.number() }),
      codingAgent: z.string(),
      /** The oldest that sends it. */
      clientVersion: z.string().nullable(),
      firstDay: z.string(),
      cost: usd,
      /** If every client sent it. Null where those that do have spent less on all else, which is too little to go by. */
      monthlyCost: usd.nullable(),
    }),
  ),
});

const test = z.object({ version: common.shape.version, kind: z.literal('TEST') });

export const payloadSchema = z.discriminatedUnion('kind', [
  threshold,
  forecast,
  share,
  runaway,
  seat,
  quota,
  silence,
  digest,
  unpriced,
  newSource,
  test,
]);

export type Payload = z.output<typeof payloadSchema>;
export type PayloadOf<Kind extends Payload['kind']> = Payload & { kind: Kind };
export type Answers = z.output<typeof answers>;
export type BudgetInDigest = z.output<typeof budgetInDigest>;

/** What a kind of rule gives. `raise` adds the rest. */
export type Figures<Kind extends Payload['kind'] = Exclude<Payload['kind'], 'TEST'>> = Kind extends unknown
  ? Omit<PayloadOf<Kind>, keyof typeof common.shape>
  : never;
