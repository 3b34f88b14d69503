import { definitionOf, type Dimension, flagOf, NO_VALUE } from '@tokentab/dimensions';
import { InvalidArgumentError, Option } from 'commander';
import { askService } from '../api';
import { apiName, FILTERS, MAX_ROWS, type ReportOptions } from './options';
import { daysUpTo } from './periods';
import type { Lists } from './report';

const LONGEST_RANGE_DAYS = 3660;

function readValue(text: string, choices?: readonly string[]): string {
  if (!choices) return text;
  if (choices.includes(apiName(text))) return apiName(text);
  throw new InvalidArgumentError(`Choose one of ${choices.join(', ').toLowerCase()}.`);
}

const HELP_GROUP = `Filters (repeat one for several; "${NO_VALUE}" takes the requests that have none):`;

const flags = FILTERS.filter(({ isTag }) => !isTag).map((dimension) => {
  const name = flagOf(dimension.name);
  const choices = dimension.takes === 'enum' ? dimension.values : undefined;
  const option = new Option(`--${name} <name>`, `only this ${name.replaceAll('-', ' ')}`)
    .argParser((text, earlier: string[] = []) => [...earlier, readValue(text, choices)])
    .helpGroup(HELP_GROUP);
  return { ...dimension, option };
});

const tagOption = new Option('--tag <attribute=value>', 'only this value of a tag')
  .argParser((text, earlier: string[] = []) => {
    if (!text.includes('=')) throw new InvalidArgumentError('Write it as in project=apollo.');
    return [...earlier, text];
  })
  .helpGroup(HELP_GROUP);

export const FILTER_OPTIONS: Option[] = [...flags.map(({ option }) => option), tagOption];

/** The dimension that the organisation has for an attribute. */
export async function tagCalled(options: ReportOptions, name: string): Promise<Dimension> {
  type Tags = { org: { tags: { dimension: Dimension; attribute: string }[] } };
  const { tags } = (await askService<Tags>(options, '{ org { tags { dimension attribute } } }')).org;
  const tag = tags.find(({ attribute }) => attribute === name);
  if (tag) return tag.dimension;
  throw new Error(
    `"${name}" is no tag. The tags are: ${tags.map(({ attribute }) => attribute).join(', ') || 'none'}.`,
  );
}

/** The filters that were given, as the API takes them. */
export async function listsOf(options: ReportOptions, to: string): Promise<Lists> {
  const lists: Lists = {};
  for (const { name, list, takes, option } of flags) {
    const typed = (options as unknown as Partial<Lists>)[option.attributeName()];
    if (typed) lists[list] = takes === 'id' ? await idsOf(options, name, typed, to) : typed;
  }
  for (const pair of options.tag ?? []) {
    const at = pair.indexOf('=');
    const { list } = definitionOf(await tagCalled(options, pair.slice(0, at)));
    lists[list] = [...(lists[list] ?? []), pair.slice(at + 1)];
  }
  return lists;
}

/** People know members, teams, cost centres and keys by name, and the API by id. */
async function idsOf(
  options: ReportOptions,
  dimension: Dimension,
  typed: string[],
  to: string,
): Promise<string[]> {
  const known = await namedRows(options, dimension, to);
  const name = flagOf(dimension);
  return typed.map((text) => {
    const row = known.find(({ label }) => label.toLowerCase() === text.trim().toLowerCase());
    if (row) return row.key ?? NO_VALUE;
    if (text === NO_VALUE || /^\d+$/.test(text)) return text;
    throw new Error(
      `No ${name.replaceAll('-', ' ')} called "${text}" has spend that this key may see. --by ${name} lists them.`,
    );
  });
}

type Named = { key: string | null; label: string };

async function namedRows(options: ReportOptions, dimension: Dimension, to: string): Promise<Named[]> {
  // Aggregate-only mode has no rows by member, but a key may still name its own.
  if (dimension === 'MEMBER') {
    const query = '{ org { members { key: id label } } }';
    return (await askService<{ org: { members: Named[] } }>(options, query)).org.members;
  }
  const { org } = await askService<{ org: { spend: { breakdown: { rows: Named[] } } } }>(
    options,
    `query ($filter: SpendFilter!) {
      org { spend(filter: $filter) { breakdown(by: ${dimension}, top: ${MAX_ROWS}) { rows { key label } } } }
    }`,
    { filter: daysUpTo(to, LONGEST_RANGE_DAYS) },
  );
  return org.spend.breakdown.rows;
}
