import { useState } from 'react';

interface Bound {
  value: string;
  onChange(event: { target: { value: string } }): void;
}

/** Fields whose text is needed as it is typed. The function gives one of them its props. */
export function useTyped<Name extends string>(
  initial: Record<Name, string>,
): [Record<Name, string>, (name: Name) => Bound] {
  const [values, setValues] = useState(initial);
  return [
    values,
    (name) => ({
      value: values[name],
      onChange: ({ target: { value } }) => setValues((old) => ({ ...old, [name]: value })),
    }),
  ];
}
