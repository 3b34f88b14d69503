import type { Check } from '../alerts/check-scope';
import type { RuleKind, RuleSettings } from '../rules/settings';
import { checkForecast, checkThresholds, roomToThreshold } from './budget';
import { checkDigest } from './digest';
import { checkNewSources } from './new-source';
import { checkQuota } from './quota';
import { checkRunaways } from './runaway';
import { checkSeats } from './seat';
import { checkShare } from './share';
import { checkSilence } from './silence';
import { checkUnpriced } from './unpriced';

interface Kind {
  /** Raises what is new, and may say when to look again. */
  check(check: Check<keyof RuleSettings>): Promise<Date | undefined>;
  /** The least new spend, on any days, that could give it something to raise, where that is known. */
  headroom?(check: Check<keyof RuleSettings>): Promise<bigint | undefined>;
  /** It is checked whenever spend moves, and otherwise only when it is due. */
  followsLedger: boolean;
  /** Whether it can wait for minutes where checking it is slow. */
  pace: 'urgent' | 'patient';
}

export const KINDS: Record<RuleKind, Kind> = {
  BUDGET_THRESHOLD: {
    check: checkThresholds,
    headroom: roomToThreshold,
    followsLedger: true,
    pace: 'urgent',
  },
  BUDGET_FORECAST: { check: checkForecast, followsLedger: true, pace: 'patient' },
  NARRATION_SHARE: { check: checkShare, followsLedger: true, pace: 'patient' },
  OVERHEAD_SHARE: { check: checkShare, followsLedger: true, pace: 'patient' },
  RUNAWAY_SESSION: { check: checkRunaways, followsLedger: true, pace: 'urgent' },
  RUNAWAY_MEMBER: { check: checkRunaways, followsLedger: true, pace: 'urgent' },
  SEAT_BILLED_BY_TOKEN: { check: checkSeats, followsLedger: true, pace: 'patient' },
  QUOTA: { check: checkQuota, followsLedger: false, pace: 'urgent' },
  TELEMETRY_STOPPED: { check: checkSilence, followsLedger: false, pace: 'urgent' },
  WEEKLY_DIGEST: { check: checkDigest, followsLedger: false, pace: 'urgent' },
  UNPRICED_MODEL: { check: checkUnpriced, followsLedger: true, pace: 'patient' },
  NEW_SOURCE: { check: checkNewSources, followsLedger: true, pace: 'patient' },
};
