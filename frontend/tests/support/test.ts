import { test as base, expect, type APIRequestContext, type Page } from '@playwright/test';
import axe from 'axe-core';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Analysis } from '../../src/api/client';
import { PROJECT } from './service';

export { expect };

export const ROOT = process.env.SERVICE_ROOT ?? '';

/** Every test also fails on a script error, a dialog, a breach of the content policy or a request to another host. */
export const test = base.extend({
  baseURL: process.env.SERVICE_URL,
  page: async ({ page }, run) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on('dialog', (dialog) => {
      faults.push(`a dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    page.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && hostname !== '127.0.0.1') faults.push(`a request for ${request.url()}`);
    });
    await run(page);
    expect(faults).toEqual([]);
  },
});

type Example = 'failed-write' | 'slow-upsert' | 'stuck-table';

/** An archive in the project's fixtures. */
type Fixture = `${'design' | 'failures' | 'history' | 'hudi'}/${string}`;

function archiveOf(name: Example | Fixture) {
  const folder = name.includes('/')
    ? 'fixtures'
    : 'analyzer-core/src/main/resources/dev/lakedoctor/core/internal/example';
  return join(PROJECT, folder, `${name}.tar.gz`);
}

export const fixture = (name: Fixture) => readFileSync(archiveOf(name));

/** A fresh copy of a built-in example's or a fixture's files, where the service may read them. */
export function unpack(name: Example | Fixture, root = ROOT): string {
  mkdirSync(root, { recursive: true });
  const folder = mkdtempSync(join(root, `${basename(name)}-`));
  execFileSync('tar', ['-xzf', archiveOf(name), '-C', folder]);
  return folder;
}

export function eventLog(example: Example): string {
  const folder = join(unpack(example), 'eventlog');
  return readFileSync(join(folder, readdirSync(folder)[0] ?? ''), 'utf8');
}

export async function post<T>(request: APIRequestContext, route: string, data?: object): Promise<T> {
  const response = await request.post(`/api/v1/${route}`, { data, timeout: 0 });
  expect(response.ok(), await response.text()).toBe(true);
  return (await response.json()) as T;
}

export async function analyse(
  request: APIRequestContext,
  files: Record<string, string | Buffer<ArrayBuffer>>,
): Promise<Analysis> {
  const multipart = new FormData();
  for (const [name, text] of Object.entries(files)) multipart.append('file', new File([text], name));
  const response = await request.post('/api/v1/analyses?wait=true', { multipart, timeout: 0 });
  expect(response.ok(), await response.text()).toBe(true);
  return (await response.json()) as Analysis;
}

/** The address of an example's analysis, as `lakedoctor demo` printed it. */
export function demo(title: 'A failed write' | 'A slow upsert' | 'A stuck table'): string {
  const path = new RegExp(`${title}: .*\\s+http://[^/]+(/analyses/\\S+)`).exec(process.env.SERVICE_OUTPUT ?? '')?.[1];
  if (!path) throw new Error(`demo did not print the address of "${title}"`);
  return path;
}

export async function loaded(page: Page) {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.getByText(/^Loading .*…$/)).toHaveCount(0);
}

/**
 * No serious or critical axe violation in either theme, and no sideways scrolling on a phone.
 * The themes differ only in colours, so the other rules run once.
 */
export async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction(
      (scheme) => (document.documentElement.dataset.mantineColorScheme ?? scheme) === scheme,
      colorScheme,
    );
    const violations = await page.evaluate(async (colorsOnly) => {
      await Promise.allSettled(
        document
          .getAnimations()
          .filter((animation) => animation instanceof CSSTransition)
          .map(({ finished }) => finished),
      );
      const found = await (window as unknown as { axe: typeof axe }).axe.run({
        resultTypes: ['violations'],
        ...(colorsOnly && { runOnly: ['color-contrast', 'link-in-text-block'] }),
      });
      return found.violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ''} ${nodes[0]?.failureSummary ?? ''}`);
    }, colorScheme === 'dark');
    expect.soft(violations, `${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
  const size = page.viewportSize();
  await page.setViewportSize({ width: 375, height: 800 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBe(375);
  if (size) await page.setViewportSize(size);
}
