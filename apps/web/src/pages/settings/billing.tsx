import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, mutate, type ResultOf, type Schema, useApi } from '../../api';
import { BILLING_NAMES, dayRange, isDay, money, monthAround, plural } from '../../format';
import { VendorField } from '../../parts/pickers';
import { NO_VALUE, useParam, useViewer } from '../../state';
import { Card, ConfirmButton, FormButton, Loaded, SelectField, Table } from '../../ui';

const DOUBTS = graphql(`
  query SeatDoubts($from: Date!, $to: Date!) {
    org { seatDoubts(from: $from, to: $to) { sign account keyId memberIds cost } keys { id name } }
  }
`);
const NAMES = graphql(`
  query DoubtedMembers($ids: [ID!]!) { org { members(ids: $ids) { label } } }
`);
const SETTINGS = graphql(`
  query BillingSettings { org { billingSettings { vendor account keyId mode } keys { id name } } }
`);
const SET = graphql(`
  mutation SetBilling($input: SetBillingInput!) { setBilling(input: $input) { mode } }
`);

type Doubt = ResultOf<typeof DOUBTS>['org']['seatDoubts'][number];
type Subject = Omit<Schema<'SetBillingInput'>, 'mode'>;

const SIGNS: Record<Doubt['sign'], string> = {
  NOT_SIGNED_IN: 'A seat needs a sign-in.',
  OTHER_ACCOUNT: "It is another account than the seat's.",
  TOKEN_KEY: "The key's default is to be billed by the token.",
};
const MODES = { TOKEN: BILLING_NAMES.TOKEN, SUBSCRIPTION: BILLING_NAMES.SUBSCRIPTION };
const MONTHS_BACK = 3;
const NAMES_SHOWN = 3;

function nameOf({ vendor, account, keyId }: Subject, keys: { id: string; name: string }[]): string {
  if (vendor) return `${vendor}, by default`;
  if (account)
    return account === NO_VALUE ? 'Claude Code with nobody signed in' : `The Anthropic account ${account}`;
  return `The ingest key ${keys.find(({ id }) => id === keyId)?.name ?? keyId}`;
}

export function Billing(): ReactNode {
  return (
    <>
      <Doubts />
      <BillingSettings />
    </>
  );
}

function Doubts(): ReactNode {
  const { org, seesPeople } = useViewer();
  // An older statement's caveat links here with its month.
  const asked = `${useParam('month')[0]}-01`;
  const usual = monthAround(org.today, -MONTHS_BACK).from;
  const range = isDay(asked) && asked < usual ? monthAround(asked) : { from: usual, to: org.today };
  return (
    <Card
      title="Seats in doubt"
      lead={`Use in ${dayRange(range)} that counts as a seat's by the roster alone, and looks like an API key's. It is not in the cash until you say that it is billed by the token.`}
    >
      <Loaded query={useApi(DOUBTS, range)}>
        {({ org: { seatDoubts, keys } }) => (
          <Table
            label="Seats in doubt"
            rows={seatDoubts}
            rowKey={({ account, keyId }) => `${account} ${keyId}`}
            empty="Nothing is in doubt."
            columns={[
              {
                name: 'Use from',
                cell: (doubt) => (
                  <>
                    {nameOf(doubt, keys)}
                    <span className="note">{SIGNS[doubt.sign]}</span>
                    {doubt.memberIds.length > 0 && <Whose ids={doubt.memberIds} />}
                  </>
                ),
              },
              seesPeople && { name: 'Cost', numeric: true, cell: ({ cost }) => money(cost) },
              {
                name: '',
                cell: (doubt) => (
                  <div className="row">
                    <Settle doubt={doubt} name={nameOf(doubt, keys)} />
                  </div>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Whose({ ids }: { ids: string[] }): ReactNode {
  const { data } = useApi(NAMES, { ids: ids.slice(0, NAMES_SHOWN) });
  return (
    <span className="note">
      {data?.org.members.map(({ label }) => label).join(', ')}
      {ids.length > NAMES_SHOWN && ` and ${plural(ids.length - NAMES_SHOWN, 'other')}`}
    </span>
  );
}

function Settle({ doubt: { account, keyId }, name }: { doubt: Doubt; name: string }): ReactNode {
  return (['TOKEN', 'SUBSCRIPTION'] as const).map((mode) => (
    <FormButton
      key={mode}
      label={MODES[mode]}
      title={name}
      kind="plain"
      submit="Settle it"
      onSubmit={() => mutate(SET, { input: { account, keyId, mode } })}
    >
      <p>
        All such use then counts as {mode === 'TOKEN' ? 'token-billed cost' : 'subscription value'}, whoever
        made it and whatever their plan, unless it shows how it is paid. History is restated, and in a closed
        month that is an adjustment.
      </p>
    </FormButton>
  ));
}

function BillingSettings(): ReactNode {
  return (
    <Card
      title="How use is paid"
      lead={
        <>
          For use that doesn't show it itself. A settled account or key comes before the roster. A vendor's
          default comes after the roster and a key's default, and before{' '}
          <Link href="/settings">the organisation's</Link>.
        </>
      }
      actions={
        <FormButton
          label="Set a vendor's default"
          submit="Save"
          onSubmit={(fields) =>
            mutate(SET, {
              input: { vendor: fields.text('vendor'), mode: fields.text('mode') as keyof typeof MODES },
            })
          }
        >
          <VendorField required />
          <SelectField
            name="mode"
            label="Its use is paid"
            hint="It applies to history too."
            choices={MODES}
          />
        </FormButton>
      }
    >
      <Loaded query={useApi(SETTINGS, {})}>
        {({ org: { billingSettings, keys } }) => (
          <Table
            label="How use is paid"
            rows={billingSettings}
            rowKey={({ vendor, account, keyId }) => `${vendor} ${account} ${keyId}`}
            empty="No vendor has a default, and no doubt has been settled."
            columns={[
              { name: 'For', cell: (setting) => nameOf(setting, keys) },
              { name: 'Paid', cell: ({ mode }) => BILLING_NAMES[mode] },
              {
                name: '',
                cell: (setting) => (
                  <ConfirmButton
                    label="Remove"
                    title="Remove this setting"
                    onSubmit={() => mutate(SET, { input: { ...setting, mode: 'UNKNOWN' } })}
                  >
                    <p>The use that it covered is decided again without it.</p>
                  </ConfirmButton>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
