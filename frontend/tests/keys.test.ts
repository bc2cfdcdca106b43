import { join } from 'node:path';
import { PROJECT } from './support/service';
import { expect, expectAccessible, test } from './support/test';

test('key columns on the form lead to the duplicates of an uploaded table', async ({ page }) => {
  await page.goto('/');
  await page.locator('input[type=file]').first().setInputFiles(join(PROJECT, 'fixtures/keys/delta-mapped.tar.gz'));
  await page.getByText('Options', { exact: true }).click();
  await page.getByLabel('Key columns').fill('order code, day');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Diagnose' }).click();

  const finding = page.getByRole('article').first();
  await expect(finding).toContainText('Of 143 rows, 38 share their order code and day');
  await expect(finding).toContainText('GROUP BY `order code`, `day`');
});
