export { advice } from './advice';
export { type Remedy, savings } from './savings';
export { cheaperModel } from './cheaper-model';
export { type Premium, premiums } from './premiums';
