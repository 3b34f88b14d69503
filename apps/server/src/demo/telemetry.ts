import { dateFromDay, type Day, daysIn, HOUR_MS, weekdayOf } from '@tokentab/platform';
import { NOTES_MODEL, type SampleSession } from '@tokentab/telemetry';
import { CAST, DEMO_DAYS, type Developer, PLANS, TAGS, TEAMS } from './cast';
import { Dice } from './dice';
import { outcomesOf } from './outcomes';
import { SessionPlay } from './session';

const OLD_CLIENT = '2.1.308';
const NEW_CLIENT = '2.1.358';
const NEWEST_CLIENT = '2.1.371';
const UNPRICED_MODEL = 'in-house-coder-2';
const WEEKEND_PACE = 0.12;
const EVENTS_IN_A_BATCH = 6;
const GIT_EMAIL_FROM = 14;
const PROJECTS = ['apollo', 'apollo', 'borealis', 'maintenance'];
const EFFORTS = ['medium', 'medium', 'high', 'low'];

/** The sessions of one UTC day that had ended by `now`. They are the same each time, so a second sending adds nothing. */
export function sessionsOn(day: Day, madeOn: Day, now: Date): SampleSession[] {
  const daysAgo = daysIn({ from: day, to: madeOn }) - 1;
  // Use grows over the quarter.
  const pace = (weekdayOf(day) > 5 ? WEEKEND_PACE : 1) * (1.15 - (0.4 * Math.max(daysAgo, 0)) / DEMO_DAYS);
  const sessions = CAST.flatMap((developer, index) => {
    const { starts = Infinity, stops = -Infinity, sessions, runaway } = developer;
    if (daysAgo > starts || daysAgo <= stops) return [];
    const dice = new Dice(`${index} ${daysAgo}`);
    const count = Math.max(Math.floor(sessions * pace + dice.next()), runaway === daysAgo ? 1 : 0);
    return Array.from({ length: count }, (_, nth) =>
      sessionOf(developer, `c1b07d4e${String(index).padStart(5, '0')}`, dice, {
        day,
        daysAgo,
        runsAway: runaway === daysAgo && nth === 0,
      }),
    );
  });
  return sessions.filter(({ events }) => events.every(({ atMs }) => atMs <= now.getTime()));
}

function sessionOf(
  developer: Developer,
  installationId: string,
  dice: Dice,
  { day, daysAgo, runsAway }: { day: Day; daysAgo: number; runsAway: boolean },
): SampleSession {
  const { team, plan, isCi, onBedrock, mapsHaiku, oldClient = OLD_CLIENT } = developer;
  const since = (start: number | undefined): boolean => start !== undefined && daysAgo <= start;
  const hasNewCall = since(developer.upgradesAgain);
  const clientVersion = hasNewCall ? NEWEST_CLIENT : since(developer.upgrades) ? NEW_CLIENT : oldClient;
  const reportedPlan = plan && PLANS[plan].reported;
  const ownModel = onBedrock ? `global.anthropic.${developer.model}` : developer.model;
  const model = since(developer.unpricedModelFrom) && dice.chance(0.6) ? UNPRICED_MODEL : ownModel;
  const background = runsAway || dice.chance(developer.background);
  const hasNotes = since(developer.upgrades) && !mapsHaiku;

  const events = new SessionPlay(
    {
      startMs: dateFromDay(day).getTime() + dice.between(7 * HOUR_MS, 18 * HOUR_MS),
      model,
      interactive: !isCi,
      agents: runsAway ? 7 : background ? dice.skewed(1, 3) : Number(dice.chance(0.3)),
      agentMinutes: runsAway ? [20, 70] : background ? [0.7, 35] : [0.5, 4],
      background,
      notesModel: hasNotes ? (reportedPlan || onBedrock ? model : NOTES_MODEL) : undefined,
      forkMisses: clientVersion === OLD_CLIENT ? 0.07 : 0.015,
      fast: developer.fast !== undefined && dice.chance(developer.fast),
      hasNewCall,
    },
    dice,
  ).events();

  if (since(developer.losesEventsFrom)) {
    for (let first = EVENTS_IN_A_BATCH; first < events.length - EVENTS_IN_A_BATCH; first += EVENTS_IN_A_BATCH)
      if (dice.chance(0.45))
        for (const event of events.slice(first, first + EVENTS_IN_A_BATCH)) event.lost = true;
  }
  const email = (since(GIT_EMAIL_FROM) && developer.gitEmail) || developer.email;
  const id = dice.id(8, 4, 4, 4, 12);
  return {
    id,
    installationId: isCi ? dice.id(13) : installationId,
    email: since(developer.namedFrom ?? Infinity) ? email : undefined,
    effort: new Dice(id).pick(EFFORTS),
    tags: isCi
      ? { [TAGS.job]: `review-${id.slice(0, 4)}` }
      : { [TAGS.project]: new Dice(`${id} project`).pick(PROJECTS) },
    team,
    clientVersion,
    provider: onBedrock ? 'bedrock' : 'firstParty',
    plan: since(developer.strayKeyFrom) && new Dice(`${id} key`).chance(0.2) ? undefined : reportedPlan,
    repository: ['example', dice.pick(TEAMS[team].repositories)],
    events,
    outcomes: developer.sendsNoMetrics ? undefined : outcomesOf(events, new Dice(`${id} outcomes`)),
  };
}
