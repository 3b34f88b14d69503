import type { Declaration, OptionalParts } from './declaration';
import { DECLARED } from './declared';

export { CATEGORIES, OVERHEAD_CATEGORIES } from './declared';

type Declared = (typeof DECLARED)[number] & OptionalParts;

/** A dimension whose filter takes ids, enum values or texts. */
export type Definition<Takes = Declaration['takes']> = Extract<Declared, { takes: Takes }>;

export type Dimension = Definition['name'];
export type TextDimension = Definition<'text'>['name'];
export type TextField = Definition<'text'>['field'];
export type TagDefinition = Extract<Definition, { isTag: true }>;
export type TagField = TagDefinition['field'];
type SentInProfile = Exclude<Definition<'text'>, TagDefinition | { isDerived: true }>;
export type ProfileField = SentInProfile['field'];

/** A filter's lists for the dimensions of one kind. */
export type Lists<Takes, Value> = { [List in Definition<Takes>['list']]?: Value[] };

/** What a breakdown calls the requests that have no value, and how a filter asks for them. */
export const NO_VALUE = '(none)';

export const DEFINITIONS: readonly Definition[] = DECLARED;
export const DIMENSIONS: Dimension[] = DEFINITIONS.map(({ name }) => name);
export const ID_DIMENSIONS = DEFINITIONS.filter((dimension) => dimension.takes === 'id');
export const ENUM_DIMENSIONS = DEFINITIONS.filter((dimension) => dimension.takes === 'enum');
export const TEXT_DIMENSIONS = DEFINITIONS.filter((dimension) => dimension.takes === 'text');
export const TAG_DIMENSIONS = TEXT_DIMENSIONS.filter(({ isTag }) => isTag) as TagDefinition[];
export const PROFILE_DIMENSIONS = TEXT_DIMENSIONS.filter(
  ({ isTag, isDerived }) => !isTag && !isDerived,
) as SentInProfile[];

export function definitionOf<Name extends Dimension>(name: Name): Extract<Definition, { name: Name }> {
  return DEFINITIONS.find((dimension) => dimension.name === name) as Extract<Definition, { name: Name }>;
}

export const isText = (name: Dimension): name is TextDimension => definitionOf(name).takes === 'text';

/** Every dimension, these first. */
export const startingWith = (first: Dimension[]): Definition[] =>
  [...new Set([...first, ...DIMENSIONS])].map(definitionOf);

/** An object with an entry for each of these dimensions, under its name, its list or its field. */
export function keyedBy<Item extends Record<Key, string>, Key extends keyof Item, Value>(
  key: Key,
  dimensions: readonly Item[],
  valueOf: (dimension: Item) => Value,
): Record<Item[Key], Value> {
  const entries = dimensions.map((dimension) => [dimension[key], valueOf(dimension)]);
  return Object.fromEntries(entries) as Record<Item[Key], Value>;
}

/** "clientVersion" as client_version. */
export const columnOf = (field: string): string => field.replace(/[A-Z]/g, '_$&').toLowerCase();

/** CLIENT_VERSION as "client-version". */
export const flagOf = (name: Dimension): string =>
  definitionOf(name).flag ?? name.toLowerCase().replaceAll('_', '-');
