import { Controller, Get, Res, type StreamableFile } from '@nestjs/common';
import { DIMENSIONS } from '@tokentab/dimensions';
import { Refusal } from '@tokentab/platform';
import { breakdown, daysBefore, sideBySide, SMALL_GROUPS, trend } from '@tokentab/reports';
import type { FastifyReply } from 'fastify';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import { csvFile } from '../http/csv';
import { day, listOf, oneOf, text } from '../http/query';
import { BREAKDOWN_COLUMNS, OVERVIEW_COLUMNS, TREND_COLUMNS } from './csv-columns';
import { reportRequest } from './report-request';

@Controller('v1/reports')
@Allow(READERS)
export class ReportsController {
  @Get('breakdown.csv')
  async breakdown(
    @CurrentCall() call: Call,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    const { filter, bom, by, search } = await reportRequest(reply, {
      by: oneOf(DIMENSIONS),
      search: text.trim().toLowerCase().default(''),
    });
    const { rows, other } = await call.readApart((reader) => breakdown(reader, filter, by, Infinity));
    const found = rows.filter(({ label }) => label.toLowerCase().includes(search));
    const listed = other.requests === 0n ? found : [...found, { ...SMALL_GROUPS, spend: other }];
    return csvFile(listed, BREAKDOWN_COLUMNS, { bom });
  }

  @Get('overview.csv')
  async overview(
    @CurrentCall() call: Call,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    const { filter, bom, by, againstFrom, againstTo } = await reportRequest(reply, {
      by: listOf(oneOf(DIMENSIONS)),
      againstFrom: day.optional(),
      againstTo: day.optional(),
    });
    if (!againstFrom !== !againstTo)
      throw new Refusal('BAD_USER_INPUT', 'Give both againstFrom and againstTo, or neither.');
    const against = againstFrom && againstTo ? { from: againstFrom, to: againstTo } : daysBefore(filter);
    const rows = await call.readApart((reader) => sideBySide(reader, filter, against, by));
    return csvFile(rows, OVERVIEW_COLUMNS, { bom });
  }

  @Get('trend.csv')
  async trend(
    @CurrentCall() call: Call,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    const { filter, bom, interval } = await reportRequest(reply, {
      interval: oneOf(['DAY', 'WEEK', 'MONTH']).default('DAY'),
    });
    const points = await call.readApart((reader) => trend(reader, filter, interval));
    return csvFile(points, TREND_COLUMNS, { bom });
  }
}
