interface Common {
  /** Its value in the API's `Dimension`. In lower case and with dashes, it is the CLI's flag. */
  name: string;
  /** What a sentence calls one value, and several. */
  noun: [one: string, several: string];
  /** Its list in a filter: a GraphQL field, a CSV parameter and a key in a stored budget. */
  list: string;
  /** Its flag, where the CLI uses its name for something else. */
  flag?: string;
  /** Its parameter in the dashboard's address, where that is not the CLI's flag. */
  param?: string;
  /** The dashboard's ranked list that has a tab for it, and the tab's title. */
  tab?: [list: 'groups' | 'tools' | 'work', title: string];
  /** For the schema: its key in a breakdown, its list in a filter, and its field of a request. */
  describe: { key: string; filter?: string; request?: string };
}

/** Decided by the ledger, and kept in a `column` of the requests and the rollups. */
type Decided = { column: string } & (
  { takes: 'id' } | { takes: 'enum'; enumName: string; values: readonly string[] }
);

/** Sent by the client, and kept in a request's profile or its tags. */
interface Observed {
  takes: 'text';
  /** Of a profile and of a request. In snake case, it is the column of `profiles` and of the requests' CSV. */
  field: string;
  /** Its OTLP attribute, by coding agent. Where it takes more than one look-up, the agent's adapter reads it. */
  attribute?: Record<string, string>;
  /** Every request has one. */
  required?: true;
  /** An admin names its attribute. It is kept in `tag_sets`, since it may have a value for each job. */
  isTag?: true;
  /** No client sends it. The ledger works it out from the rest of the profile. */
  isDerived?: true;
}

export type Declaration = Common & (Decided | Observed);
export type OptionalParts = Pick<
  Common & Observed,
  'flag' | 'param' | 'tab' | 'describe' | 'attribute' | 'required' | 'isTag' | 'isDerived'
>;
