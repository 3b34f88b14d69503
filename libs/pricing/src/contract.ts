import { type ModelName, readModelName } from './model-name';
import { modelMatcher, modelPattern, plainName } from './model-pattern';
import { type Rates, ratesFromDollars, scaleRates } from './rates';

/** A line of a contract. Its days are the organisation's, and both ends are included. */
export type ContractTerm = {
  subject: string;
  from: string;
  to: string;
  /** Without one it holds for every vendor. */
  vendor?: string | null;
} & (
  | { kind: 'DISCOUNT'; value: { percent: number } }
  | { kind: 'SURCHARGE'; value: { percent: number } }
  | { kind: 'RATES'; value: Record<keyof Rates, number> }
  | { kind: 'ALIAS'; value: { model: string } }
);

/** What holds for one name on one day. */
export interface Agreed {
  model: ModelName;
  ownRates?: Rates;
  /** What the list price is multiplied by, for a discount and a surcharge. */
  listFactor: number;
}

/** An alias is about one spelling, and the rest about every spelling of a model. Theirs may end in `*`. */
export function subjectOf(kind: ContractTerm['kind'], name: string): string {
  return kind === 'ALIAS' ? plainName(name) : modelPattern(name);
}

export class Contract {
  private readonly terms: ContractTerm[];
  private readonly known = new Map<string, Map<string, Agreed>>();

  constructor(
    terms: ContractTerm[],
    private readonly dayAt: (atMs: number) => string,
    vendor?: string,
  ) {
    // The vendor's own term wins, then the narrowest subject, then the latest start, and then the earliest end.
    const breadth = ({ subject }: ContractTerm): number => (subject.endsWith('*') ? 1 / subject.length : 0);
    this.terms = terms
      .filter((term) => !term.vendor || term.vendor === vendor)
      .sort(
        (a, b) =>
          Number(!a.vendor) - Number(!b.vendor) ||
          breadth(a) - breadth(b) ||
          b.from.localeCompare(a.from) ||
          a.to.localeCompare(b.to),
      );
  }

  agreedFor(name: string, atMs: number): Agreed {
    const day = this.dayAt(atMs);
    let byName = this.known.get(day);
    if (!byName) this.known.set(day, (byName = new Map()));
    let agreed = byName.get(name);
    if (!agreed) byName.set(name, (agreed = this.workOut(name, day)));
    return agreed;
  }

  private workOut(name: string, day: string): Agreed {
    const model = readModelName(this.find('ALIAS', plainName(name), day)?.value.model ?? name);
    const rates = this.find('RATES', plainName(model.id), day)?.value;
    const share = (kind: 'DISCOUNT' | 'SURCHARGE'): number =>
      (this.find(kind, plainName(model.id), day)?.value.percent ?? 0) / 100;
    const surcharged = 1 + share('SURCHARGE');
    return {
      model,
      ownRates: rates && scaleRates(ratesFromDollars(rates), surcharged),
      listFactor: (1 - share('DISCOUNT')) * surcharged,
    };
  }

  private find<Kind extends ContractTerm['kind']>(
    kind: Kind,
    name: string,
    day: string,
  ): Extract<ContractTerm, { kind: Kind }> | undefined {
    const isAbout = (subject: string): boolean =>
      subject === name || (kind !== 'ALIAS' && modelMatcher(subject)(name));
    return this.terms.find(
      (term): term is Extract<ContractTerm, { kind: Kind }> =>
        term.kind === kind && term.from <= day && day <= term.to && isAbout(term.subject),
    );
  }
}
