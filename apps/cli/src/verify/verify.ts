import { askService, type Connection } from '../api';
import { countOf } from '../wording';

interface Options extends Connection {
  from?: string;
  rebuild?: boolean;
  json?: boolean;
}

interface Findings {
  checkedDays: number;
  firstOpenDay: string | null;
  mismatches: { day: string; rollup: string; rows: number }[];
  sampledRequests: number;
  misdecided: { day: string; sampled: number; wrong: number }[];
  unsampledDays: number;
}

type Page = Findings & { nextDay: string | null };

const CHECK = `query ($from: Date) {
  org { rollupCheck(from: $from) {
    checkedDays firstOpenDay nextDay mismatches { day rollup rows }
    sampledRequests unsampledDays misdecided { day sampled wrong }
  } }
}`;
const REBUILD = 'mutation ($day: Date!) { rebuildRollups(day: $day) }';
const RESTATE = 'mutation ($day: Date!) { restate(input: { from: $day, to: $day }) { id } }';

/** Exits with 1 where a difference remains. */
export async function verify(options: Options): Promise<void> {
  const findings = await check(options);
  const wrongDays = [...new Set(findings.mismatches.map(({ day }) => day))];
  const rebuiltDays = options.rebuild ? wrongDays : [];
  for (const day of rebuiltDays) await askService(options, REBUILD, { day });
  const restatedDays = options.rebuild ? findings.misdecided.map(({ day }) => day) : [];
  for (const day of restatedDays) await askService(options, RESTATE, { day });

  if (options.json) console.log(JSON.stringify({ ...findings, rebuiltDays, restatedDays }, null, 2));
  else
    console.log(
      [...describeSample(findings, options), ...describeRollups(findings, wrongDays.length, options)].join(
        '\n',
      ),
    );
  if (!options.rebuild && wrongDays.length + findings.misdecided.length > 0) process.exitCode = 1;
}

async function check(options: Options): Promise<Findings> {
  const findings: Findings = {
    checkedDays: 0,
    firstOpenDay: null,
    mismatches: [],
    sampledRequests: 0,
    misdecided: [],
    unsampledDays: 0,
  };
  let from: string | null = options.from ?? null;
  do {
    const { org }: { org: { rollupCheck: Page } } = await askService(options, CHECK, { from });
    findings.checkedDays += org.rollupCheck.checkedDays;
    findings.firstOpenDay = org.rollupCheck.firstOpenDay;
    findings.mismatches.push(...org.rollupCheck.mismatches);
    findings.sampledRequests += org.rollupCheck.sampledRequests;
    findings.misdecided.push(...org.rollupCheck.misdecided);
    findings.unsampledDays += org.rollupCheck.unsampledDays;
    from = org.rollupCheck.nextDay;
  } while (from);
  return findings;
}

function describeSample(
  { sampledRequests, misdecided, unsampledDays }: Findings,
  { rebuild }: Options,
): string[] {
  const days = countOf(misdecided.length, 'day');
  const remedy = rebuild
    ? `Asked for a restatement of ${days}.`
    : `Some are wrong on ${days}. Run again with --rebuild.`;
  return [
    ...misdecided.map(
      ({ day, sampled, wrong }) =>
        `${day}  requests: ${wrong} of ${sampled} would be priced or attributed otherwise now`,
    ),
    ...(unsampledDays > 0
      ? [`Took no sample of ${countOf(unsampledDays, 'day')}: a restatement or an upgrade is under way.`]
      : []),
    `Decided ${countOf(sampledRequests, 'request')} afresh. ${misdecided.length > 0 ? remedy : 'None is stored otherwise.'}`,
  ];
}

function describeRollups(
  { checkedDays, firstOpenDay, mismatches }: Findings,
  wrongDays: number,
  { rebuild }: Options,
): string[] {
  const lines = mismatches.map(({ day, rollup, rows }) => `${day}  ${rollup}: ${countOf(rows, 'wrong row')}`);
  if (firstOpenDay)
    lines.push(`Skipped the days before ${firstOpenDay}: they are sealed, and their requests were purged.`);
  let outcome = 'The rollups equal the requests.';
  if (wrongDays > 0) {
    outcome = rebuild
      ? `Rebuilt the rollups of ${countOf(wrongDays, 'day')}.`
      : `The rollups differ on ${countOf(wrongDays, 'day')}. Run again with --rebuild.`;
  }
  return [...lines, `Checked ${countOf(checkedDays, 'day')} with data. ${outcome}`];
}
