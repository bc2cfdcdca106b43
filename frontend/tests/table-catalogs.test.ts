import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, loaded, test, unpack } from './support/test';

const hold = (...tables: object[]) => writeFileSync(process.env.GLUE_TABLES ?? '', JSON.stringify(tables));

const hudi = (Name: string) => ({
  Name,
  Parameters: { 'spark.sql.sources.provider': 'hudi' },
  StorageDescriptor: { Location: join(unpack('stuck-table'), 'trips') },
});

test('a table is diagnosed, added and searched for small files by its name', async ({ page, request }) => {
  hold(hudi('named'));
  await page.goto('/');
  await page.getByRole('tab', { name: 'Table in a catalog' }).click();
  await page.getByRole('textbox', { name: 'Table' }).fill('sales.named');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Diagnose' }).click();
  await expect(page.getByRole('heading', { name: 'sales.named' })).toBeVisible();

  await page.goto('/small-files');
  await page.getByLabel('Catalog').selectOption('prod');
  await page.getByLabel('Table or folder').fill('sales.absent');
  await page.getByRole('button', { name: 'Find small files' }).click();
  await expect(page.getByRole('alert')).toContainText('The catalog prod has no table sales.absent');

  await page.goto('/tables');
  await page.getByRole('button', { name: 'Add a table' }).click();
  await page.getByRole('dialog').getByLabel('Catalog').selectOption('prod');
  await page.getByRole('dialog').getByRole('textbox', { name: 'Table' }).fill('sales.named');
  await page.getByLabel('Schedule', { exact: true }).last().fill('manual');
  await page.getByRole('button', { name: 'Add and scan' }).click();
  await expect(page.getByText('sales.named in the catalog prod').first()).toBeVisible();
  await expect(page.getByRole('link', { name: 'Read the report' })).toBeVisible();
  await request.delete(`/api/v1${new URL(page.url()).pathname}`);
});

test('a watched database says what it leaves out, and retires a dropped table', async ({ page, request }) => {
  const view = { Name: 'recent', TableType: 'VIRTUAL_VIEW' };
  hold(hudi('orders'), view);
  await page.goto('/tables');
  await page.getByRole('button', { name: 'Watch a database' }).click();
  await page.getByRole('dialog').getByLabel('Database').fill('shop');
  await page.getByRole('dialog').getByLabel('Schedule').fill('manual');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Watch its tables' }).click();

  const database = page.getByRole('table', { name: 'Databases' }).getByRole('row', { name: 'shop' });
  await database.getByText('1 name left out').click();
  await expect(database).toContainText('shop.recent: It is a view');
  hold(view);
  await database.getByRole('button', { name: 'List now: shop' }).click();
  await expect(database).toContainText('1 retired');
  await expect(page.getByRole('row', { name: 'shop.orders' })).toContainText('Retired');
  await expectAccessible(page);

  await database.getByRole('button', { name: 'Remove shop' }).click();
  await page.getByRole('button', { name: 'Stop following this database' }).click();
  await expect(database).toHaveCount(0);
  await page.getByRole('link', { name: 'shop.orders' }).click();
  await loaded(page);
  await expect(page.getByRole('status').filter({ hasText: 'Retired' })).toContainText('no longer has it');
  await request.delete(`/api/v1${new URL(page.url()).pathname}`);
});
