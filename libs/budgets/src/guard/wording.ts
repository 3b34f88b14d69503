import type { Verdict } from './verdicts';

/** For a developer's terminal. Anyone with the shared key can ask in another's name, so it has no amount. */
export function wordVerdict(
  { action, cause, budget }: Verdict,
  namesBudget: boolean,
  publicUrl: string,
): string {
  if (!budget) {
    const why =
      cause === 'ADMIN'
        ? 'An admin has stopped this work.'
        : 'This session was stopped, since it cost too much within an hour.';
    return `Tokentab: ${why} An admin can release it: ${publicUrl}/budgets`;
  }
  const which = namesBudget ? `The budget "${budget.name}"` : 'A budget';
  const link = `${publicUrl}/budgets${namesBudget ? `?budget=${budget.id}` : ''}`;
  return action === 'STOP'
    ? `Tokentab: ${which} is used up, so this work is stopped. It resets on ${budget.resetsOn}, and an admin can grant more: ${link}`
    : `Tokentab: ${which} has passed a threshold${budget.willStop ? ', and work stops at its limit' : ''}. It resets on ${budget.resetsOn}: ${link}`;
}
