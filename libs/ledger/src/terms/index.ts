export { removeContractTerm, setContractTerm } from './change-contract';
export { changeRoster, type RosterOptions } from './change-roster';
export { listContractTerms, type StoredTerm } from './contract-terms';
export { type BillingSetting, listBillingSettings, loadBillingModes, setBilling } from './billing-settings';
