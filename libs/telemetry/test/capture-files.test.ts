import { readExport, readExportFile } from '@tokentab/telemetry';
import { allCaptures, CAPTURE_DAYS, messageOf, toProtobuf } from '@tokentab/testing';
import { FILE_FORMS, json } from '@tokentab/testing/export-files';
import { expect, test } from 'vitest';

const nowMs = Date.parse(CAPTURE_DAYS.to);

// Totals follow from the records alone, so this covers every pair without an organisation for each.
test.for(allCaptures())(
  '$name gives the same records in each file form as it does live',
  async ({ posts }) => {
    const messages = posts.map(messageOf);
    const live = posts.flatMap((post, index) => {
      const isJson = post.headers['content-type'] === 'application/json';
      const message = messages[index];
      return readExport(isJson ? json(message) : toProtobuf(message), isJson ? 'json' : 'protobuf', { nowMs })
        .records;
    });
    expect(live).not.toEqual([]);
    for (const form of FILE_FORMS) {
      const records = [];
      for (const file of form(messages)) {
        for await (const batch of readExportFile([file].values(), { nowMs })) records.push(...batch.records);
      }
      expect(records).toEqual(live);
    }
  },
);
