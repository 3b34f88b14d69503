import { launchChromium, Visitor } from '@tokentab/testing/browser';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

/** A browser for the file, and a way for a test to visit with it. A mishap on any page fails that test. */
export function useBrowser(): (url: string) => Promise<Visitor> {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());
  return async (url) => {
    const visitor = await Visitor.arrive(browser, url);
    onTestFinished(async () => {
      await visitor.leave();
      expect(visitor.mishaps).toEqual([]);
    });
    return visitor;
  };
}
