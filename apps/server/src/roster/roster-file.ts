import { MAX_FEE_NANOS, readRoster } from '@tokentab/orgs';
import { Refusal } from '@tokentab/platform';
import { parseUsd } from '@tokentab/pricing';
import { z } from 'zod';
import type { Call } from '../access';
import { textOf } from '../http/file-text';
import { day, flag, oneOf } from '../http/query';
import { outcomeOfRows } from './roster-outcome';

export const MAX_ROSTER_BYTES = 4 * 2 ** 20;

const FEE_FORM = 'must be dollars a month, such as 100.00';
const fee = z
  .string(FEE_FORM)
  .transform(parseUsd)
  .refine((nanos) => nanos !== undefined && nanos >= 0n && nanos <= MAX_FEE_NANOS, FEE_FORM)
  .optional();

export const ROSTER_PARAMETERS = {
  dryRun: flag,
  replace: flag,
  encoding: z.string('must be one name').optional(),
  dateOrder: oneOf(['DMY', 'MDY']).optional(),
  start: day.optional(),
  seatPlan: oneOf(['TEAM', 'ENTERPRISE']).optional(),
  standardFee: fee,
  premiumFee: fee,
};

export async function loadRosterFile(
  call: Call,
  file: Buffer,
  { encoding, dryRun, replace, ...reading }: z.output<z.ZodObject<typeof ROSTER_PARAMETERS>>,
): Promise<object> {
  if (file.length > MAX_ROSTER_BYTES)
    throw new Refusal('LIMIT_EXCEEDED', 'A roster can be 4 MiB at most. Split it.');
  if (!reading.seatPlan && (reading.standardFee ?? reading.premiumFee) !== undefined)
    throw new Refusal(
      'BAD_USER_INPUT',
      "A fee by tier is for claude.ai's list of members, and needs the seat plan.",
      'seatPlan',
    );
  const { rows, ignoredColumns, warnings } = await readRoster(textOf(file, { encoding }), reading);
  return call.write(async (tenant) => {
    const outcome = await outcomeOfRows(tenant, rows, { dryRun, replace }, call.now);
    const { people, newMembers, changes } = outcome;
    if (!dryRun)
      call.change = {
        action: 'loadRoster',
        details: { people, newMembers, changes: changes.length, replace },
      };
    return { ...outcome, warnings: [...warnings, ...outcome.warnings], ignoredColumns };
  });
}
