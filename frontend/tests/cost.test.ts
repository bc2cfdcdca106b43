import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from './support/service';
import { analyse, expect, expectAccessible, loaded, test } from './support/test';

const log = (name: string) => ({ [name]: readFileSync(join(PROJECT, 'fixtures/cost', name)) });

test('a spill shows its waste, and then that its remedy worked', async ({ page, request }) => {
  const { id, jobId } = await analyse(request, log('spills.gz'));
  await page.goto(`/analyses/${id}/runs/0`);
  await expect(page.getByRole('table', { name: 'Cost' })).toContainText(/Core-hours0\.0230\.0230\.0097/);

  await analyse(request, log('spills-fixed.gz'));
  await page.goto(`/jobs/${jobId ?? ''}`);
  const fixes = page.getByRole('table', { name: 'Fixes' });
  await expect(fixes).toContainText(/Fix worked.*Each run saves 20 s, 0\.011 core-hours/);
  await expect(fixes).toContainText('spark.sql.shuffle.partitions: from 2 to 14');
  await loaded(page);
  await expectAccessible(page);
});
