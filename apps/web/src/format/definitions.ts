/** What the figures that several pages show mean. docs/figures.md has the whole of it. */
export const DEFINITIONS = {
  cash: "What vendors charge: seat fees, token-billed cost, the differences to booked bills, and other charges. Each vendor's part is rounded to cents, as on its bill.",
  seatFee:
    "The roster's fee, or else the plan's list price, prorated by calendar days. An unused seat counts too.",
  tokenBilled:
    "Requests that are billed by the token, as measured, at the price in force at the time. A seat holder's fast mode is in it. It is one part of the cash.",
  seatBillDifference: "Where bills for seats are booked: what was billed, less the roster's fees.",
  tokenBillDifference:
    'Where bills for tokens are booked: what was billed, less the token-billed cost. It goes to the people that the bill names, and is otherwise shared by use.',
  otherCharges: 'Charges that an admin typed in, less credits.',
  subscriptionValue:
    'What use under a subscription would have cost in tokens. It spends quota, not cash, so it is never added to cash.',
  unknownBilling:
    'Cost where nothing says how it was paid. A roster or a default billing mode sorts it into token-billed cost and subscription value, in history too.',
  cost: 'Every request at token prices, however it was paid: token-billed cost, subscription value and unknown billing together. Only the first is money spent.',
  overhead:
    "Requests that the client makes by itself: narration, compaction, suggestions, housekeeping and classifiers. Its share is of the cost of Claude Code's requests that name a source.",
  narration:
    "The status line that Claude Code asks a model for, about every 30 seconds, for each background agent. Its share is of the cost of Claude Code's requests that name a source.",
  shortNotesEstimate:
    'Each fork is repriced as the short note that would have replaced it. Which requests were forks is inferred from their token counts.',
  sessionLength: 'From its first request to its last, with any pauses.',
  namedSubagents: 'Those that the client named. Before 2.1.316 it names none.',
  unpriced: "A request on a model with no price counts at the client's own figure, or 0.",
  perAgentHour:
    'What it cost to narrate one background agent for an hour, over the agents whose end the client reported.',
  forecast:
    "At the period's end, from each weekday's mean over the last four weeks. It needs a week of history.",
  outcomes: 'These count what Claude Code itself did, not what was merged or was any good.',
  commits: 'Commits that the agent made. Those that people made by hand are not counted.',
  lines: "Lines that the agent's edits added or removed, whether or not they were kept.",
  editAcceptance: "The share of the agent's edits that a person, a setting or a hook allowed.",
  costPerCommit:
    'The cost at token prices of the sessions whose metrics arrived, over their commits. It is not cash.',
  coveredCost: 'The cost at token prices of the sessions whose metrics arrived.',
  leftOutCost:
    'Cost that no cost per commit counts: other agents, imported history, and sessions with no metrics.',
  requests: 'Calls to a model, each counted once. Failed and cancelled ones count, since they cost money.',
};
