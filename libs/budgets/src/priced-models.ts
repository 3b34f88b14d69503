import { listContractTerms } from '@tokentab/ledger';
import { labelNames, orgOf } from '@tokentab/orgs';
import { dayFinder, type Tenant } from '@tokentab/platform';
import { Contract, listPriceAt } from '@tokentab/pricing';

/** Tells, by a model's id, whether a request made at this moment has a price: on the list, by an alias or its own. */
export async function pricedAt(tenant: Tenant, at: Date): Promise<(modelId: number) => boolean> {
  const names = await labelNames(tenant, 'MODEL');
  const contract = new Contract(await listContractTerms(tenant), dayFinder((await orgOf(tenant)).timeZone));
  return (modelId) => {
    const { model, ownRates } = contract.agreedFor(names.get(modelId) ?? '', at.getTime());
    return (ownRates ?? listPriceAt(model.id, at.getTime())) !== undefined;
  };
}
