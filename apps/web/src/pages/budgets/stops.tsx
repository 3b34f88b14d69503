import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../api';
import { moment } from '../../format';
import { MemberPicker } from '../../parts/pickers';
import { ReleaseButton, type Stop, StopNote, STOPS, stopWork } from '../../parts/stop-control';
import { useViewer } from '../../state';
import { Card, FormButton, Loaded, Table } from '../../ui';

/** The stops that no budget made. */
export function Stops(): ReactNode {
  const { isAdmin, org } = useViewer();
  return (
    <Card
      title="Stopped by hand or by a rule"
      lead="Each holds until an admin releases it. A member is released with all of their sessions."
      actions={
        isAdmin && (
          <FormButton
            label="Stop a member or workload"
            kind="plain"
            submit="Stop"
            danger
            onSubmit={(fields) => stopWork({ memberId: fields.text('memberId') })}
          >
            <MemberPicker name="memberId" label="Member or workload" />
            <StopNote />
          </FormButton>
        )
      }
    >
      <Loaded query={useApi(STOPS, {})} height={80}>
        {({ org: { stops } }) => (
          <Table
            label="Stops"
            rows={stops}
            rowKey={({ id }) => id}
            pageSize={10}
            empty="There are no such stops."
            columns={[
              {
                name: 'Work',
                cell: (stop) => (
                  <>
                    {workOf(stop)}
                    <span className="note">
                      By {stop.ruleId ? 'a runaway rule' : 'an admin'}, {moment(stop.createdAt, org.timeZone)}
                    </span>
                  </>
                ),
              },
              isAdmin && { name: '', cell: (stop) => <ReleaseButton stop={stop} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function workOf({ member, sessionId }: Stop): ReactNode {
  if (!member) return 'A session, not named for privacy';
  return sessionId ? (
    <Link href={`/sessions/${sessionId}`}>A session of {member.label}</Link>
  ) : (
    `All work of ${member.label}`
  );
}
