import { graphql, type ResultOf } from '../../../api';

export const ACCOUNTS = graphql(`
  query VendorAccounts {
    org { vendorAccounts { id name vendor isDefault workspaces products pull { lastSuccessAt error nextAt } } }
  }
`);

export type Account = ResultOf<typeof ACCOUNTS>['org']['vendorAccounts'][number];

/** Only Anthropic's reports are read. Any other vendor's bill is a typed total. */
export const hasReports = (vendor: string): boolean => vendor.trim().toLowerCase() === 'anthropic';
