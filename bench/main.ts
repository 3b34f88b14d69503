// `npm run bench`, or `npm run bench -- NAME…` for some. It reads CPU time from /proc, so it needs Linux.
import { cpus } from 'node:os';
import { benchAccept } from './accept';
import { benchAlerts } from './alerts';
import { benchClosed, benchDownload } from './books';
import { benchCapacity } from './capacity';
import { benchCompany } from './company';
import { benchDecode } from './decode';
import { benchHistory } from './history';
import { benchImport } from './import';
import { benchLimits } from './limits';
import { benchMerge } from './merge';
import { benchNeighbour } from './neighbour';
import { benchNewcomer } from './newcomer';
import { benchOverview } from './overview';
import { benchMillion, benchReports } from './reports';
import { benchReprice } from './reprice';
import { benchUpload } from './upload';
import { benchVerdicts } from './verdicts';
import { benchWrite } from './write';

const BENCHMARKS: Record<string, [title: string, run: () => Promise<void>]> = {
  decode: ['Decoding protobuf', benchDecode],
  accept: ['Accepting an export', benchAccept],
  write: ["A worker's write", benchWrite],
  'accept-tags': ['Accepting an export, with three tags', () => benchAccept(true)],
  'write-tags': ["A worker's write, with three tags", () => benchWrite(true)],
  verdicts: ['A verdict, with 5,000 members under budgets', benchVerdicts],
  company: ['The highest steady rate of a working day', benchCompany],
  capacity: ['Bare exports with their hooks, for one organisation and for 500', benchCapacity],
  neighbour: ['Beside an organisation of 50,000 seats', benchNeighbour],
  closed: ['A statement after closed months', benchClosed],
  download: ['Requests as CSV', benchDownload],
  upload: ['Uploading a file', benchUpload],
  import: ['Importing transcripts', benchImport],
  limits: ['Past each limit, with a capped heap', benchLimits],
  alerts: ['From an export to Slack', benchAlerts],
  reprice: ['Repricing', benchReprice],
  merge: ['Merging two members of a thousand', benchMerge],
  million: ['Reports and storage with 1 million requests', benchMillion],
  history: ['Ten times the history', benchHistory],
  newcomer: ["An organisation that Postgres's statistics have not met", benchNewcomer],
  overview: ['The dashboard with 5,000 members', benchOverview],
  reports: ['Reports over 10 million requests', benchReports],
};

const asked = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : Object.keys(BENCHMARKS)) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark)
    throw new Error(`There is no benchmark "${name}". There are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(`\n${benchmark[0]}`);
  await benchmark[1]();
}
