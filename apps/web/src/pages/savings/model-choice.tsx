import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { Schema } from '../../api';
import { NameField } from '../../parts/pickers';
import { changedParams, useChoice, useParam } from '../../state';
import { FormButton, SelectField } from '../../ui';

const SLICES = { subagents: 'Subagents', main: 'The main thread', all: 'The main thread and subagents' };
const CATEGORIES: Record<keyof typeof SLICES, Schema<'Category'>[]> = {
  subagents: ['SUBAGENT'],
  main: ['MAIN'],
  all: ['MAIN', 'SUBAGENT'],
};

interface ModelChoice {
  /** With no model, the service chooses one. */
  choice: { model?: string; categories: Schema<'Category'>[] };
  button: ReactNode;
}

/** The work to price on a cheaper model, kept in the address. */
export function useModelChoice(): ModelChoice {
  const [, setParams] = useSearchParams();
  const [model] = useParam('cheaper');
  const [slice] = useChoice('slice', SLICES);
  return {
    choice: { ...(model && { model }), categories: CATEGORIES[slice] },
    button: (
      <FormButton
        label="Try another model"
        submit="Price it"
        onSubmit={async (fields) =>
          setParams((old) =>
            changedParams(old, { cheaper: fields.optional('model'), slice: fields.text('slice') }),
          )
        }
      >
        <SelectField
          name="slice"
          label="Work to move"
          hint="The page's filters narrow it further."
          choices={SLICES}
          defaultValue={slice}
        />
        <NameField
          of="MODEL"
          name="model"
          label="Cheaper model"
          hint="Any with a price. It takes the place of its maker's dearer models. Leave it empty for the usual one."
          defaultValue={model}
        />
      </FormButton>
    ),
  };
}
