import type { ReactNode } from 'react';
import { useAction } from '../api';
import { Button } from './button';
import { Dialog, DialogButton } from './dialog';
import { type Fields, Form } from './form';
import { Problem } from './states';

interface FormButtonProps {
  label: string;
  /** The dialog's title, if it is not the label. */
  title?: string | undefined;
  kind?: 'primary' | 'plain';
  /** The words of the dialog's own button, if they are not the label. */
  submit?: string;
  danger?: boolean;
  onSubmit(fields: Fields): Promise<unknown>;
  children: ReactNode;
}

/** A button that opens a form, or a question to confirm, and closes it on success. */
export function FormButton({ submit, danger, onSubmit, children, ...button }: FormButtonProps): ReactNode {
  return (
    <DialogButton {...button}>
      {(close) => (
        <Form
          submit={submit ?? button.label}
          danger={danger}
          onCancel={close}
          onSubmit={(fields) => onSubmit(fields).then(close)}
        >
          {children}
        </Form>
      )}
    </DialogButton>
  );
}

/** For a change that can't be undone, and so asks first. */
export function ConfirmButton(
  props: Pick<FormButtonProps, 'label' | 'title' | 'onSubmit' | 'children'>,
): ReactNode {
  return <FormButton kind="plain" danger {...props} />;
}

/** For a change that is easy to undo, and so needs no question. */
export function ActionButton({ label, act }: { label: string; act(): Promise<unknown> }): ReactNode {
  const action = useAction(act);
  return (
    <>
      <Button kind="plain" aria-disabled={action.busy} onClick={() => action.run()}>
        {label}
      </Button>
      {action.failure && (
        <Dialog title={label} onClose={action.reset}>
          <Problem failure={action.failure} />
        </Dialog>
      )}
    </>
  );
}
