import { type ComponentProps, type ReactNode, useEffect, useId, useState } from 'react';
import { graphql, useApi } from '../api';
import type { Dimension } from '../state';
import { Loaded, SearchBox, SelectField, TextField } from '../ui';

const MEMBERS = graphql(`
  query MemberChoices($search: String, $first: Int!, $given: [ID!]!) {
    org { found: members(search: $search, first: $first) { id label } given: members(ids: $given) { id label } }
  }
`);
const GROUPS = graphql(`
  query GroupChoices { org { teams { id name } costCenters { id name } } }
`);
const VENDORS = graphql(`
  query VendorChoices { org { vendors } }
`);
const NAMES = graphql(`
  query KnownNames($of: Dimension!, $search: String, $first: Int!) {
    org { knownNames(of: $of, search: $search, first: $first) }
  }
`);

const FIELD_HEIGHT = 60;
/** A longer list is cut to this, and gets a search box. */
const MAX_CHOICES = 50;
const TYPING_PAUSE_MS = 200;

type Choice = [id: string, name: string];

interface PickerProps extends Omit<ComponentProps<typeof SelectField>, 'choices' | 'onChange' | 'value'> {
  defaultValue?: string | undefined;
  onPick?(id: string): void;
}

export function MemberPicker(field: PickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const given = field.defaultValue ? [field.defaultValue] : [];
  const query = useApi(MEMBERS, { search: useSearchText(search), first: MAX_CHOICES + 1, given });
  return (
    <Loaded query={query} height={FIELD_HEIGHT}>
      {({ org }) => (
        <Picker
          found={org.found.map(({ id, label }) => [id, label])}
          given={org.given.map(({ id, label }): Choice => [id, label])[0]}
          search={{ label: 'Find a member', value: search, onChange: setSearch }}
          {...field}
        />
      )}
    </Loaded>
  );
}

export const TeamPicker = (field: PickerProps): ReactNode => (
  <GroupPicker list="teams" noun="team" {...field} />
);

export const CostCenterPicker = (field: PickerProps): ReactNode => (
  <GroupPicker list="costCenters" noun="cost centre" {...field} />
);

function GroupPicker({
  list,
  noun,
  ...field
}: PickerProps & { list: 'teams' | 'costCenters'; noun: string }): ReactNode {
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  return (
    <Loaded query={useApi(GROUPS, {})} height={FIELD_HEIGHT}>
      {({ org }) => {
        const groups = org[list].map(({ id, name }): Choice => [id, name]);
        return (
          <Picker
            found={groups.filter(([, name]) => name.toLowerCase().includes(wanted))}
            given={groups.find(([id]) => id === field.defaultValue)}
            search={{ label: `Find a ${noun}`, value: search, onChange: setSearch }}
            {...field}
          />
        );
      }}
    </Loaded>
  );
}

interface Choices {
  found: Choice[];
  /** The one that `defaultValue` names. */
  given: Choice | undefined;
  search: ComponentProps<typeof SearchBox>;
}

function Picker({ found, given, search, onPick, ...field }: PickerProps & Choices): ReactNode {
  const [picked, setPicked] = useState(given);
  const isCut = found.length > MAX_CHOICES;
  const [isSearchable] = useState(isCut);
  // What was picked stays a choice, whatever is searched for next.
  const names = new Map([...found.slice(0, MAX_CHOICES), ...(picked ? [picked] : [])]);
  const choices = [...names].sort(([, a], [, b]) => a.localeCompare(b));
  const prompt = isCut ? `Choose among the first ${MAX_CHOICES}, or search…` : 'Choose…';
  return (
    <SelectField
      required
      {...field}
      defaultValue={undefined}
      value={picked?.[0] ?? ''}
      choices={[['', found.length > 0 ? prompt : 'None found'], ...choices]}
      above={isSearchable && <SearchBox {...search} />}
      onChange={({ target }) => {
        setPicked(choices.find(([id]) => id === target.value));
        onPick?.(target.value);
      }}
    />
  );
}

interface NameFieldProps extends ComponentProps<typeof TextField> {
  of: Dimension;
  /** Several names, with commas between. `fields.list` reads them. */
  multiple?: boolean;
}

/** Suggests the names that exist as one types. It takes any other too, such as a pattern or a model still to come. */
export function NameField({ of, multiple, onChange, ...field }: NameFieldProps): ReactNode {
  const list = useId();
  const [typed, setTyped] = useState('');
  const finished = multiple ? (/^.*,\s*/.exec(typed)?.[0] ?? '') : '';
  const search = useSearchText(typed.slice(finished.length));
  const { data } = useApi(NAMES, { of, search, first: MAX_CHOICES });
  return (
    <>
      <TextField
        {...field}
        list={list}
        onChange={(event) => {
          setTyped(event.target.value);
          onChange?.(event);
        }}
      />
      <datalist id={list}>
        {data?.org.knownNames.map((name) => (
          // A browser hides the options that lack the typed text, as "claude-opus-5-5" lacks "Opus 5.5".
          <option
            key={name}
            value={finished + name}
            label={includes(name, search) ? undefined : `Like ${typed}`}
          />
        ))}
      </datalist>
    </>
  );
}

/** Suggests the known vendors, and takes any other too. */
export function VendorField(field: Partial<ComponentProps<typeof TextField>>): ReactNode {
  const list = useId();
  const { data } = useApi(VENDORS, {});
  return (
    <>
      <TextField name="vendor" label="Vendor" {...field} list={list} />
      <datalist id={list}>
        {data?.org.vendors.map((vendor) => (
          <option key={vendor} value={vendor} />
        ))}
      </datalist>
    </>
  );
}

const includes = (name: string, search: string | null): boolean =>
  name.toLowerCase().includes(search?.toLowerCase() ?? '');

/** What was typed, once the typing pauses. Null for nothing. */
function useSearchText(typed: string): string | null {
  const [text, setText] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setText(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return text.trim() || null;
}
