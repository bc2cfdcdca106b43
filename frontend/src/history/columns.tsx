import { Link } from 'react-router';
import type { Schemas } from '../api/client';
import type { Column } from '../design/DataTable';
import { bytes, count, dotted, humanise, number } from '../design/format';
import { Muted } from '../design/layout';
import { Tag } from '../design/Status';

type Entry = Schemas['HistoryReportEntry'];
type Commit = Entry['commit'];
type Precision = Commit['rows']['precision'];

const ESTIMATES: Precision[] = ['log-files', 'position-deletes', 'equality-deletes'];

function rows(value: number | null | undefined, precision: Precision, plus = '') {
  if (value == null) return '?';
  return `${ESTIMATES.includes(precision) && value !== 0 ? '~' : ''}${value > 0 ? plus : ''}${number(value)}`;
}

function files({ added, files: { rewritten, removed } }: Commit) {
  const fresh = added.files - (rewritten ?? 0);
  return dotted(
    fresh > 0 && `${count(fresh, 'file')} added`,
    rewritten ? `${count(rewritten, 'file')} rewritten` : null,
    removed ? `${count(removed, 'file')} removed` : null,
    added.bytes > 0 && `${bytes(added.bytes)} written`,
  );
}

function effects({ lineage, partitions, changes }: Commit) {
  const { removed, removedNames } = partitions;
  return [
    lineage.restored && `Went back to ${lineage.restored}`,
    lineage.bypassed && `Passed over the changes of ${lineage.bypassed}`,
    lineage.undid.length > 0 && `Undid ${lineage.undid.join(', ')}`,
    removed &&
      removedNames.length > 0 &&
      `Removed ${count(removed, 'partition')}: ${removedNames.join(', ')}${removed > removedNames.length ? ' and others' : ''}`,
    ...changes.map(({ kind, name, before, after }) =>
      kind === 'column-added' || kind === 'column-dropped'
        ? `${humanise(kind)}: ${name} (${before ?? after ?? ''})`
        : `${humanise(kind)}${name && ` ${name}`}: from ${before ?? 'none'} to ${after ?? 'none'}`,
    ),
  ].filter((line) => typeof line === 'string');
}

function What({ commit }: { commit: Commit }) {
  const { standing, branch } = commit.lineage;
  return (
    <>
      {commit.operation} {standing === 'rolled-back' && <Tag>Rolled back</Tag>}
      {standing === 'branch' && <Tag>Branch {branch}</Tag>}
      {standing === 'detached' && <Tag>On no branch</Tag>}
      {effects(commit).map((line) => (
        <div key={line}>{line}</div>
      ))}
      <Muted>{files(commit)}</Muted>
    </>
  );
}

function MadeBy({ commit: { provenance }, run }: Entry) {
  return (
    <>
      {run?.analysisId ? (
        <Link to={`/analyses/${run.analysisId}`}>{run.name || (run.applicationId ?? 'A run')}</Link>
      ) : (
        dotted(provenance.applicationName, provenance.applicationId)
      )}
      <Muted>
        {dotted(
          run?.inferred && 'Inferred from the table and the time',
          provenance.batch && `batch ${provenance.batch}`,
        )}
      </Muted>
    </>
  );
}

/** A figure with its name beside it on a phone, where a row is a card without headers. */
function figure(header: string, of: (counts: Commit['rows']) => string): Column<Entry> {
  return {
    header,
    kind: 'number',
    cell: ({ commit }) => (
      <>
        <span className="card-label">{header} </span>
        {of(commit.rows)}
      </>
    ),
  };
}

export const COLUMNS: Column<Entry>[] = [
  {
    header: 'Commit',
    cell: ({ commit: { id, time } }) => (
      <>
        {new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC
        <Muted>{id}</Muted>
      </>
    ),
  },
  { header: 'Operation', kind: 'text', cell: ({ commit }) => <What commit={commit} /> },
  figure('Added', ({ added, precision }) => rows(added, precision)),
  figure('Changed', ({ changed, precision }) => rows(changed, precision)),
  figure('Removed', ({ removed, precision }) => rows(removed, precision)),
  figure('Net', ({ net, precision }) => rows(net, precision, '+')),
  figure('Rows after', ({ after, afterPrecision }) => rows(after, afterPrecision)),
  { header: 'Made by', kind: 'text', cell: (entry) => <MadeBy {...entry} /> },
];
