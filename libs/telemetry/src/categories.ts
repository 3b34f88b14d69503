import type { CATEGORIES } from '@tokentab/dimensions';

export type Category = (typeof CATEGORIES)[number];

export { OVERHEAD_CATEGORIES } from '@tokentab/dimensions';
