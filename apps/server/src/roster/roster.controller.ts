import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { fileIn, TakesFile } from '../http/body';
import { withDollars } from '../http/dollars';
import { checkedQuery } from '../http/query';
import { loadRosterFile, MAX_ROSTER_BYTES, ROSTER_PARAMETERS } from './roster-file';

@Controller('v1/roster')
@Allow(ADMINS)
export class RosterController {
  @Post()
  @HttpCode(200)
  @TakesFile()
  async load(@CurrentCall() call: Call, @Req() request: FastifyRequest): Promise<object> {
    const file = await fileIn(request, MAX_ROSTER_BYTES);
    return withDollars(await loadRosterFile(call, file, checkedQuery(request.query, ROSTER_PARAMETERS)));
  }
}
