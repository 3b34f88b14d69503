// Regenerates OpenAI's and Google's lines of the price list, and reports where the list differs from the data set.
import { readFileSync, writeFileSync } from 'node:fs';
import { modelsOf } from './data-set';
import { describeChanges, differences } from './differences';
import { GENERATED, type Line, regenerate } from './regenerate';

const LIST = 'libs/pricing/src/price-list.json';
const DATA_SET = 'node_modules/@pydantic/genai-prices/package.json';

const { prices, ...head } = JSON.parse(readFileSync(LIST, 'utf8')) as {
  sources: Record<string, string>;
  prices: Line[];
};
const { version } = JSON.parse(readFileSync(DATA_SET, 'utf8')) as { version: string };
head.sources[GENERATED] =
  `The data of Pydantic's genai-prices ${version} (MIT), taken by exact model id. \`npm run prices\` writes these lines.`;

// Google's part of the data set also has the Claude models that Vertex serves.
const otherVendors = [...modelsOf('openai'), ...modelsOf('google')].filter(
  ({ id }) => !id.includes('claude'),
);
const { lines, notes } = regenerate(prices, otherVendors);

const onOneLine = (line: Line): string =>
  JSON.stringify(line, null, 1).replace(/\s+/g, ' ').replaceAll('[ ', '[').replaceAll(' ]', ']');
const table = lines.map((line) => `    ${onOneLine(line)}`).join(',\n');
writeFileSync(LIST, `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "prices": [\n${table}\n  ]\n}\n`);

const section = (title: string, entries: string[]): string =>
  `${title}\n\n${entries.join('\n') || 'None.'}\n`;
console.log(section(`Changes to ${LIST}`, [...describeChanges(prices, lines, 'was', 'now'), ...notes]));
console.log(
  section(
    `Differences from genai-prices ${version}`,
    differences(lines, [...modelsOf('anthropic'), ...otherVendors]),
  ),
);
