import { columnOf, definitionOf, type TextDimension } from '@tokentab/dimensions';
import { listContractTerms } from '@tokentab/ledger';
import { listLabels, type Reader, teamOf } from '@tokentab/orgs';
import { type DayRange, jsonRows, raw, Refusal, sql } from '@tokentab/platform';
import { PRICE_LIST } from '@tokentab/pricing';
import Fuse from 'fuse.js';
import { breakdown } from '../breakdown';
import { ALL_TIME } from '../filter';

const MAX_NAMES = 20_000;
/** Fuzzy search slows with the length of what was typed, and no name needs more to be recognised. */
const MAX_SEARCH_LENGTH = 64;

/** Whether the reader is told of every name that the organisation's clients have sent. */
export function knowsEveryName({ visibility }: Reader, dimension: TextDimension): boolean {
  if (visibility.kind !== 'groups') return visibility.kind === 'everyone';
  // Whoever sets prices and categories needs these two. A repository or a skill can be one person's own.
  return teamOf(visibility) === undefined && (dimension === 'MODEL' || dimension === 'SOURCE');
}

/**
 * The names that exist for this reader, in order. One who doesn't know every name gets those of the rows that a
 * breakdown over `range` would show them. A model also exists by having a price, and then comes after those in use.
 */
export async function knownNames(
  reader: Reader,
  dimension: TextDimension,
  range: DayRange = ALL_TIME,
): Promise<string[]> {
  const seen = knowsEveryName(reader, dimension)
    ? await namesEverSent(reader, dimension)
    : await namesInView(reader, dimension, range);
  const priced = dimension === 'MODEL' ? await pricedModels(reader) : [];
  return [...new Set([...seen.sort(), ...priced.sort()])];
}

/** Those that look like what was typed, nearest first. */
export function nearNames(typed: string, names: string[], count: number): string[] {
  // People write "Opus 5.5" for claude-opus-5-5.
  const words = (name: string): string => name.replace(/[\s._/*-]+/g, ' ').trim();
  const found = new Fuse(names.map(words), { threshold: 0.3, ignoreLocation: true, ignoreFieldNorm: true });
  return found
    .search(words(typed.slice(0, MAX_SEARCH_LENGTH)), { limit: count })
    .map(({ refIndex }) => names[refIndex] as string);
}

async function namesEverSent(reader: Reader, dimension: TextDimension): Promise<string[]> {
  // A profile has a model as the client spelt it, and a label its one id.
  if (dimension === 'MODEL') return (await listLabels(reader, 'MODEL')).map(({ name }) => name);
  const { field, isTag } = definitionOf(dimension);
  const [column, table] = [raw(columnOf(field)), raw(isTag ? 'tag_sets' : 'profiles')];
  const rows = await jsonRows<{ name: string }>(
    reader.tx,
    sql`SELECT DISTINCT ${column} AS name FROM ${table} WHERE org_id = ${reader.orgId} AND ${column} IS NOT NULL`,
  );
  return rows.map(({ name }) => name);
}

async function namesInView(reader: Reader, dimension: TextDimension, range: DayRange): Promise<string[]> {
  try {
    const { rows } = await breakdown(reader, range, dimension, MAX_NAMES, ['costNanos']);
    return rows.flatMap(({ key }) => key ?? []);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'GROUP_TOO_SMALL') return [];
    throw error;
  }
}

async function pricedModels(reader: Reader): Promise<string[]> {
  const terms = knowsEveryName(reader, 'MODEL') ? await listContractTerms(reader) : [];
  const ownRates = terms
    .filter(({ kind, subject }) => kind === 'RATES' && !subject.endsWith('*'))
    .map(({ subject }) => subject);
  return [...PRICE_LIST.flatMap(({ models }) => models), ...ownRates];
}
