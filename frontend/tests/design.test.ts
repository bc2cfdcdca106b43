import { join } from 'node:path';
import type { Analysis } from '../src/api/client';
import { expect, expectAccessible, loaded, post, test, unpack } from './support/test';

test("design advice leads to the table's workload, where what fits has its figures too", async ({ page, request }) => {
  const { id } = await post<Analysis>(request, 'analyses?wait=true', {
    paths: [join(unpack('design/hudi'), 'narrow-copied/orders')],
    thresholds: {
      'design.workload.window': 3,
      'design.workload.floor': 3,
      'design.table-size.floor': 0,
      'design.rewritten.floor': 0,
    },
  });
  await page.goto(`/analyses/${id}`);
  await page.getByText(/With log files, each write to orders/).click();
  await page.getByRole('link', { name: /the workload/ }).click();
  const choice = (name: string) => page.getByRole('row').filter({ has: page.getByRole('link', { name, exact: true }) });
  await expect(choice('Table type')).toContainText('Does not fit');
  await expect(choice('Index')).toContainText("Cannot be toldIt needs the writer's settings");
  await expect(choice('Partitioning')).toContainText('FitsOn average, a write touches 4 partitions');
  await expect(page.locator('#design dl')).toContainText('Rows written for each one changed200');
  await loaded(page);
  await expectAccessible(page);
});
