import { randomBytes } from 'node:crypto';
import { startService, type Service } from './support/service';
import { expect, expectAccessible, settled, test } from './support/test';

const ADMIN_TOKEN = randomBytes(24).toString('hex');

let service: Service;
test.beforeAll(async () => {
  service = await startService('serve', '--set', `lakedoctor.admin-token=${ADMIN_TOKEN}`);
});
test.afterAll(() => service.stop());

test('a token signs in, and an administrator makes and revokes others', async ({ page, browser }) => {
  await page.goto(`${service.url}/tokens`);
  await page.getByLabel('Token', { exact: true }).fill('not-the-token');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('You were not signed in');
  await expectAccessible(page);

  await page.getByLabel('Token', { exact: true }).fill(ADMIN_TOKEN);
  await page.keyboard.press('Enter');
  await page.getByLabel('Name').fill('night shift');
  await page.getByRole('button', { name: 'Make the token' }).click();
  const secret = await page.getByRole('status').locator('pre').innerText();
  await expect(page.getByRole('row', { name: 'night shift' })).toContainText('Read');
  await expectAccessible(page);

  const reader = await browser.newPage();
  await reader.goto(service.url);
  await reader.getByLabel('Token', { exact: true }).fill(secret);
  await reader.keyboard.press('Enter');
  await expect(reader.getByText('Your role can only read')).toBeVisible();
  await page.getByRole('button', { name: 'Revoke night shift' }).click();
  await page.getByRole('button', { name: 'Revoke this token' }).click();
  await expect(page.getByText('No tokens yet')).toBeVisible();
  await reader.getByRole('link', { name: 'Jobs' }).click();
  await expect(reader.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await reader.close();

  await page.getByRole('link', { name: 'Start' }).click();
  await page.getByRole('button', { name: /^A stuck table/ }).click();
  await expect(page.getByRole('article').first()).toContainText('compaction/stuck');
  await page.reload();
  await settled(page);
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
});
