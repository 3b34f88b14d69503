export { type Claim, identitiesById, type Identity, provideIdentities } from './identities';
export * from './census';
export { outsideAddresses, ownDomains } from './email-domains';
export * from './installations/offers';
export { type Key, keyLabels, keyNames, listKeys } from './key-list';
export { type Credential, KeyRing } from './key-ring';
export {
  createKey,
  endKeyOverlap,
  keyBillingDefaults,
  type NewKey,
  revokeKey,
  type Role,
  rotateKey,
  updateKey,
} from './keys';
export {
  type Label,
  labelById,
  labelIds,
  type LabelKind,
  labelNames,
  listLabels,
  NONE,
  provideLabels,
} from './labels';
export {
  isEmail,
  listMembers,
  type Member,
  memberById,
  memberLabels,
  memberWithEmail,
  nameMember,
  provideMembers,
} from './members';
export * from './merges';
export { type BillingMode, createFirstOrg, createOrg, type NewOrg, type Org, orgOf, updateOrg } from './orgs';
export * from './visibility';
export * from './audit';
export * from './demo-org';
export * from './suspension';
export * from './privacy/delete-org';
export * from './privacy/erase';
export * from './privacy/mentions';
export * from './privacy/rows-about';
export * from './privacy/seal';
export * from './privacy/settings';
export * from './sign-in/accounts';
export * from './sign-in/roles';
export * from './sign-in/sign-ins';
export * from './roster';
export * from './csv';
