import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api';
import { DEFINITIONS, money } from '../format';
import { Copyable, Estimate } from '../ui';

export const STEP = graphql(`
  fragment Step on AdviceStep { summary setting warning estimated inferred saving { total cash } }
`);

const INFERRED = "Telemetry doesn't show a client's settings, so the cause is a guess from its requests.";

export function Instruction({
  step,
  lead,
  showsSaving,
}: {
  step: ResultOf<typeof STEP>;
  lead?: string;
  showsSaving?: boolean;
}): ReactNode {
  const { summary, setting, warning, estimated, inferred, saving } = step;
  return (
    <div className="instruction">
      <p>
        {lead}
        {summary} {inferred && <Estimate word="inferred" why={INFERRED} />}
      </p>
      <Copyable label={setting} text={setting} />
      {warning && <p className="muted small">{warning}</p>}
      {(showsSaving || estimated) && (
        <p className="muted small">
          {showsSaving ? (
            <>
              Saves <b>{money(saving.total)}</b>, of which {money(saving.cash)} is token-billed cost.
            </>
          ) : (
            'Each saving is an'
          )}{' '}
          {estimated && <Estimate why={DEFINITIONS.shortNotesEstimate} />}
        </p>
      )}
    </div>
  );
}
