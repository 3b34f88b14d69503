import { type ReactNode, useState } from 'react';
import { useAction, useDryRun, type Warning } from '../../../api';
import { type DayRange, dayRange, money } from '../../../format';
import { DateOrderField } from '../../../parts/date-order-field';
import { useTyped } from '../../../state';
import { DialogButton, DropZone, Form, Loading, Notice, Problem, TextField, Warnings } from '../../../ui';
import { RosterTrial } from '../../settings/roster/file';
import { useMonth } from '../month';
import type { Account } from './account';
import { REPORTS, type ReportSource } from './names';

type Report = DayRange & { source: ReportSource; billed: string; warnings: Warning[] };

/** What goes in one request. */
interface Upload {
  key: number;
  names: string[];
  body: Blob;
  isJson: boolean;
}

let uploadCount = 0;

/** JSON pages go in one body, since a day's pages must come together. A CSV goes alone, since its name may hold its days. */
async function uploadsOf(files: File[]): Promise<Upload[]> {
  // The first bracket may follow a byte-order mark, in UTF-16 too.
  const starts = await Promise.all(files.map((file) => file.slice(0, 64).text()));
  const pages = files.filter((_, index) => /^[^\w"]*[{[]/.test(starts[index] ?? ''));
  return [pages, ...files.filter((file) => !pages.includes(file)).map((file) => [file])]
    .filter((some) => some.length > 0)
    .map((some) => ({
      key: ++uploadCount,
      names: some.map(({ name }) => name),
      body: new Blob(some),
      isJson: some === pages,
    }));
}

export function LoadFiles({ account }: { account: Account }): ReactNode {
  return (
    <DialogButton label="Load a file" title={`Load a file into ${account.name}`} kind="plain">
      {(close) => <Files accountId={account.id} close={close} />}
    </DialogButton>
  );
}

function Files({ accountId, close }: { accountId: string; close(): void }): ReactNode {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const choose = useAction(async (files: File[]) => setUploads(await uploadsOf(files)));
  return (
    <>
      <DropZone
        label="Drop files here, or choose them"
        hint="The Console's cost CSV, claude.ai's spend report or list of members, or all the saved JSON pages of a cost report"
        multiple
        onFiles={choose.run}
      />
      {choose.failure && <Problem failure={choose.failure} />}
      {uploads.map((upload) => (
        <section key={upload.key} className="stack">
          <h3 className="clip">{upload.names.join(', ')}</h3>
          <ReportTrial accountId={accountId} upload={upload} onCancel={close} />
        </section>
      ))}
    </>
  );
}

interface TrialProps {
  accountId: string;
  upload: Upload;
  onCancel(): void;
}

/** A report replaces an earlier one of its days, so it is tried first. */
function ReportTrial({ accountId, upload: { names, body, isJson }, onCancel }: TrialProps): ReactNode {
  const { month, setMonth } = useMonth();
  const [options, bound] = useTyped({ from: '', to: '', dateOrder: '' });
  const [loaded, setLoaded] = useState<Report>();
  const { outcome, failure, apply } = useDryRun<Report>(
    '/v1/invoices',
    { account: accountId, name: names[0] ?? '', ...options },
    body,
  );
  const load = async (): Promise<void> => {
    const report = await apply();
    setLoaded(report);
    if (month < report.from.slice(0, 7) || month > report.to.slice(0, 7)) setMonth(report.to.slice(0, 7));
  };

  if (failure?.field === 'seatPlan') return <RosterTrial file={body} onCancel={onCancel} />;
  if (loaded)
    return (
      <>
        <Notice tone="good">Loaded {summaryOf(loaded)}</Notice>
        <Warnings warnings={loaded.warnings} />
      </>
    );
  return (
    <>
      <div className="field-row">
        <TextField type="date" label="First day" hint="Empty is as the file says." {...bound('from')} />
        <TextField
          type="date"
          label="Last day"
          hint="Give both if it skips days with no cost."
          {...bound('to')}
        />
      </div>
      {!isJson && <DateOrderField {...bound('dateOrder')} />}
      {failure && <Problem failure={failure} />}
      {!failure && !outcome && <Loading height={100} />}
      {outcome && (
        <Form submit="Load" onSubmit={load} onCancel={onCancel}>
          <Notice title={`Read as ${REPORTS[outcome.source]}, and not loaded yet`}>
            {summaryOf(outcome)}
          </Notice>
          <Warnings warnings={outcome.warnings} />
        </Form>
      )}
    </>
  );
}

const summaryOf = (report: Report): string => `${money(report.billed)} for ${dayRange(report)}.`;
