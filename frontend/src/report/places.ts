import type { Finding, Report } from '../api/client';

/** A view that shows what a finding rests on. Its address is relative to the analysis. */
export interface Place {
  name: string;
  to: string;
}

type Citation = Finding['evidence'][number];

/** Where a citation's stage, query, executor or instant is drawn, if the report holds it. */
export function placeOf({ source, locator }: Citation, report: Report): Place | undefined {
  const cited = report.runs.findLastIndex((run) => run.source === source);
  const index = cited >= 0 || report.runs.length > 1 ? cited : 0;
  const run = report.runs[index];

  const [, stageId, attempt] = /\bstage (\d+)(?:\.(\d+))?/i.exec(locator) ?? [];
  const attempts = run?.stages.filter(({ id }) => String(id) === stageId) ?? [];
  const stage = attempts.find((candidate) => String(candidate.attempt) === attempt) ?? attempts[0];
  if (stage) return { name: `stage ${stage.id}`, to: `runs/${index}?stage=${stage.id}.${stage.attempt}` };

  const queryId = /\b(?:query|SQL execution) (\d+)/i.exec(locator)?.[1];
  const query = run?.queries.find(({ id }) => String(id) === queryId);
  if (query) return { name: `the plan of query ${query.id}`, to: `runs/${index}?query=${query.id}` };

  if (run && /^executor \S/i.test(locator)) return { name: 'the executors', to: `runs/${index}#executors` };

  for (const [at, table] of report.tables.entries()) {
    const named = table.timeline?.instants.filter(({ time }) => locator.includes(time)) ?? [];
    const instant = named.find(({ blocking }) => blocking) ?? named[0];
    if (instant && (report.tables.length === 1 || source.startsWith(table.source))) {
      return { name: `${instant.time} on the timeline`, to: `tables/${at}?instant=${instantKey(instant)}` };
    }
  }
  return undefined;
}

/** A savepoint shares its time with a commit, and so does a commit of the metadata table. */
export const instantKey = ({ time, lane }: { time: string; lane: string }) => `${time}-${lane}`;

/** The few places to look at for a finding: those that it cites, or else the part of the page about its subject. */
export function placesOf(finding: Finding, report: Report): Place[] {
  const cited = finding.evidence.flatMap((citation) => placeOf(citation, report) ?? []);
  const distinct = [...new Map(cited.map((place) => [place.name, place])).values()];
  if (distinct.length > 0) return distinct.slice(0, 3);

  const cites = ({ source }: { source: string }) => finding.evidence.some((found) => found.source.startsWith(source));
  const table = report.tables.findIndex(cites);
  if (table >= 0) {
    if (/^layout\/.*partition/.test(finding.id)) return [{ name: 'the partitions', to: `tables/${table}#partitions` }];
    if (finding.id === 'layout/small-files') return [{ name: 'the file sizes', to: `tables/${table}#files` }];
    return [{ name: report.tables[table]?.timeline ? 'the timeline' : 'the table', to: `tables/${table}` }];
  }
  const run = report.runs.findLastIndex(cites);
  if (run < 0) return [];
  return finding.id.startsWith('config/')
    ? [{ name: 'the settings', to: `runs/${run}#settings` }]
    : [{ name: "the run's timeline", to: `runs/${run}` }];
}
