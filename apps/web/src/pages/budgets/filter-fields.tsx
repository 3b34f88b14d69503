import './filter-fields.css';
import { DEFINITIONS, isText } from '@tokentab/dimensions';
import { type ReactNode, useState } from 'react';
import { count } from '../../format';
import { NameField } from '../../parts/pickers';
import { type Dimension, NO_VALUE, useDimensionWords } from '../../state';
import { Button, CheckField, type Fields, Loaded, SearchBox } from '../../ui';
import type { Condition } from './budget';
import { namesOf, useLists } from './conditions';

/** A budget's scope says whose spend counts. */
const NARROWING = DEFINITIONS.filter(({ name }) => name !== 'MEMBER');
/** Each field looks up its suggestions, so the others wait until they are asked for. */
const USUAL: Dimension[] = ['MODEL', 'REPOSITORY'];
/** A longer list is cut to this, and gets a search box. */
const MAX_BOXES = 20;

export const filterFrom = (fields: Fields): Condition[] =>
  NARROWING.map(({ name, list }) => ({
    dimension: name,
    names: isText(name) ? fields.list(list) : fields.all(list),
  })).filter(({ names }) => names.length > 0);

export function FilterFields({ given }: { given: Condition[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const givenFor = (name: Dimension): string[] | undefined =>
    given.find(({ dimension }) => dimension === name)?.names;
  const { wordsFor, isInUse } = useDimensionWords();
  const offered = NARROWING.filter(({ name }) => isInUse(name));
  const shown = offered.filter(({ name }) => showsAll || USUAL.includes(name) || givenFor(name));
  const labelOf = (name: Dimension): string => `Only these ${wordsFor(name).several}`;
  return (
    <>
      <div className="field-row">
        {shown
          .filter(({ name }) => isText(name))
          .map(({ name, list }) => (
            <NameField
              key={name}
              of={name}
              multiple
              hint={name === 'MODEL' ? 'A pattern such as claude-opus-* takes several.' : undefined}
              name={list}
              label={labelOf(name)}
              placeholder="All"
              defaultValue={givenFor(name)?.join(', ')}
            />
          ))}
      </div>
      {shown
        .filter(({ name }) => !isText(name))
        .map(({ name, list, takes }) => {
          const Field = takes === 'id' ? IdBoxes : EnumBoxes;
          return (
            <Field key={name} of={name} name={list} label={labelOf(name)} given={givenFor(name) ?? []} />
          );
        })}
      {shown.length < offered.length && (
        <div>
          <Button icon="plus" onClick={() => setShowsAll(true)}>
            Narrow further
          </Button>
        </div>
      )}
    </>
  );
}

interface BoxesProps {
  of: Dimension;
  name: string;
  label: string;
  given: string[];
}

function EnumBoxes(props: BoxesProps): ReactNode {
  return <Boxes {...props} names={namesOf(props.of, undefined)} />;
}

function IdBoxes(props: BoxesProps): ReactNode {
  const { of, given } = props;
  return (
    <Loaded query={useLists([of])} height={48}>
      {(lists) => {
        const names = namesOf(of, lists);
        for (const { id, role } of lists.org.keys ?? [])
          if (role !== 'INGEST' && !given.includes(id)) names.delete(id);
        const isEmpty = [...names.keys()].every((id) => id === NO_VALUE);
        return (!isEmpty || given.length > 0) && <Boxes {...props} names={names} />;
      }}
    </Loaded>
  );
}

function Boxes({ name, label, given, names }: BoxesProps & { names: Map<string, string> }): ReactNode {
  const [chosen, setChosen] = useState(given);
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const found = [...names].flatMap(([id, text]) => (text.toLowerCase().includes(wanted) ? id : []));
  const shown = new Set([...found.slice(0, MAX_BOXES), ...given, ...chosen]);
  return (
    <fieldset>
      <legend>{label}</legend>
      {names.size > MAX_BOXES && (
        <SearchBox label={`Search all ${count(names.size)}`} value={search} onChange={setSearch} />
      )}
      <div className="boxes">
        {[...shown].map((id) => (
          <CheckField
            key={id}
            label={names.get(id) ?? `No longer listed (${id})`}
            checked={chosen.includes(id)}
            onChange={({ target }) =>
              setChosen(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
            }
          />
        ))}
      </div>
      {/* In the saved order, so that a list which was left alone is no change. */}
      {chosen.map((id) => (
        <input key={id} type="hidden" name={name} value={id} />
      ))}
    </fieldset>
  );
}
