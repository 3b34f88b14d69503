import type { Reader } from '@tokentab/orgs';
import { addDays, type Day, type DayRange, daysIn, Refusal } from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';
import type { SpendFilter } from '../filter';
import { type AgentTime, agentTime } from '../narration/agent-time';
import { type Figure, orNull, WITHHELD } from '../privacy';
import type { Spend } from '../spend';
import { totalSpend } from '../spend-by';

export interface ComparedPeriod extends DayRange {
  spend: Spend;
  agentTime: AgentTime | null;
}

export interface BeforeAndAfter {
  days: number;
  before: ComparedPeriod;
  after: ComparedPeriod;
  costChange: bigint;
  narrationCostChange: Figure;
  narrationSaving: bigint | null;
}

/** The day of the change is in neither period, since it was some of each. Nor is today, which isn't over. */
export async function beforeAndAfter(
  reader: Reader,
  filter: SpendFilter,
  changedOn: Day,
  today: Day,
): Promise<BeforeAndAfter> {
  const days = daysOnEachSide(filter, changedOn, today);
  const period = async (from: Day, to: Day): Promise<ComparedPeriod> => ({
    from,
    to,
    spend: await totalSpend(reader, { ...filter, from, to }),
    agentTime: await agentTime(reader, { ...filter, from, to }),
  });
  const before = await period(addDays(changedOn, -days), addDays(changedOn, -1));
  const after = await period(addDays(changedOn, 1), addDays(changedOn, days));
  return {
    days,
    before,
    after,
    costChange: after.spend.cost - before.spend.cost,
    narrationCostChange: orNull(() => after.spend.narration.cost - before.spend.narration.cost) ?? WITHHELD,
    narrationSaving: savingAtEqualHours(before.agentTime, after.agentTime),
  };
}

/** Whole weeks where there is room for one, so that both sides hold as many weekends. */
function daysOnEachSide({ from, to }: DayRange, changedOn: Day, today: Day): number {
  const lastWholeDay = to < today ? to : addDays(today, -1);
  const room = Math.min(daysIn({ from, to: changedOn }), daysIn({ from: changedOn, to: lastWholeDay })) - 1;
  if (room < 1) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `The range (${from} to ${to}) must hold a whole day before ${changedOn} and one after it. Today isn't whole yet.`,
    );
  }
  return room < 7 ? room : room - (room % 7);
}

/** What the later hours would have cost to narrate at the earlier rate, less what they did. */
function savingAtEqualHours(before: AgentTime | null, after: AgentTime | null): bigint | null {
  if (!before?.ms || !after?.ms) return null;
  return divideRounded(before.narrationCost * after.ms, before.ms) - after.narrationCost;
}
