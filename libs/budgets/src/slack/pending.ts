/** The deliveries that wait. Row security lets no index find an enum, so the one on `deliveredAt` does. */
export const PENDING = { state: 'PENDING', deliveredAt: null } as const;
