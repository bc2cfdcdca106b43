import type { APIRequestContext } from '@playwright/test';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, ROOT, loaded, post, test, unpack } from './support/test';

test('a table is registered, scanned, acknowledged and muted', async ({ page }) => {
  await page.goto('/tables');
  await page.getByRole('button', { name: 'Add a table' }).click();
  await page.getByLabel('Path').fill(join(unpack('stuck-table'), 'trips'));
  await page.getByLabel('Name').fill('rides');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Add and scan' }).click();

  const stuck = page.getByRole('row', { name: /compaction/i }).first();
  await expect(page.getByRole('link', { name: 'compaction 20261110161028812', exact: true })).toBeVisible();
  const report = page.getByRole('link', { name: 'Read the report' });
  const first = await report.getAttribute('href');
  await page.getByRole('button', { name: 'Scan now' }).click();
  await expect(report).not.toHaveAttribute('href', first ?? '');
  const unchanged = page.getByText(/The table is unchanged, and its files were last verified at/);
  await expect(unchanged).toBeVisible();
  await page.getByRole('button', { name: 'Verify all files' }).click();
  await expect(unchanged).toHaveCount(0);
  await expect(page.locator('section', { hasText: 'across scans' }).getByRole('img').first()).toBeVisible();

  await stuck.getByRole('button', { name: /^Acknowledge/ }).click();
  await page.getByLabel('Reason').fill('The compactor is being fixed');
  await page.getByRole('dialog').getByRole('button', { name: 'Acknowledge' }).click();
  const silenced = page.getByRole('row', { name: 'The compactor is being fixed' });
  await expect(silenced).toContainText('Acknowledged');
  await silenced.getByRole('button', { name: /^History/ }).click();
  await expect(page.getByRole('table', { name: 'Events' })).toContainText(/Acknowledged/);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await silenced.getByRole('button', { name: /^Unacknowledge/ }).click();
  await expect(silenced).toHaveCount(0);
  await stuck.getByRole('button', { name: /^Mute/ }).click();
  await page.getByLabel('Reason').fill('Known');
  await page.getByRole('dialog').getByRole('button', { name: 'Mute' }).click();
  await expect(page.getByRole('button', { name: /^Unmute/ })).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Tables', exact: true }).click();
  await expect(page.locator('section', { hasText: 'New since yesterday' })).toContainText('rides');
  await expect(page.getByRole('table', { name: 'Tables' }).getByRole('row', { name: 'rides' })).toContainText(
    'Degraded',
  );
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Healthy/ }).click();
  await expect(page.getByText('No table matches')).toBeVisible();
});

test('tables are discovered under a folder, paused and removed', async ({ page }) => {
  const warehouse = join(ROOT, 'warehouse');
  unpack('stuck-table', warehouse);
  unpack('stuck-table', warehouse);
  await page.goto('/tables?q=warehouse');
  await page.getByRole('button', { name: 'Discover tables' }).click();
  await page.getByLabel('Folder to search').fill(warehouse);
  await page.getByRole('button', { name: 'Search', exact: true }).click();
  await page.getByRole('button', { name: 'Watch 2 new tables' }).click();
  const links = page.getByRole('table', { name: 'Tables', exact: true }).getByRole('link');
  await expect(links).toHaveCount(2);

  await links.first().click();
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Pause').check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('main')).toContainText('Paused');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Stop watching' }).click();
  await page.getByRole('button', { name: 'Stop watching this table' }).click();
  await page.getByRole('searchbox').fill('warehouse');
  await expect(links).toHaveCount(1);
});

test('small files are ranked and planned, and the ranking downloads as CSV', async ({ page }) => {
  const folder = join(ROOT, 'events');
  for (const [day, files] of Object.entries({ 'day=1': 12, 'day=2': 40 })) {
    mkdirSync(join(folder, day), { recursive: true });
    for (let part = 0; part < files; part++) writeFileSync(join(folder, day, `part-${part}.json`), '{"id":1}\n');
  }
  await page.goto('/small-files');
  await page.getByLabel('Table or folder').fill(folder);
  await page.getByRole('button', { name: 'Find small files' }).click();
  await expect(page.getByRole('table', { name: 'Directories' }).getByRole('row').nth(1)).toContainText('day=240');
  await expect(page.locator('section', { hasText: '3. Merge plan' }).locator('pre')).toContainText('day=2');
  await loaded(page);
  await expectAccessible(page);

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download as CSV' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/day=2.*40/);
});

function dataFiles(folder: string, files: number, name = (part: number) => `part-${part}.json`) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (let part = 0; part < files; part++) writeFileSync(join(folder, name(part)), '{"id":1}\n');
  return folder;
}

async function scanned(request: APIRequestContext, path: string) {
  const { id } = await post<{ id: string }>(request, 'tables', { path, schedule: 'manual' });
  const scan = async () => (await request.post(`/api/v1/tables/${id}/scans?wait=true`, { timeout: 0 })).ok();
  await scan();
  return { id, scan, route: `/api/v1/tables/${id}` };
}

test('saving one setting of a table keeps what someone else has changed meanwhile', async ({ page, request }) => {
  const { id, route } = await scanned(request, dataFiles(join(ROOT, 'shared'), 1));
  await page.goto(`/tables/${id}`);
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Schedule', { exact: true }).fill('6h');
  const theirs = { name: 'renamed', paused: true, writerProperties: { 'hoodie.clean.automatic': 'false' } };
  await request.patch(route, { data: theirs });
  await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
  await expect(page).toHaveTitle(/^renamed/);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await (await request.get(route)).json()).toMatchObject({ ...theirs, schedule: '6h' });
  await request.delete(route);
});

test('a discovered table can be left out', async ({ page, request }) => {
  for (const day of ['visits/2026/12/01', 'visits/2026/12/02', 'scratch'])
    dataFiles(join(ROOT, 'dated', day), 1, () => 'part-0.parquet');
  await page.goto('/tables?q=dated');
  await page.getByRole('button', { name: 'Discover tables' }).click();
  await page.getByLabel('Folder to search').fill(join(ROOT, 'dated'));
  await page.getByRole('button', { name: 'Search', exact: true }).click();
  await page.getByLabel('All new tables').uncheck();
  await expect(page.getByRole('button', { name: 'Watch 0 new tables' })).toBeDisabled();
  await page.getByRole('checkbox', { name: /^Watch .*visits$/ }).check();
  await expectAccessible(page);
  await page.getByLabel('Schedule', { exact: true }).last().fill('manual');
  await page.getByRole('button', { name: 'Watch 1 new table' }).click();
  const links = page.getByRole('table', { name: 'Tables', exact: true }).getByRole('link');
  await expect(links).toHaveText(['visits']);
  await request.delete(`/api/v1${(await links.getAttribute('href')) ?? ''}`);
});

test('small files are listed anew each time, and a refused plan says why', async ({ page }) => {
  const changing = dataFiles(join(ROOT, 'changing'), 12);
  const bucketed = dataFiles(
    join(ROOT, 'bucketed'),
    30,
    (part) => `part-000${part + 10}-123e4567-e89b-12d3-a456-426614174000_0000${part % 2}.c000.json`,
  );
  const rank = async (folder: string, files: number) => {
    await page.getByLabel('Table or folder').fill(folder);
    await page.getByRole('button', { name: 'Find small files' }).click();
    await expect(page.getByText(`${files} of ${files}`, { exact: true })).toBeVisible();
  };
  await page.goto('/small-files');
  await rank(changing, 12);
  await rank(dataFiles(changing, 14), 14);
  await rank(bucketed, 30);
  const plan = page.locator('section', { hasText: '3. Merge plan' });
  await expect(plan).toContainText(/No plan is given.*It is bucketed/);
  await expect(plan).not.toContainText('worth merging');
  await expectAccessible(page);
  await rank(dataFiles(changing, 16), 16);
});

test('a failed scan is shown as one, and its muted finding can be unmuted once resolved', async ({ page, request }) => {
  const folder = join(ROOT, 'late');
  const { id, scan, route } = await scanned(request, folder);
  await page.goto('/tables?q=/late');
  await expect(page.getByRole('table', { name: 'Tables', exact: true })).toContainText('Scan failed');
  await page.goto(`/tables/${id}`);
  await expect(page.getByRole('main')).toContainText('The last scan failed');
  await expect(page.getByRole('main')).not.toContainText('Not scanned');
  await page.getByRole('button', { name: /^Mute/ }).click();
  await page.getByLabel('Reason').fill('Not written yet');
  await page.getByRole('dialog').getByRole('button', { name: 'Mute' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  dataFiles(folder, 1);
  await scan();
  await page.reload();
  const finding = page.getByRole('row', { name: /Resolved.*cannot be scanned/ });
  await finding.getByRole('button', { name: /^Unmute/ }).click();
  await expect(finding).not.toContainText('Muted');
  await request.delete(route);
});

test('a table says that its last scan was deleted, and a replacement can be accepted', async ({ page, request }) => {
  const folder = join(unpack('stuck-table'), 'trips');
  const { id, route } = await scanned(request, folder);
  await page.goto(`/tables/${id}`);
  await page.getByRole('link', { name: 'Read the report' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await page.getByRole('button', { name: 'Delete this analysis' }).click();
  await expect(page).toHaveURL(/analyses$/);
  await page.goto(`/tables/${id}`);
  await loaded(page);
  await expect(page.getByRole('main')).toContainText('The report of that scan was deleted');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.locator('main a[href^="/analyses/"]')).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Scan now' }).click();
  await expect(page.getByRole('link', { name: 'Read the report' })).toBeVisible();
  dataFiles(folder, 3);
  await page.getByRole('button', { name: 'Scan now' }).click();
  const replaced = page.getByRole('button', { name: 'It was replaced on purpose' });
  await replaced.click();
  await page.getByRole('button', { name: 'Accept the replacement' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(replaced).toHaveCount(0);
  await request.delete(route);
});
