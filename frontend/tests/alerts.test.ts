import { once } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { startService } from './support/service';
import { eventLog, expect, expectAccessible, loaded, ROOT, test } from './support/test';

// It has a service of its own, since its warnings would show on the pages of every other test.
test('owners are listed, and a failing folder or destination shows on every page', async ({ page }) => {
  test.slow();
  let status = 503;
  const accepted: string[] = [];
  const receiver = createServer((request, response) => {
    let body = '';
    request.on('data', (chunk) => (body += String(chunk)));
    request.on('end', () => {
      if (status === 200) accepted.push(body);
      response.writeHead(status).end();
    });
  }).listen(0, '127.0.0.1');
  await once(receiver, 'listening');
  const root = mkdtempSync(join(ROOT, 'alerts-'));
  const [logs, away] = [join(root, 'logs'), join(root, 'away')];
  mkdirSync(away);
  const log = eventLog('failed-write');
  for (const job of ['billing', 'stray']) {
    const named = log.replace(/"App Name":"[^"]*","App ID":"[^"]*"/, `"App Name":"${job}","App ID":"app-${job}"`);
    writeFileSync(join(away, `app-${job}`), named);
  }
  const settings = [
    `storage.roots=${root}`,
    `event-logs.folders=${logs}`,
    'event-logs.poll=300ms',
    'owners.rules[0].owner=R&D <b>',
    'owners.rules[0].name=billing',
    'alerts.destinations[0].name=chat',
    'alerts.destinations[0].format=slack',
    'alerts.destinations[0].owners=R&D*',
    `alerts.destinations[0].url=http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook`,
  ];
  const service = await startService('serve', ...settings.flatMap((setting) => ['--set', `lakedoctor.${setting}`]));
  try {
    const warning = (text: string) => page.getByRole('alert').filter({ hasText: text });
    const rows = (table: string) => page.getByRole('table', { name: table, exact: true }).locator('tbody tr');
    const folders = async () => (await page.request.get(`${service.url}/api/v1/event-log-folders`)).text();
    await expect.poll(folders).toContain('"error":"');
    await page.goto(service.url);
    await warning('Runs may go unseen').getByRole('link', { name: 'See why' }).click();
    await expect(rows('Watched folders')).toContainText(['Failing']);
    await expect(rows('Destinations')).toContainText(['Not tried yet']);

    renameSync(away, logs);
    await expect(rows('Destinations')).toContainText(['It answered with status 503']);
    await expect(rows('Findings sent to nobody')).toContainText(['stray · No owner']);
    await expect(rows('Alerts')).toContainText(['Pending']);
    await expect(warning('Runs may go unseen')).toHaveCount(0);
    await expectAccessible(page);

    await page.goto(`${service.url}/jobs`);
    await loaded(page);
    await expect(warning('The destination chat is failing')).toBeVisible();
    await page.getByLabel('Owner').selectOption({ label: 'R&D <b>' });
    await expect(rows('Jobs')).toHaveText([/billing.*R&D <b>/]);
    await page.getByLabel('Owner').selectOption({ label: 'No owner' });
    await expect(rows('Jobs')).toHaveText([/stray/]);
    await expectAccessible(page);

    await page.getByRole('link', { name: 'See why' }).click();
    const send = page.getByRole('button', { name: 'Send a test message to chat' });
    await send.click();
    await expect(page.getByText('chat: it answered with status 503.')).toBeVisible();
    status = 200;
    await send.click();
    await expect(page.getByText('chat accepted the test message.')).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
    expect(accepted.filter((body) => body.includes('Test message'))).toHaveLength(1);
  } finally {
    await service.stop();
    receiver.close();
  }
});
