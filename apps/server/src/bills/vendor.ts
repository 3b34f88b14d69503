import type { Tenant } from '@tokentab/platform';
import { spellVendors } from '@tokentab/reports';
import type { Call } from '../access';

export const VENDOR =
  'One of `org.vendors`, in any letter case or by another name such as Bedrock. A new one gets a warning.';

/** A typed vendor, as the organisation spells it. */
export async function vendorFrom(call: Call, tenant: Tenant, typed: string): Promise<string> {
  const { spell, warnings } = await spellVendors(tenant, [typed]);
  call.warn(...warnings);
  return spell(typed);
}
