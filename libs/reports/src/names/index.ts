export { knownNames, nearNames } from './known-names';
export { type TypedNames, unknownNames } from './unknown-names';
export { knownVendors, spellVendors, vendorsInUse } from './vendors';
