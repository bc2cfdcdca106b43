import { readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Analysis } from '../src/api/client';
import { PROJECT } from './support/service';
import { analyse, expect, expectAccessible, loaded, post, test, unpack } from './support/test';

test('an analysis of a table leads to its history, which can be filtered', async ({ page, request }) => {
  const { id } = await post<Analysis>(request, 'analyses?wait=true', {
    paths: [join(unpack('history/iceberg'), 'table')],
  });
  await page.goto(`/analyses/${id}/tables/0`);
  await page.getByRole('link', { name: 'Full history' }).click();
  await expect(page.getByRole('img', { name: /^Rows over time: from 300 rows .* to 6 rows/ })).toBeVisible();
  const overwrite = page.getByRole('row').filter({ hasText: 'Rolled back' });
  await expect(overwrite).toContainText('Removed 2 partitions: day=d1, day=d2');
  await expect(overwrite).toContainText('-349');
  await expect(page.getByText('Column dropped: amount (int)')).toBeVisible();
  await loaded(page);
  await expectAccessible(page);

  await page.getByLabel('From (UTC)').fill('2026-12-31T06:15');
  await page.getByLabel('Partition').fill('day=d2');
  await page.getByRole('button', { name: 'Show history' }).click();
  await expect(page.getByText('10 commits')).toBeVisible();
});

test('a run leads to its commits, and they lead back', async ({ page, request }) => {
  const table = join(unpack('history/linked-delta'), 'linked-delta');
  renameSync(join(dirname(table), 'table'), table);
  const events = gunzipSync(readFileSync(join(PROJECT, 'fixtures/history/linked.events.gz'))).toString();
  const { id } = await analyse(request, { events: events.replaceAll('/srv/lake', dirname(table)) });
  await page.goto(`/analyses/${id}/runs/0`);
  await page.getByRole('row').filter({ hasText: table }).getByRole('link', { name: 'Commits of this run' }).click();
  await expect(page.getByText('Inferred from the table and the time')).toHaveCount(2);
  await page.getByRole('link', { name: 'load-orders' }).first().click();
  await expect(page).toHaveURL(`/analyses/${id}`);
});
