import {
  type AriaAttributes,
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useEffect,
  useId,
  useRef,
} from 'react';

interface Labelled {
  label: string;
  hint?: ReactNode;
}

/** The refusal that a form shows beside one of its fields, by the id of that field's control. */
export const FieldFault = createContext<{ id: string; message: string } | undefined>(undefined);

interface FieldProps extends Labelled {
  className?: string;
  /** The value that is saved, which a refresh of the page may change. */
  saved?: unknown;
  control(links: AriaAttributes & { id: string }): ReactNode;
}

function Field({ label, hint, className = '', saved, control }: FieldProps): ReactNode {
  const id = useId();
  const fault = use(FieldFault);
  const message = fault?.id === id ? fault.message : undefined;
  useSavedValue(id, String(saved ?? ''));
  const notes = [message && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(' ');
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id}>{label}</label>
      {control({ id, 'aria-describedby': notes || undefined, 'aria-invalid': message ? true : undefined })}
      {message && (
        <p id={`${id}-fault`} className="field-fault" role="alert">
          {message}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="muted">
          {hint}
        </p>
      )}
    </div>
  );
}

/** A field that was left alone follows what is saved, or sending its form would undo a change made elsewhere. */
function useSavedValue(id: string, saved: string): void {
  const before = useRef(saved);
  useEffect(() => {
    const control = document.getElementById(id) as HTMLInputElement | null;
    if (saved !== before.current && control?.value === before.current) control.value = saved;
    before.current = saved;
  }, [id, saved]);
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      saved={input.defaultValue}
      control={(links) => <input autoComplete="off" {...links} {...input} />}
    />
  );
}

/** Dollars. Its value is a decimal string whatever the visitor's language. */
export function MoneyField(props: Labelled & ComponentProps<'input'>): ReactNode {
  return <TextField type="number" min={0} step="any" {...props} />;
}

/** Its value is YYYY-MM, which is typed as such in a browser that has no picker for months. */
export function MonthField(props: Labelled & ComponentProps<'input'>): ReactNode {
  return <TextField type="month" placeholder="YYYY-MM" {...props} />;
}

/** A whole number. */
export function CountField(props: Labelled & ComponentProps<'input'>): ReactNode {
  return <TextField type="number" inputMode="numeric" min={0} step={1} {...props} />;
}

export function CheckField({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      className="check"
      control={(links) => <input type="checkbox" {...links} {...input} />}
    />
  );
}

interface SelectProps extends Labelled, ComponentProps<'select'> {
  /** Names by value. Give pairs where the values are ids, which an object would sort. */
  choices: Record<string, string> | string[][];
  /** Goes between the label and the choices. */
  above?: ReactNode;
}

export function SelectField({ label, hint, choices, above, ...select }: SelectProps): ReactNode {
  const control: FieldProps['control'] = (links) => (
    <>
      {above}
      <select {...links} {...select}>
        {(Array.isArray(choices) ? choices : Object.entries(choices)).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
  return <Field label={label} hint={hint} saved={select.defaultValue} control={control} />;
}

/** A search box, whose label is its placeholder. */
export function SearchBox(props: { label: string; value: string; onChange(text: string): void }): ReactNode {
  const { label, value, onChange } = props;
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
