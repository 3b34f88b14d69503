import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import { Refusal, type Warning } from '@tokentab/platform';
import { accountMeant, isMemberList, listAccounts, readReport, storeReport } from '@tokentab/statements';
import type { FastifyRequest } from 'fastify';
import { ADMINS, Allow, type Call, CurrentCall } from '../access';
import { fileIn, TakesFile } from '../http/body';
import { withDollars } from '../http/dollars';
import { textOf } from '../http/file-text';
import { checkedQuery, day, text } from '../http/query';
import { loadRosterFile, ROSTER_PARAMETERS } from '../roster/roster-file';

const MAX_BYTES = 32 * 2 ** 20;
/** Detecting takes a third of a second a megabyte, and a report's figures, days and emails are ASCII. */
const SAMPLE_BYTES = 2 ** 14;

const PARAMETERS = {
  account: text.optional(),
  name: text.optional(),
  from: day.optional(),
  to: day.optional(),
  ...ROSTER_PARAMETERS,
};

const NO_ACCOUNT_NAMED: Warning = {
  code: 'SIDE_EFFECT',
  field: 'account',
  message:
    "No account was named, so this went to the default one. If it is another account's bill, remove it there, or it may be booked twice.",
};

@Controller('v1/invoices')
@Allow(ADMINS)
export class InvoiceController {
  @Post()
  @HttpCode(200)
  @TakesFile()
  async load(@CurrentCall() call: Call, @Req() request: FastifyRequest): Promise<object> {
    const file = await fileIn(request, MAX_BYTES);
    const { account: named, name: fileName, from, to, ...options } = checkedQuery(request.query, PARAMETERS);
    const { encoding, dateOrder, dryRun } = options;
    const content = textOf(file, { encoding, sample: file.subarray(0, SAMPLE_BYTES) });
    if (isMemberList(content)) {
      if (options.seatPlan)
        return withDollars({
          source: 'MEMBER_LIST',
          billed: 0n,
          ...(await loadRosterFile(call, file, options)),
        });
      throw new Refusal(
        'BAD_USER_INPUT',
        "This is claude.ai's list of members, which doesn't say what plan its seats are of. Give the seat plan, Team or Enterprise. Nothing was loaded.",
        'seatPlan',
      );
    }

    const report = await readReport(content, { fileName, from, to, dateOrder });
    return call.write(async (tenant) => {
      await tenant.tx.$executeRaw`SAVEPOINT before_report`;
      const account = await accountMeant(tenant, named);
      const stored = await storeReport(tenant, account, report, call.now);
      const others = (await listAccounts(tenant)).filter(
        ({ id, vendor }) => vendor === account.vendor && id !== account.id,
      );
      if (named === undefined && others.length > 0) stored.warnings.push(NO_ACCOUNT_NAMED);
      const details = {
        source: stored.source,
        from: stored.from,
        to: stored.to,
        accountId: named && account.id,
      };
      if (dryRun) await tenant.tx.$executeRaw`ROLLBACK TO before_report`;
      else call.change = { action: 'loadInvoiceReport', details };
      return withDollars({ ...stored, dryRun });
    });
  }
}
