/** The tiers that a request can ask for, beside the standard one. */
export const SERVICE_TIERS = ['priority', 'flex', 'ultrafast'] as const;

/** What each of a model's tiers multiplies its rates by. */
export type TierFactors = Partial<Record<(typeof SERVICE_TIERS)[number], number>>;

/** A tier that the model doesn't have is served, and billed, as standard. */
export function tierFactor(factors: TierFactors, sent: string | undefined): number {
  if (sent === undefined) return 1;
  // OpenAI takes both names for the one tier.
  const name = sent.toLowerCase().replace(/^fast$/, 'priority');
  const tier = SERVICE_TIERS.find((each) => each === name);
  return (tier && factors[tier]) ?? 1;
}
