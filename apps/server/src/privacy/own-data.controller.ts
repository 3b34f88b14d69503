import { Controller, Get, type StreamableFile } from '@nestjs/common';
import { MEMBER_MONTHS, ROLLUP_TABLES } from '@tokentab/ledger';
import { type CallerReader, memberById, rowsAbout } from '@tokentab/orgs';
import { type Day, periodAround, Refusal } from '@tokentab/platform';
import { trend } from '@tokentab/reports';
import { Allow, type Call, CurrentCall, READERS } from '../access';
import type { CsvCell, CsvColumns } from '../http/csv';
import { Downloads } from '../http/download';
import { requestPages } from '../sessions/request-pages';
import { REQUEST_COLUMNS, TREND_COLUMNS } from '../spend/csv-columns';

/** These are given as `days` and `requests`, with names in place of ids. The months say where to look. */
const LEDGER_TABLES = ['requests', ...ROLLUP_TABLES.filter((table) => table !== MEMBER_MONTHS.table)];

@Controller('v1/me')
@Allow(READERS)
export class OwnDataController {
  constructor(private readonly downloads: Downloads) {}

  @Get('export')
  export(@CurrentCall() call: Call): Promise<StreamableFile> {
    const pieces = ownData((work) => call.readApart((reader) => work(asSelf(reader))), call.now);
    return this.downloads.file(pieces, 'application/json', 'tokentab-my-data.json');
  }
}

function asSelf(reader: CallerReader): CallerReader {
  if (reader.ownMemberId === undefined) {
    throw new Refusal('FORBIDDEN', "This key is nobody's. Sign in as yourself, or use your MEMBER key.");
  }
  return { ...reader, visibility: { kind: 'self', memberId: reader.ownMemberId } };
}

async function* ownData(read: Call['readApart'], exportedAt: Date): AsyncGenerator<string, void> {
  const { member_months: monthRows = [], ...stored } = await read((reader) =>
    rowsAbout(reader, reader.ownMemberId as number, LEDGER_TABLES),
  );
  const months = [...new Set((monthRows as { day: Day }[]).map(({ day }) => day))]
    .sort()
    .map((day) => periodAround(day, 'MONTH'));
  const opening = await read(async (reader) => {
    const days = [];
    for (const month of months)
      days.push(...(await trend(reader, month, 'DAY')).filter(({ spend }) => spend.requests > 0n));
    return {
      exportedAt,
      organisation: reader.org.name,
      member: (await memberById(reader, reader.ownMemberId as number)).label,
      requestsPurgedBefore: reader.org.sealedBefore,
      stored,
      days: days.map((day) => plainRow(day, TREND_COLUMNS)),
    };
  });
  // The requests are too many to hold, so the object is left open for them.
  yield `${JSON.stringify(opening, null, 1).slice(0, -2)},\n "requests": [`;
  let separator = '';
  for (const month of months) {
    for await (const page of requestPages({ readApart: read }, month)) {
      for (const request of page.rows) {
        yield `${separator}\n  ${JSON.stringify(plainRow(request, REQUEST_COLUMNS))}`;
        separator = ',';
      }
    }
  }
  yield '\n ]\n}\n';
}

function plainRow<Row>(row: Row, columns: CsvColumns<Row>): object {
  return Object.fromEntries(Object.entries(columns).map(([name, cell]) => [name, plainCell(cell(row))]));
}

function plainCell(cell: CsvCell): unknown {
  if (typeof cell === 'bigint') return Number(cell);
  return cell instanceof Object && 'decimal' in cell ? cell.decimal : (cell ?? null);
}
