import type { Finding, Report, Run, Schemas, TableSummary } from '../api/client';

/** A view that shows what a finding rests on. */
interface Place {
  name: string;
  subject: Run | TableSummary;
  /** The query or fragment, on the subject's page. */
  at: string;
}

type Citation = Schemas['Citation'];
type Reference = Schemas['Reference'];

export const isRun = (subject: Place['subject']): subject is Run => 'stages' in subject;

/** The address of a place, below that of its analysis. */
export const addressOf = ({ subject, at }: Place, { runs, tables }: Report) =>
  (isRun(subject) ? `runs/${runs.indexOf(subject)}` : `tables/${tables.indexOf(subject)}`) + at;

export const stageKey = ({ id, attempt }: { id: number; attempt: number }) => `${id}.${attempt}`;

/** What follows `?query=` in the address of one operator of a plan. */
export const operatorKey = (query: number, index: number) => `${query}&operator=${index}`;

/** A savepoint shares its time with a commit, and so does a commit of the metadata table. */
export const instantKey = ({ time, lane }: { time: string; lane: string }) => `${time}-${lane}`;

function placeInRun({ stage, query, operator, executor }: Reference, subject: Run): Place | undefined {
  if (stage && subject.stages.some(({ id, attempt }) => id === stage.id && attempt === stage.attempt))
    return { name: `stage ${stage.id}`, subject, at: `?stage=${stageKey(stage)}` };
  const plan = subject.queries.find(({ id }) => id === query)?.plan;
  if (query != null && operator != null && plan?.[operator])
    return { name: `${plan[operator].name} in query ${query}`, subject, at: `?query=${operatorKey(query, operator)}` };
  if (plan) return { name: `the plan of query ${query}`, subject, at: `?query=${query}` };
  return executor == null ? undefined : { name: 'the executors', subject, at: '#executors' };
}

function placeInTable({ instant, commit }: Reference, subject: TableSummary): Place | undefined {
  const found = subject.timeline?.instants.find(({ time, action, lane }) =>
    instant
      ? time === instant.time && action === instant.action && (lane === 'metadata-table' || !instant.inMetadataTable)
      : time === commit,
  );
  if (found) return { name: `${found.time} on the timeline`, subject, at: `?instant=${instantKey(found)}` };
  const listed = subject.layout.commits.some(({ id }) => id === commit);
  return listed ? { name: 'the latest commits', subject, at: '#timeline' } : undefined;
}

/** Where the stage, query, executor, instant or commit of a citation is shown, if the report holds it. */
export function placeOf({ source, reference }: Citation, { runs, tables }: Report): Place | undefined {
  if (!reference) return undefined;
  const run = runs.findLast((each) => each.source === source);
  const table = tables.find((each) => each.source === source);
  return (run && placeInRun(reference, run)) ?? (table && placeInTable(reference, table));
}

const cited = (finding: Finding, report: Report) =>
  finding.evidence.flatMap((citation) => placeOf(citation, report) ?? []);

/** The few places to look at for a finding: those that it cites, or else the part of the page about its subject. */
export function placesOf(finding: Finding, report: Report): Place[] {
  const distinct = [...new Map(cited(finding, report).map((place) => [place.name, place])).values()];
  if (distinct.length > 0) return distinct.slice(0, 3);

  const cites = ({ source }: { source: string }) => finding.evidence.some((found) => found.source.startsWith(source));
  const subject = report.tables.find(cites) ?? report.runs.findLast(cites);
  if (!subject) return [];
  if (finding.id.startsWith('config/')) return [{ name: 'the settings', subject, at: '#settings' }];
  if (isRun(subject)) return [{ name: 'the run', subject, at: '' }];
  if (/^layout\/.*partition/.test(finding.id)) return [{ name: 'the partitions', subject, at: '#partitions' }];
  if (finding.id.startsWith('design/')) return [{ name: 'the workload', subject, at: '#design' }];
  if (finding.id === 'layout/small-files') return [{ name: 'the file sizes', subject, at: '#files' }];
  return [{ name: 'the table', subject, at: '' }];
}

/** The findings that cite one stage, query or instant, such as `findingsAt('stage', '11.0')`. */
export type FindingsAt = (parameter: 'stage' | 'query' | 'instant', value: string | number) => Finding[];

export function findingsIn(subject: Place['subject'], report: Report): FindingsAt {
  const found = new Map<string, Set<Finding>>();
  for (const finding of report.findings) {
    for (const place of cited(finding, report)) {
      // A finding on an operator is one on its query too.
      for (const at of place.subject === subject ? [place.at, place.at.replace(/&.*/, '')] : [])
        found.set(at, (found.get(at) ?? new Set<Finding>()).add(finding));
    }
  }
  return (parameter, value) => [...(found.get(`?${parameter}=${value}`) ?? [])];
}
