// How long the largest pages take to become usable. Run it with `npm run benchmark`.
import type { Browser, Page } from '@playwright/test';
import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { analyse, eventLog, expect, post, ROOT, test, unpack } from './support/test';

const STAGES = 5000;
const TABLES = 1000;
const LOADS = 5;

/** Usable: the rows are shown, any chart is drawn, and the browser is free for input again. */
async function load(page: Page, path: string, usable: string): Promise<number> {
  await page.goto('about:blank');
  await page.goto(path, { waitUntil: 'commit' });
  await page.waitForFunction((wanted) => document.querySelector(wanted), usable, { polling: 'raf' });
  return page.evaluate(
    () => new Promise<number>((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
}

/** Each round is a new browser profile's first visit, and then a second one, with the dashboard's files cached. */
async function measure(browser: Browser, path: string, usable: string) {
  const visits = { first: [] as number[], second: [] as number[] };
  for (let round = 0; round < LOADS; round++) {
    const page = await browser.newPage();
    visits.first.push(await load(page, path, usable));
    visits.second.push(await load(page, path, usable));
    await page.close();
  }
  for (const [visit, times] of Object.entries(visits)) {
    const sorted = times.map(Math.round).toSorted((a, b) => a - b);
    console.log(`${test.info().title}, ${visit} visit: median ${sorted[LOADS >> 1]} ms, slowest ${sorted.at(-1)} ms`);
  }
}

/** The slow upsert's log, with its jobs repeated under new ids and later times until it has enough stages. */
function longLog(): string {
  const lines = eventLog('slow-upsert').trim().split('\n');
  const isWork = (line: string) => /^\{"Event":"SparkListener(Job|Stage|TaskEnd)/.test(line);
  const seen = new Set<string>();
  const work = lines.filter(isWork).filter((line) => {
    const stage = /^\{"Event":"SparkListenerTaskEnd","Stage ID":\d+/.exec(line)?.[0];
    return !stage || (!seen.has(stage) && seen.add(stage));
  });
  const times = (work.join().match(/\b1798\d{9}\b/g) ?? []).map(Number);
  const period = Math.max(...times) - Math.min(...times) + 1000;
  const copies = Math.ceil(STAGES / work.filter((line) => line.includes('SparkListenerStageCompleted')).length);
  const shifted = (text: string, copy: number) =>
    text
      .replace(/(?<="(?:Stage ID|Job ID)":)\d+|(?<="Stage IDs":\[)[\d,]+/g, (ids) =>
        ids.replace(/\d+/g, (id) => String(Number(id) + copy * 1000)),
      )
      .replace(/\b1798\d{9}\b/g, (time) => String(Number(time) + copy * period));
  const once = work
    .join('\n')
    .replace(/"spark\.sql\.execution(\.root)?\.id":"\d+",?/g, '')
    .replaceAll(',}', '}');
  const start = lines.slice(0, lines.findIndex(isWork)).filter((line) => !line.includes('SparkListenerSQL'));
  const body = Array.from({ length: copies }, (_, copy) => shifted(once, copy));
  return [...start, ...body, shifted(lines.at(-1) ?? '', copies - 1), ''].join('\n');
}

test('a run with 5,000 stages', async ({ browser, request }) => {
  const { id, report } = await analyse(request, { events: longLog() });
  expect(report?.runs[0]?.stages.length).toBeGreaterThanOrEqual(STAGES);
  await measure(browser, `/analyses/${id}/runs/0`, 'main:has(#stages td) #timeline canvas');
});

test('a fleet of 1,000 tables', async ({ browser, request }) => {
  const timeline = join(unpack('stuck-table'), 'trips/.hoodie');
  const names = readdirSync(timeline).filter((name) => /^\d/.test(name));
  const kept = [
    'hoodie.properties',
    ...names.sort().slice(0, 3),
    ...names.filter((name) => name.includes('compaction')).slice(0, 1),
  ];
  const warehouse = join(ROOT, 'warehouse');
  for (let table = 0; table < TABLES; table++) {
    const folder = join(warehouse, `table_${table}`, '.hoodie');
    mkdirSync(folder, { recursive: true });
    for (const name of kept) cpSync(join(timeline, name), join(folder, name), { preserveTimestamps: true });
    const { id } = await post<{ id: string }>(request, 'tables', { path: join(folder, '..'), schedule: 'manual' });
    await post(request, `tables/${id}/scans`);
  }
  const total = async (filter: string) =>
    ((await (await request.get(`/api/v1/tables?size=1${filter}`)).json()) as { total: number }).total;
  expect(await total('')).toBe(TABLES);
  await expect.poll(() => total('&health=unknown'), { timeout: 800_000, intervals: [2000] }).toBe(0);
  await measure(browser, '/tables', 'main:has(table[aria-label=Findings]) table[aria-label=Tables] td');
});
