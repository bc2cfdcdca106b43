import { expect, expectAccessible, loaded, test } from './support/test';

const { GUARDED_URL = '', GUARDED_TOKEN = '' } = process.env;

test('a token signs in, and an administrator makes and revokes others', async ({ page, browser }) => {
  await page.goto(`${GUARDED_URL}/tokens`);
  await page.getByLabel('Token', { exact: true }).fill('not-the-token');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('You were not signed in');
  await expectAccessible(page);

  await page.getByLabel('Token', { exact: true }).fill(GUARDED_TOKEN);
  await page.keyboard.press('Enter');
  await page.getByLabel('Name').fill('night shift');
  await page.getByRole('button', { name: 'Create token' }).click();
  const secret = await page.getByRole('status').locator('pre').innerText();
  await expect(page.getByRole('row', { name: 'night shift' })).toContainText('Read');
  await expectAccessible(page);

  const reader = await browser.newPage();
  await reader.goto(GUARDED_URL);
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
  await loaded(page);
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
});

// These two stand in for the session's answer: the tests bind only to loopback, and the service's own tests have a provider.
test('every page warns while the service is open to other machines', async ({ page }) => {
  const json = { name: 'anyone', role: 'admin', loginRequired: false, warning: 'This service has no login.' };
  await page.route('**/api/v1/session', (route) => route.fulfill({ json }));
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText(json.warning);
  await page.getByRole('link', { name: 'Tables', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Watched tables' })).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(json.warning);
});

test('single sign-on is offered, and says why it failed', async ({ page }) => {
  const json = { detail: 'Sign in first.', oidcLoginUrl: '/oauth2/authorization/oidc' };
  await page.route('**/api/v1/session', (route) => route.fulfill({ status: 401, json }));
  await page.goto('/?signInError=<b>No+role</b>');
  await expect(page.getByRole('link', { name: 'Use single sign-on' })).toHaveAttribute('href', json.oidcLoginUrl);
  await expect(page.getByRole('alert')).toContainText('<b>No role</b>');
});

test('an expired token leads to the sign-in form, and back to the page', async ({ page, request }) => {
  const signIn = async (token: string) => {
    await page.getByLabel('Token', { exact: true }).fill(token);
    await page.keyboard.press('Enter');
  };
  const headers = { Authorization: `Bearer ${GUARDED_TOKEN}` };
  const created = await request.post(`${GUARDED_URL}/api/v1/analyses?wait=true`, {
    headers,
    data: { text: 'hoodie.table.name=orders' },
  });
  await page.goto(`${GUARDED_URL}/analyses/${((await created.json()) as { id: string }).id}`);
  await signIn(GUARDED_TOKEN);
  await page.getByRole('button', { name: 'Download' }).click();

  // The browser now holds a token that has expired. A finished report makes no request that would show it.
  const data = { name: 'brief', role: 'read', expiresAt: new Date(Date.now() + 3000).toISOString() };
  const issued = await request.post(`${GUARDED_URL}/api/v1/tokens`, { headers, data });
  const { secret = 'ld_expired-before-it-was-made', token } = (await issued.json()) as {
    secret?: string;
    token?: { id: string };
  };
  await page.context().addCookies([{ name: 'lakedoctor-token', value: secret, url: GUARDED_URL }]);
  await expect.poll(async () => (await page.request.get(`${GUARDED_URL}/api/v1/session`)).status()).toBe(401);
  await page.getByRole('menuitem', { name: 'JSON' }).click();

  await expect(page.getByRole('main')).toContainText('Your sign-in has expired');
  await signIn(GUARDED_TOKEN);
  await expect(page.getByRole('button', { name: 'Download' })).toBeVisible();
  if (token) await request.delete(`${GUARDED_URL}/api/v1/tokens/${token.id}`, { headers });
});
