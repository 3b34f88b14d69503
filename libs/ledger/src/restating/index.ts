export { followSetting, listRestatements, requestRestatement, type Restatement } from './request';
export { type Scope, scopeOf, takesAll } from './scope';
export { isRestating } from './waiting';
