import type { Analysis } from '../src/api/client';
import { demo, expect, expectAccessible, loaded, test } from './support/test';

// The pages that need a table or a token are checked in the tests that make one.
test('every page passes axe in both themes, and fits a phone', async ({ page, request }) => {
  const [failed, slow, stuck] = [demo('A failed write'), demo('A slow upsert'), demo('A stuck table')];
  const { id, jobId, report } = (await (await request.get(`/api/v1${slow}`)).json()) as Analysis;
  const run = report?.runs[0];
  for (const path of [
    '/',
    '/analyses',
    failed,
    `${failed}/runs/0`,
    `${slow}/runs/0?stage=${run?.stages[0]?.id ?? ''}.0`,
    `${slow}/runs/0?query=${run?.queries[0]?.id ?? ''}`,
    stuck,
    `${stuck}/tables/0`,
    `/compare?before=${failed.split('/').at(-1) ?? ''}&after=${id}`,
    '/jobs',
    `/jobs/${jobId ?? ''}`,
    '/tables',
    '/waste?days=365',
    '/waste?days=365&by=owner',
    '/alerts',
    '/history',
    '/catalog',
    '/catalog/run/skew',
    '/no/such/page',
  ]) {
    await page.goto(path);
    await loaded(page);
    await expect(page.getByRole('alert')).toHaveCount(0);
    if (/stage=|query=/.test(path)) await expect(page.getByRole('dialog')).toBeVisible();
    await page.locator('article details').evaluateAll((all) => all.forEach((each) => each.setAttribute('open', '')));
    await expectAccessible(page);
  }
});
