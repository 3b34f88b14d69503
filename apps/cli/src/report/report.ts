export interface Range {
  from: string;
  to: string;
}

/** A filter's lists, by their names in the API. */
export type Lists = Record<string, string[]>;

/** A part is null where aggregate-only mode withholds it. */
export interface Figures {
  requests: string;
  cost: string;
  tokenBilledCost: string | null;
  subscriptionValue: string | null;
  unknownBillingCost: string | null;
  unpricedRequests: string | null;
  narration: { cost: string | null } & Record<
    'ofCost' | 'ofRequests' | 'ofTokens' | 'ofWeightedTokens' | 'ofCacheReads',
    number | null
  >;
  overhead: { cost: string | null; ofCost: number | null };
}

export interface Row {
  key: string | null;
  label: string;
  /** Null for an interval in which too few people spent, in aggregate-only mode. */
  spend: Figures | null;
}

export interface Step {
  action: string;
  summary: string;
  setting: string;
  warning: string | null;
  inferred: boolean;
  estimated: boolean;
  saving: Record<'cash' | 'subscriptionValue' | 'unknownBilling', string>;
}

export interface Advice {
  member: { label: string };
  step: Step;
  alternative: Step | null;
}

/** What `--json` prints. Money and counts are strings, as in the API. */
export interface Report extends Range {
  org: string;
  timeZone: string;
  by: string;
  filters: Lists;
  pendingBatches: number;
  missingEventCost: string | null;
  /** What is known to be missing. */
  findings: { kind: string; summary: string }[];
  total: Figures;
  /** What vendors charge. Null under a filter that seats have no answer to. */
  cash:
    | (Record<
        'total' | 'seatFee' | 'tokenBilled' | 'seatBillDifference' | 'tokenBillDifference' | 'otherCharges',
        string | null
      > & { isSpread: boolean })
    | null;
  /** The period that it is compared with. Its total is null where too few people spent in it. */
  before: Range & { total: Figures | null };
  rows: Row[];
  /** All that the rows leave out; null where they leave out nothing. */
  other: Figures | null;
  /** Null where the key may see nobody's, in aggregate-only mode. */
  advice: Advice[] | null;
  /** The advice that members have already followed. */
  followed: Advice[];
}
