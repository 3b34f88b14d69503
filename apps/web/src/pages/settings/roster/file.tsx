import { type ReactNode, useState } from 'react';
import { useDryRun } from '../../../api';
import { plural } from '../../../format';
import { DateOrderField } from '../../../parts/date-order-field';
import { useTyped } from '../../../state';
import {
  Card,
  CheckField,
  DropZone,
  Form,
  Loading,
  MoneyField,
  Notice,
  Problem,
  SelectField,
  TextField,
} from '../../../ui';
import { type Outcome as EditOutcome, Preview } from './preview';

type Outcome = EditOutcome & { ignoredColumns: string[] };

const SEAT_PLANS = { '': 'Choose…', TEAM: 'Team', ENTERPRISE: 'Enterprise' };

export function RosterFile(): ReactNode {
  const [chosen, setChosen] = useState<{ file: File; serial: number }>();
  return (
    <Card
      title="Load a roster"
      lead="You see what would change before anything does. People whom the file doesn't name are left alone."
    >
      <DropZone
        label={chosen?.file.name ?? 'Drop a CSV here, or choose one'}
        hint="email, and any of name, team, cost_center, plan, monthly_fee, seat_vendor, start, end. Or claude.ai's list of members."
        onFiles={([file]) => file && setChosen({ file, serial: (chosen?.serial ?? 0) + 1 })}
      />
      {chosen && <RosterTrial key={chosen.serial} file={chosen.file} onCancel={() => setChosen(undefined)} />}
    </Card>
  );
}

/** A file is tried first, and applied only once its changes have been shown. */
export function RosterTrial({ file, onCancel }: { file: Blob; onCancel(): void }): ReactNode {
  const [options, bound] = useTyped({
    dateOrder: '',
    seatPlan: '',
    standardFee: '',
    premiumFee: '',
    start: '',
  });
  const [replace, setReplace] = useState(false);
  const [applied, setApplied] = useState<Outcome>();
  const { outcome, failure, apply } = useDryRun<Outcome>(
    '/v1/roster',
    { ...options, replace: String(replace) },
    file,
  );
  const [isMemberList, setMemberList] = useState(false);
  if (!isMemberList && outcome?.warnings.some(({ field }) => field === 'seatPlan')) setMemberList(true);

  if (applied)
    return (
      <Notice tone="good">Applied {plural(applied.changes.length, 'change')}. Past requests follow.</Notice>
    );
  return (
    <>
      {isMemberList ? (
        <div className="field-row">
          <SelectField label="Seat plan" choices={SEAT_PLANS} {...bound('seatPlan')} />
          <TextField type="date" label="Seats from" hint="Empty is from the beginning." {...bound('start')} />
          <MoneyField
            label="Standard fee a month"
            hint="Empty is the list price, if the plan has one."
            {...bound('standardFee')}
          />
          <MoneyField label="Premium fee a month" {...bound('premiumFee')} />
        </div>
      ) : (
        <DateOrderField {...bound('dateOrder')} />
      )}
      <CheckField
        label="Take it as the whole history of the people that it names"
        checked={replace}
        onChange={({ target }) => setReplace(target.checked)}
      />
      {failure && <Problem failure={failure} />}
      {!failure && !outcome && <Loading />}
      {outcome && (
        <Form submit="Apply" onSubmit={() => apply().then(setApplied)} onCancel={onCancel}>
          <Changes {...outcome} />
        </Form>
      )}
    </>
  );
}

function Changes(outcome: Outcome): ReactNode {
  const { people, newMembers, ignoredColumns, changes } = outcome;
  return (
    <>
      <Notice
        title={`${plural(changes.length, 'change')} for ${plural(people, 'person', 'people')}, of whom ${newMembers} new`}
      >
        {ignoredColumns.length > 0 && `These columns are ignored: ${ignoredColumns.join(', ')}.`}
      </Notice>
      <Preview {...outcome} />
    </>
  );
}
