import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import { readRoster } from '@tokentab/orgs';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { fileIn, TakesFile } from '../http/body';
import { withDollars } from '../http/dollars';
import { textOf } from '../http/file-text';
import { checkedQuery, flag, oneOf } from '../http/query';
import { outcomeOfRows } from './roster-outcome';

const MAX_BYTES = 4 * 2 ** 20;

const OPTIONS = {
  dryRun: flag,
  replace: flag,
  encoding: z.string('must be one name').optional(),
  dateOrder: oneOf(['DMY', 'MDY']).optional(),
};

@Controller('v1/roster')
@Allow(ADMINS)
export class RosterController {
  @Post()
  @HttpCode(200)
  @TakesFile()
  async load(@CurrentCall() call: Call, @Req() request: FastifyRequest): Promise<object> {
    const file = await fileIn(request, MAX_BYTES);
    const { dateOrder, encoding, ...options } = checkedQuery(request.query, OPTIONS);
    const { rows, ignoredColumns } = await readRoster(textOf(file, { encoding }), dateOrder);
    return call.write(async (tenant) => {
      const outcome = await outcomeOfRows(tenant, rows, options, call.now);
      const { people, newMembers, changes } = outcome;
      const details = { people, newMembers, changes: changes.length, replace: options.replace };
      if (!options.dryRun) call.change = { action: 'loadRoster', details };
      return withDollars({ ...outcome, ignoredColumns });
    });
  }
}
