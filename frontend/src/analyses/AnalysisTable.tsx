import { Link } from 'react-router';
import type { Analysis } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { Ago, Muted } from '../design/layout';
import { Status } from '../design/Status';
import { clip, spoken } from '../design/words';

export function AnalysisStatus({ analysis }: { analysis: Analysis }) {
  if (analysis.verdict) return <Status level={analysis.verdict} />;
  return analysis.status === 'failed' ? (
    <Status level="skipped">Not analysed</Status>
  ) : (
    <Status level="waiting">{spoken(analysis.status)}</Status>
  );
}

const COLUMNS: Column<Analysis>[] = [
  { header: 'Verdict', width: '8rem', cell: (analysis) => <AnalysisStatus analysis={analysis} /> },
  {
    header: 'Analysis',
    kind: 'text',
    cell: ({ id, name, summary, error }) => (
      <>
        <Link to={`/analyses/${id}`}>{name}</Link>
        <Muted>{clip(summary ?? error ?? '', 240)}</Muted>
      </>
    ),
  },
  {
    header: 'When',
    kind: 'number',
    cell: ({ createdAt }) => (
      <Muted>
        <Ago time={createdAt} />
      </Muted>
    ),
  },
];

export function AnalysisTable({ analyses }: { analyses: Analysis[] }) {
  return <DataTable label="Analyses" columns={COLUMNS} rows={analyses} pageSize={Infinity} cards />;
}
