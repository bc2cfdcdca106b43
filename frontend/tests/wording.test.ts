import type { Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { placeLabels } from '../src/design/labels';
import { PROJECT } from './support/service';
import { analyse, demo, eventLog, expect, loaded, test } from './support/test';

const API = JSON.parse(readFileSync(join(PROJECT, 'docs/openapi.json'), 'utf8')) as {
  components: { schemas: Record<string, { properties?: object }> };
};
const FIELDS = Object.entries(API.components.schemas)
  .filter(([name]) => name.endsWith('Request'))
  .flatMap(([, { properties }]) => Object.keys(properties ?? {}))
  .filter((name) => /[A-Z]/.test(name));
const COMMANDS = join(PROJECT, 'cli/src/main/java/dev/lakedoctor/cli/commands');
/** lakedoctor's own. A remedy may well name one of Spark's. */
const FLAGS = readdirSync(COMMANDS)
  .filter((file) => file.endsWith('.java'))
  .flatMap((file) => readFileSync(join(COMMANDS, file), 'utf8').match(/(?<=names = ")--[a-z-]+/g) ?? []);
const FOREIGN = new RegExp(
  `(${FLAGS.join('|')})(?![\\w-])|<br ?/?>|lakedoctor (run|analyze|explain|small-files)|POST /api|(?<![\\w.-])(${FIELDS.join('|')})\\b`,
  'g',
);

/** The page's prose, folded or not, has no flag, command, API field or markup. Code to paste and quoted logs may. */
async function expectPlain(page: Page) {
  await loaded(page);
  const prose = await page.locator('body').evaluate((body) => {
    const copy = body.cloneNode(true) as HTMLElement;
    copy.querySelectorAll('pre, code, style, noscript').forEach((each) => each.remove());
    copy.querySelectorAll('*').forEach((each) => each.append(' '));
    return copy.textContent;
  });
  expect.soft(prose.match(FOREIGN), page.url()).toBeNull();
}

test('no page shows a flag, an API field or raw markup', async ({ page, request }) => {
  expect(FLAGS).toContain('--as-of');
  expect(FIELDS).toContain('exitStatus');
  const listing = await analyse(request, {
    events: eventLog('failed-write').replaceAll('"spark.job.description":"', '"spark.job.description":"2 paths:<br/>'),
  });
  const [failed, slow, stuck] = [demo('A failed write'), demo('A slow upsert'), demo('A stuck table')];
  for (const path of [
    '/',
    '/analyses',
    '/jobs',
    '/tables',
    '/small-files',
    '/catalog/layout/small-files',
    failed,
    slow,
    `${slow}/runs/0`,
    `/analyses/${listing.id}/runs/0`,
    stuck,
    `${stuck}/tables/0`,
  ]) {
    await page.goto(path);
    await expectPlain(page);
  }
});

test('no refusal shows an API field, and the evidence dialog keeps what was pasted', async ({ page }) => {
  await page.goto(demo('A slow upsert'));
  await page.getByRole('button', { name: 'Add evidence' }).click();
  const dialog = page.getByRole('dialog');
  const refused = async (message: string) => {
    await dialog.getByRole('button', { name: 'Diagnose again' }).click();
    await expect(dialog.getByRole('alert')).toContainText(message);
    await expectPlain(page);
  };
  await dialog.getByLabel("The job's exit status").fill('999');
  await refused('from 0 to 255');
  await dialog.getByLabel('Check the footer').check();
  await refused('while evidence is read');

  await dialog.getByLabel('Paste an error').fill('java.lang.IllegalStateException: kept');
  await dialog
    .locator('input[type=file][multiple]')
    .setInputFiles({ name: 'driver.log', mimeType: 'text/plain', buffer: Buffer.from('x') });
  await dialog.getByLabel('Measure ages at').fill('teatime');
  await refused('teatime');
  await page.keyboard.press('Escape');
  await expect(dialog).toHaveCount(0);
  await page.getByRole('button', { name: 'Add evidence' }).click();
  await expect(dialog.getByLabel('Paste an error')).toHaveValue(/kept/);
  await expect(dialog.getByRole('list', { name: 'Files to diagnose' })).toContainText('driver.log');
});

test('no label on a crowded timeline covers another, and a failure keeps its own', () => {
  const crowd = Array.from({ length: 60 }, (_, at) => ({
    lane: at % 2,
    left: at * 10,
    right: at * 10 + 6,
    flag: 'has a finding',
  }));
  const failure = { lane: 0, left: 305, right: 311, flag: 'failed', isError: true };
  const labels = placeLabels([...crowd, { lane: 0, left: 0, right: 600, name: 'Stage 1' }, failure], 0, 620);

  expect(labels.get(failure)?.text).toBe('failed');
  for (const lane of [0, 1]) {
    const placed = [...labels]
      .flatMap(([bar, label]) => (bar.lane === lane ? label : []))
      .sort((a, b) => a.left - b.left);
    expect(placed.length).toBeGreaterThan(3);
    expect(placed.filter(({ left }, at) => left < (placed[at - 1]?.right ?? 0))).toEqual([]);
    expect(placed.at(-1)?.right).toBeLessThanOrEqual(620);
  }
});
