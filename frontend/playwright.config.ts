import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function browser(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : [
        ...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))),
        '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      ];
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    "The dashboard's tests need Chromium or Chrome, and found none. Install it (on Debian: apt-get install chromium), or set CHROMIUM to the program's path.",
  );
}

export default defineConfig({
  testDir: 'tests',
  outputDir: 'target/test-results',
  globalSetup: './tests/support/setup.ts',
  reporter: 'list',
  forbidOnly: true,
  // The tests share one service.
  workers: 1,
  // Generous, for a busy machine. No test waits for time to pass.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: {
    actionTimeout: 45_000,
    viewport: { width: 1280, height: 900 },
    screenshot: 'only-on-failure',
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: { executablePath: browser(), args: ['--disable-gpu', '--disable-quic'] },
  },
  projects: [
    { name: 'tests', testMatch: '*.test.ts' },
    { name: 'benchmark', testMatch: 'benchmark.ts', timeout: 900_000 },
  ],
});
