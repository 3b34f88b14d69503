export { removeContractTerm, setContractTerm } from './change-contract';
export { changeRoster } from './change-roster';
export { listContractTerms, type StoredTerm } from './contract-terms';
export { applyPriceList } from './price-list-check';
export { isRestating } from './restate-days';
