import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, ROOT, loaded, test, unpack } from './support/test';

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
