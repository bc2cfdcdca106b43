import type { APIRequestContext } from '@playwright/test';
import { analyse, eventLog, expect, expectAccessible, test } from './support/test';

/** The slow upsert as a run with that name, some days later, and with its clock stretched by a factor. */
function rerun(request: APIRequestContext, name: string, day: number, stretch = 1) {
  const log = eventLog('slow-upsert');
  const began = Number(/"App ID":"[^"]*","Timestamp":(\d+)/.exec(log)?.[1]);
  const events = log
    .replace(/"App Name":"[^"]*","App ID":"[^"]*"/, `"App Name":"${name}","App ID":"${name}-${day}"`)
    .replace(/\b17982\d{8}\b/g, (time) =>
      String(began + day * 86_400_000 + Math.round((Number(time) - began) * stretch)),
    );
  return analyse(request, { events });
}

test('jobs are merged and split again', async ({ page, request }) => {
  const kept = await rerun(request, 'ledger-old', 0);
  const gone = await rerun(request, 'ledger-new', 1);
  await page.goto(`/jobs/${kept.jobId ?? ''}`);
  await page.getByRole('button', { name: 'Merge jobs' }).click();
  await page.getByPlaceholder('Search jobs').fill('ledger');
  await page.getByRole('option', { name: 'ledger-new' }).click();
  await page.getByText('Their runs, findings and silences').click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Merge', exact: true }).click();
  await expect(page.getByRole('main')).toContainText('2 runs');

  await page.goto(`/jobs/${gone.jobId ?? ''}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('ledger-old');
  await page.getByRole('button', { name: 'Split job' }).click();
  await page.getByLabel('Runs whose name contains').fill('ledger');
  await page.getByRole('button', { name: 'Split', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('Every run');
  await expectAccessible(page);
  await page.getByLabel('Runs whose name contains').fill('-new');
  await page.getByRole('button', { name: 'Split', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('ledger-new');
  await expect(page.getByRole('main')).toContainText('1 run');
});

test('a slow run is compared with a usual one, and not with the one before it', async ({ page, request }) => {
  await rerun(request, 'stock', 0, 0.9);
  const usual = await rerun(request, 'stock', 1, 1);
  await rerun(request, 'stock', 2, 1.4);
  const slow = await rerun(request, 'stock', 3, 3);
  // Only a watched run has tracked findings, and JobsTest holds that this one is raised.
  const finding = {
    id: slow.id,
    findingId: 'job/slower-than-usual',
    title: 'stock took long',
    severity: 'warning',
    state: 'open',
    analysisId: slow.id,
    openedAt: slow.createdAt,
  };
  await page.route('**/api/v1/tracked-findings?*', (route) =>
    route.fulfill({ json: { items: [finding], page: 0, size: 10, total: 1 } }),
  );
  for (const name of [finding.title, 'Compare with usual']) {
    await page.goto(`/jobs/${slow.jobId ?? ''}`);
    await page.getByRole('link', { name }).click();
    await expect(page.getByRole('heading', { name: 'Compare two runs' })).toBeVisible();
    await expect(page.locator(`main a[href^="/analyses/${usual.id}"]`).first()).toBeVisible();
  }
});

test('a page past the end of a list leads to its last page', async ({ page }) => {
  for (const list of ['analyses', 'jobs']) {
    await page.goto(`/${list}?page=99999999999`);
    await expect(page.getByRole('table').getByRole('link').first()).toBeVisible();
    await expect(page).toHaveURL(/page=\d$/);
  }
});
