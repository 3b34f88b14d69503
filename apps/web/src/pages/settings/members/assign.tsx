import { type ComponentProps, type ReactNode, useId } from 'react';
import { Failure, graphql, type Schema, useApi } from '../../../api';
import { plural } from '../../../format';
import { DialogButton, type Fields, TextField } from '../../../ui';
import { PreviewedEdit } from '../roster/previewed-edit';
import type { Member } from './member';

const PLACES = graphql(`
  query TeamsAndCostCenters { org { teams { name } costCenters { name } } }
`);

export function AssignButton({ members, onAssigned }: { members: Member[]; onAssigned(): void }): ReactNode {
  const rowsFrom = (fields: Fields): Schema<'RosterRowInput'>[] => {
    const [team, costCenter] = [fields.optional('team'), fields.optional('costCenter')];
    if (!team && !costCenter)
      throw new Failure('BAD_USER_INPUT', 'Give a team, a cost centre or both.', 'team');
    return members.map(({ id }) => ({ memberId: id, team, costCenter, from: fields.optional('from') }));
  };
  return (
    <DialogButton label="Assign a team" title={`Assign ${plural(members.length, 'member')}`}>
      {(close) => (
        <PreviewedEdit rowsFrom={rowsFrom} onSaved={onAssigned} onCancel={close}>
          <AssignFields />
        </PreviewedEdit>
      )}
    </DialogButton>
  );
}

function AssignFields(): ReactNode {
  const { teams, costCenters } = useApi(PLACES, {}).data?.org ?? {};
  return (
    <>
      <div className="field-row">
        <PlaceField name="team" label="Team" known={teams} />
        <PlaceField name="costCenter" label="Cost centre" known={costCenters} />
      </div>
      <TextField name="from" type="date" label="First day" hint="Empty is from the beginning." />
    </>
  );
}

type PlaceFieldProps = ComponentProps<typeof TextField> & { known: { name: string }[] | undefined };

/** Suggests the names that exist, and takes a new one too. */
function PlaceField({ known, ...field }: PlaceFieldProps): ReactNode {
  const list = useId();
  return (
    <>
      <TextField {...field} list={list} placeholder="Unchanged" />
      <datalist id={list}>
        {known?.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
