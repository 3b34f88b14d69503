import { personIn, type Subject } from '@tokentab/budgets';

export function idsOf(
  subject: Subject,
): Record<'teamId' | 'costCenterId' | 'memberId' | 'sessionId', number | null> {
  return {
    teamId: subject.kind === 'team' ? subject.id : null,
    costCenterId: subject.kind === 'costCenter' ? subject.id : null,
    memberId: personIn(subject) ?? null,
    sessionId: subject.kind === 'session' ? subject.id : null,
  };
}
