import { countOf, localTime } from '@tokentab/platform';
import { displayRoundPercent, displayUsd } from '@tokentab/pricing';
import type { Costs } from '../payload/parts';
import type { PayloadOf } from '../payload/payload';
import { WINDOWS } from '../quota';
import type { Notice } from './notice';
import {
  contributorLines,
  displayDays,
  displayShare,
  narrationFact,
  periodFact,
  sentences,
  spendFacts,
  timeZoneFact,
} from './phrases';

const SHARES = {
  NARRATION_SHARE: {
    name: 'Narration',
    action:
      "The dashboard's narration page has the setting that cuts it for each member, and what that saves.",
    page: '/narration',
  },
  OVERHEAD_SHARE: {
    name: 'Overhead',
    action: 'Break the spend down by category, to see which kind of overhead grew.',
    page: '/',
  },
} as const;

const RUNAWAYS = {
  RUNAWAY_SESSION: {
    title: 'Runaway spend by session',
    action: 'Look at the session, and stop it if it is in a loop or nobody is watching it.',
  },
  RUNAWAY_MEMBER: {
    title: 'Runaway spend by member',
    action: "Look at the member's sessions for one that is in a loop, or for agents that were left running.",
  },
};

const SEAT_CAUSES = {
  FAST_MODE: 'in fast mode',
  PROVIDER: 'through a cloud provider or gateway',
  NO_SEAT: 'with no sign of the seat, as from an API key',
  DOUBTED:
    "that counts as the seat's, but came from another account, with no sign-in or under a token-billed key",
};

export function wordShare(payload: PayloadOf<keyof typeof SHARES>): Notice {
  const { kind, percent, periods, lines, totals, timeZone, contributors } = payload;
  const { name, action, page } = SHARES[kind];
  return {
    title: `${name} passed ${percent}% of cost`,
    lines: sentences(lines, ({ cost, sourcedCost, days }) => {
      const amounts = `${displayUsd(cost)} of ${displayUsd(sourcedCost)}`;
      return `${name.toLowerCase()} is ${displayShare(cost, sourcedCost)} of cost, ${amounts}, ${displayDays(days)}`;
    }),
    facts: spendFacts(totals.counted, timeZone, narrationFact(totals.whole, lines[0]?.sourcedCost)),
    terms: [periodFact(periods)],
    contributors: contributorLines(contributors),
    action,
    page,
  };
}

export function wordRunaway(payload: PayloadOf<keyof typeof RUNAWAYS>): Notice {
  const { kind, hourEndsAt, lines, totals, timeZone, contributors } = payload;
  const hourEnd = localTime(hourEndsAt, timeZone);
  return {
    ...RUNAWAYS[kind],
    ...(payload.stops && {
      action:
        'Where the hooks are installed, the session is stopped. An admin can release it, on the Budgets page.',
    }),
    lines: sentences(lines, ({ subject, cost, passed: { rate, hourlyCost }, mostlyIn }) => {
      const times = Number((Number(cost) / Number(hourlyCost)).toFixed(1));
      const comparison =
        rate === 'LIMIT'
          ? 'past the limit of'
          : `${times} times ${rate === 'USUAL' ? 'the usual' : "a newcomer's"}`;
      const session = subject.kind !== 'session' && mostlyIn?.sessionId && `session ${mostlyIn.sessionId}`;
      const places = [mostlyIn?.repository, session].filter(Boolean).join(', ');
      return `${displayUsd(cost)} in the hour to ${hourEnd}, ${comparison} ${displayUsd(hourlyCost)} an hour${places && `, mostly in ${places}`}`;
    }),
    facts: spendFacts(totals.counted, timeZone),
    contributors: contributorLines(contributors),
    page: 'subject',
  };
}

export function wordSeat(payload: PayloadOf<'SEAT_BILLED_BY_TOKEN'>): Notice {
  const { periods, lines, totals, timeZone, contributors } = payload;
  return {
    title: 'Billed by the token, beside a seat',
    lines: sentences(lines, ({ cost, days, causes }) => {
      const parts = causes.map((part) => `${displayUsd(part.cost)} ${SEAT_CAUSES[part.cause]}`);
      return `${displayUsd(cost)} ${causes.some(({ cause }) => cause === 'DOUBTED') ? 'that may be billed by the token' : 'in token-billed cost'} beside the seat, ${displayDays(days)} (${parts.join('; ')})`;
    }),
    facts: spendFacts(totals.counted, timeZone),
    terms: [periodFact(periods)],
    contributors: contributorLines(contributors),
    action:
      'Run /status in Claude Code to see what it is signed in with, then unset the stray key or turn /fast off.' +
      (lines.some(({ causes }) => causes.some(({ cause }) => cause === 'DOUBTED'))
        ? ' An admin can say how the doubted use is paid, under Settings, Billing.'
        : ''),
    page: 'subject',
  };
}

export function wordQuota({ percent, lines, timeZone, contributors }: PayloadOf<'QUOTA'>): Notice {
  return {
    title: 'Quota is nearly spent',
    lines: sentences(lines, ({ window, usedPercent, resetsAt, use }) => {
      const used = `${displayRoundPercent(usedPercent / 100)} of the ${WINDOWS[window].words} window`;
      return `${used}, which resets at ${localTime(resetsAt, timeZone)}. ${narrationsPart(use)}`;
    }),
    terms: [{ label: 'Limit', text: `${percent}% of a window of quota` }],
    facts: [
      { label: 'Billing', text: 'Quota, as Claude Code reported it', people: 0 },
      timeZoneFact(timeZone),
    ],
    contributors: contributorLines(contributors),
    action: 'Pause background agents or move to a smaller model, to stay at work until the window resets.',
    page: 'subject',
  };
}

function narrationsPart({ narrationCost, sourcedCost }: Costs): string {
  if (sourcedCost === 0n)
    return "Narration's part is unknown: no telemetry from the seat names a source in this window";
  const amounts = `${displayUsd(narrationCost)} of ${displayUsd(sourcedCost)}`;
  return `Narration is ${displayShare(narrationCost, sourcedCost)} of its use (${amounts} in subscription value)`;
}

export function wordSilence({ lines, timeZone }: PayloadOf<'TELEMETRY_STOPPED'>): Notice {
  return {
    title: 'Telemetry has stopped',
    lines: sentences(lines, ({ hours, lastRequestAt }) => {
      const silence = `no request for ${countOf(hours, 'hour')}, since ${localTime(lastRequestAt, timeZone)}`;
      return `${silence}. Budgets see no spend until it is back`;
    }),
    facts: [timeZoneFact(timeZone)],
    contributors: [],
    action: "Look for refused exports, then check the ingest key and the clients' way to the service.",
    page: '/data-health',
  };
}

export function wordUnpriced({ days, lines, timeZone }: PayloadOf<'UNPRICED_MODEL'>): Notice {
  return {
    title: 'Spend on a model with no price',
    lines: sentences(lines, ({ requests, cost }) => {
      const counted =
        cost > 0n
          ? `at the client's own ${displayUsd(cost)}`
          : `as ${displayUsd(cost)} since the client reported no cost`;
      return `${countOf(requests, 'request')} with no price, ${displayDays(days)}, counted ${counted}`;
    }).map((line) => ({ ...line, withheldText: 'has no price. Its amounts are withheld: too few people' })),
    facts: [timeZoneFact(timeZone)],
    contributors: [],
    action:
      'Give the model its own rates, or an alias to a model that has a price. Its requests are then priced again.',
    page: '/settings/prices',
  };
}

export function wordNewSource({ lines, timeZone }: PayloadOf<'NEW_SOURCE'>): Notice {
  return {
    title: 'A new kind of request is costing money',
    lines: lines.map(({ subject, people, codingAgent, clientVersion, firstDay, cost, monthlyCost }) => {
      const came = `came with ${codingAgent} ${clientVersion ?? 'of an unknown version'}`;
      const outlook =
        monthlyCost === null
          ? 'Its clients have spent too little else to judge a month by'
          : `With the whole fleet upgraded, that is about ${displayUsd(monthlyCost)} a month at token prices`;
      return {
        subject,
        people,
        text: `${came}, and has cost ${displayUsd(cost)} since ${firstDay}. ${outlook}`,
        withheldText: `${came}. Its amounts are withheld: too few people`,
      };
    }),
    facts: [timeZoneFact(timeZone)],
    contributors: [],
    action: 'Find out what it is before the rest upgrade. Then give it a category, under Data health.',
    page: '/savings/overhead',
  };
}
