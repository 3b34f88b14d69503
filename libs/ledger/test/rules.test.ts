import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '@tokentab/platform';
import { PRICE_LIST } from '@tokentab/pricing';
import { expect, test } from 'vitest';
import { INBOX_VERSION } from '../src/inbox/format';
import { PROFILE_FIELDS } from '../src/inbox/pieces';
import { RULES } from '../src/rules/version';

const RULE_FILES = [
  'libs/ledger/src/decide.ts',
  'libs/pricing/src/model-name.ts',
  'libs/pricing/src/price-book.ts',
  'libs/pricing/src/service-tiers.ts',
  'libs/pricing/src/vendors.ts',
  'libs/telemetry/src/agents/claude-code-sources.ts',
  'libs/telemetry/src/agents/gemini-cli.ts',
  'libs/telemetry/src/classify.ts',
  'libs/telemetry/src/narration/forms.ts',
];

const markOf = (value) => hash('sha256', JSON.stringify(value)).slice(0, 12);

// These fail on any edit, so that whoever makes one decides. If a stored request would now come out otherwise, raise
// the version in libs/ledger/src/rules/version.ts, unless it has been raised since the last release. Then put the new
// mark here.
test('the rules are those that their version was given to', () => {
  const code = RULE_FILES.map((file) => readFileSync(packagePath(file), 'utf8'));
  expect([RULES.version, markOf([PRICE_LIST, INBOX_VERSION, code])]).toEqual([2, 'e85520c04f4f']);
});

test("a profile has the fields that the inbox's version was given to", () => {
  expect([INBOX_VERSION, PROFILE_FIELDS.length]).toEqual([2, 20]);
});
