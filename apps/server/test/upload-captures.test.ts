import { gzipSync } from 'node:zlib';
import { readExport, readExportFile } from '@tokentab/telemetry';
import { allCaptures, CAPTURE_DAYS, messageOf, toProtobuf } from '@tokentab/testing';
import { COLLECTOR_FORMS, json, pretty, S3_FORMS } from '@tokentab/testing/export-files';
import { IN_BULK, useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { BY_SOURCE, expectSources, expectTotals, TOTALS } from './totals';

const service = useService(IN_BULK);

// Their manifests have no totals, so these are read from the events. Neither client reports a cost.
const neither = { cacheReadTokens: 9000, cacheWriteTokens: 0, reportedCost: 0 };
const OTHER_AGENTS = {
  'codex-json': { requests: 1, inputTokens: 3000, outputTokens: 300, ...neither },
  'gemini-json': { requests: 2, inputTokens: 3700, outputTokens: 320, ...neither },
};

const FORMS = [
  ...Object.values(COLLECTOR_FORMS).map((write) => (messages) => [write(messages)]),
  (messages) => [gzipSync(pretty(messages))],
  (messages) => messages.map((message, index) => S3_FORMS[index % S3_FORMS.length](message)),
];

const CAPTURES = allCaptures().map((capture, index) => ({ ...capture, index }));

// Totals follow from the records alone, so this covers every pair without an organisation for each.
test.for(CAPTURES)('$name gives the same records in each file form as it does live', async ({ posts }) => {
  const nowMs = service.now.getTime();
  const messages = posts.map(messageOf);
  const live = posts.flatMap((post, index) => {
    const isJson = post.headers['content-type'] === 'application/json';
    const message = messages[index];
    return readExport(isJson ? json(message) : toProtobuf(message), isJson ? 'json' : 'protobuf', { nowMs })
      .records;
  });
  expect(live).not.toEqual([]);
  for (const form of FORMS) {
    const records = [];
    for (const file of form(messages)) {
      for await (const batch of readExportFile([file].values(), { nowMs })) records.push(...batch.records);
    }
    expect(records).toEqual(live);
  }
});

test.concurrent.for(CAPTURES)(
  '$name gives its totals as an upload and live, once in each organisation',
  async ({ name, posts, expected, grpc, index }) => {
    const messages = posts.map(messageOf);
    const sendLive = (org) => org.sendTogether(...(grpc ? messages : posts));
    const sendFiles = async (org) => {
      for (const file of FORMS[index % FORMS.length](messages)) {
        expect(await org.ingest.upload(file)).toMatchObject({
          status: 200,
          rejected: 0,
          stoppedBecause: null,
        });
      }
    };
    for (const sends of [
      [sendFiles, sendLive],
      [sendLive, sendFiles],
    ]) {
      const org = await service.org();
      for (const send of sends) {
        await send(org);
        const { total, breakdown } = await org.spend(`total { ${TOTALS} } ${BY_SOURCE}`, CAPTURE_DAYS);
        expectTotals(total, expected?.total ?? OTHER_AGENTS[name]);
        if (expected) expectSources(breakdown, expected.bySource);
      }
    }
  },
);
