import { expect, test } from 'vitest';
import { listPriceAt, readModelName } from '@tokentab/pricing';

const CHOSEN_BY = {
  // The models in testing/captures.
  'Claude Code 2.1.358': ['claude-opus-5-6', 'claude-sonnet-5-6', 'claude-haiku-5-5'],
  // The catalogue in the binary of @openai/codex 0.177.3, in its order. The first is the default.
  'Codex 0.177': [
    'gpt-6.3-astra',
    'gpt-6.2-sol',
    'gpt-6.2-astra',
    'gpt-6.1-terra',
    'gpt-6.1-sol',
    'gpt-6-astra',
    'gpt-6-sol',
    'gpt-6-luna',
    'gpt-5.6-sol',
    'gpt-5.6-terra',
    'gpt-5.6-luna',
    'gpt-5.5',
  ],
  'Codex 0.177 on Bedrock': [
    'openai.gpt-6.3-astra',
    'global.openai.gpt-5.6-luna',
    'global.openai.gpt-5.6-terra',
  ],
  // What `auto` resolves to in the bundle of @google/gemini-cli 0.72.0, by what the account has access to.
  "Gemini CLI 0.72's routing": [
    'gemini-3.1-pro-preview',
    'gemini-3.1-pro-preview-customtools',
    'gemini-3-pro-preview',
    'gemini-2.5-pro',
    'gemini-3.8-flash',
    'gemini-3.5-flash',
    'gemini-3-flash',
    'gemini-3-flash-preview',
  ],
  // Its classifier, summarisers and compression, where they use none of the above.
  "Gemini CLI 0.72's utilities": [
    'gemini-3.5-flash-lite',
    'gemini-3.1-flash-lite',
    'gemini-2.5-flash',
    'gemini-2.5-flash-lite',
  ],
};

test.each(Object.entries(CHOSEN_BY))('every model of %s has a price', (_client, names) => {
  const unpriced = names.filter((name) => !listPriceAt(readModelName(name).id, Date.parse('2026-12-25')));
  expect(unpriced).toEqual([]);
});
