import { type BillingMode, labelIds, loadRoster, NONE, type Reader, type Roster } from '@tokentab/orgs';
import { type DayRange, daysIn, eachInSlices, groupInSlices } from '@tokentab/platform';
import { sumColumns, vendorsInUse } from '@tokentab/reports';
import { takeTurn } from '../turn';
import { daysOf, type Month } from '../months';
import { type Figure, type Figures, keyOf, noFigures, type Payer } from './lines';

/** What a payer owes for a month by all that is known now, before rounding. */
export interface Accrual extends Payer {
  nanos: Figures;
  /** Whether the roster has a seat here, and whether its fee is known. */
  seat?: 'PRICED' | 'WITHOUT_FEE';
  hasUnpriced: boolean;
}

export const FIGURE_OF: Record<BillingMode, Figure> = {
  TOKEN: 'tokenBilled',
  SUBSCRIPTION: 'subscriptionValue',
  UNKNOWN: 'unknownBilling',
};

function accrualOf(accruals: Map<string, Accrual>, payer: Payer): Accrual {
  const key = keyOf(payer);
  const { memberId, teamId, costCenterId, vendor } = payer;
  const accrual = accruals.get(key) ?? {
    memberId,
    teamId,
    costCenterId,
    vendor,
    nanos: noFigures(),
    seat: undefined,
    hasUnpriced: false,
  };
  accruals.set(key, accrual);
  return accrual;
}

/** Works out months from the spend and the roster, which it reads once. Its reader must see everyone. */
export class Accruals {
  private constructor(
    readonly reader: Reader,
    private readonly vendors: string[],
    private readonly roster: Roster,
    private readonly teamIds: Map<string | undefined, number>,
    private readonly costCenterIds: Map<string | undefined, number>,
  ) {}

  static async load(reader: Reader): Promise<Accruals> {
    await takeTurn(reader);
    return new Accruals(
      reader,
      await vendorsInUse(reader),
      await loadRoster(reader),
      await labelIds(reader, 'TEAM'),
      await labelIds(reader, 'COST_CENTER'),
    );
  }

  get usesCostCenters(): boolean {
    return this.costCenterIds.size > 0;
  }

  /** A month, or some of its days. */
  async of(month: Month, days = daysOf(month)): Promise<Accrual[]> {
    const accruals = await this.useIn(days);
    const usedBy = await groupInSlices(accruals.values(), ({ memberId }) => memberId);
    await eachInSlices(this.roster.memberIds, (memberId) =>
      this.addSeats(accruals, memberId, days, usedBy.get(memberId) ?? []),
    );
    // Upwards, so that the parts of a fee never fall a nano-dollar short of its half cent.
    const length = BigInt(daysIn(daysOf(month)));
    for (const { nanos } of accruals.values()) nanos.seatFee = (nanos.seatFee + length - 1n) / length;
    return [...accruals.values()];
  }

  /** Where the roster last had a member in a month, if it had them anywhere. */
  placeOf(memberId: number, month: Month): Pick<Payer, 'teamId' | 'costCenterId'> | undefined {
    const standing = this.roster
      .stretchesIn(memberId, daysOf(month))
      .map(({ from }) => this.roster.on(memberId, from))
      .findLast(({ TEAM, COST_CENTER }) => TEAM ?? COST_CENTER);
    return (
      standing && {
        teamId: this.teamIds.get(standing.TEAM) ?? NONE,
        costCenterId: this.costCenterIds.get(standing.COST_CENTER) ?? NONE,
      }
    );
  }

  /** By payer. */
  async useIn(days: DayRange): Promise<Map<string, Accrual>> {
    // With one vendor and no cost centres, a much smaller rollup answers.
    const finer = this.usesCostCenters || this.vendors.length > 1 ? (['COST_CENTER', 'VENDOR'] as const) : [];
    const { keys, sums } = await sumColumns(
      this.reader,
      days,
      ['BILLING_MODE', 'MEMBER', 'TEAM', ...finer],
      ['cost_nanos', 'unpriced_requests'],
    );
    const [modes, memberIds, teamIds, costCenterIds, vendors] = keys as [
      BillingMode[],
      number[],
      number[],
      number[]?,
      string[]?,
    ];
    const accruals = new Map<string, Accrual>();
    await eachInSlices(modes.entries(), ([row, mode]) => {
      const accrual = accrualOf(accruals, {
        memberId: memberIds[row] as number,
        teamId: teamIds[row] as number,
        costCenterId: costCenterIds?.[row] ?? NONE,
        vendor: (vendors?.[row] ?? this.vendors[0]) as string,
      });
      accrual.nanos[FIGURE_OF[mode]] = sums.cost_nanos[row] as bigint;
      if (sums.unpriced_requests[row]) accrual.hasUnpriced = true;
    });
    return accruals;
  }

  /** Adds the whole monthly fee for each day that a seat is held. The caller divides by the month's length. */
  private addSeats(accruals: Map<string, Accrual>, memberId: number, month: DayRange, used: Accrual[]): void {
    const stretches = this.roster.stretchesIn(memberId, month);
    const standings = stretches.map(({ from }) => this.roster.on(memberId, from));
    // Where the roster is silent all month and the member's telemetry is of one mind, the seat follows the use.
    const otherwise = (fact: 'TEAM' | 'COST_CENTER', id: 'teamId' | 'costCenterId'): number =>
      used[0] &&
      standings.every((standing) => !standing[fact]) &&
      new Set(used.map((use) => use[id])).size === 1
        ? used[0][id]
        : NONE;
    const [usedTeamId, usedCostCenterId] = [
      otherwise('TEAM', 'teamId'),
      otherwise('COST_CENTER', 'costCenterId'),
    ];

    stretches.forEach((days, index) => {
      for (const { vendor, feeNanos } of this.roster.seatsOn(memberId, days.from)) {
        const payer = {
          memberId,
          vendor,
          teamId: this.teamIds.get(standings[index]?.TEAM) ?? usedTeamId,
          costCenterId: this.costCenterIds.get(standings[index]?.COST_CENTER) ?? usedCostCenterId,
        };
        const accrual = accrualOf(accruals, payer);
        accrual.nanos.seatFee += (feeNanos ?? 0n) * BigInt(daysIn(days));
        if (accrual.seat !== 'WITHOUT_FEE') accrual.seat = feeNanos === null ? 'WITHOUT_FEE' : 'PRICED';
      }
    });
  }
}
