import { Link } from 'react-router';
import type { Analysis } from '../api/client';
import type { Column } from '../design/DataTable';
import { withoutHints } from '../design/hints';
import { Ago, Muted } from '../design/layout';
import { Status } from '../design/Status';
import { clip, humanise } from '../design/format';
import { verdictOf, Verdict } from '../report/Verdict';

function AnalysisStatus({ analysis }: { analysis: Analysis }) {
  if (analysis.verdict) return <Verdict {...verdictOf(analysis)} />;
  return analysis.status === 'failed' ? (
    <Status level="skipped">Not analysed</Status>
  ) : (
    <Status level="waiting">{humanise(analysis.status)}</Status>
  );
}

export const ANALYSIS_COLUMNS: Column<Analysis>[] = [
  { header: 'Verdict', width: '10rem', cell: (analysis) => <AnalysisStatus analysis={analysis} /> },
  {
    header: 'Analysis',
    kind: 'text',
    cell: ({ id, name, summary, error }) => (
      <>
        <Link to={`/analyses/${id}`}>{clip(name, 100)}</Link>
        <div>{clip(summary ?? withoutHints(error ?? ''), 240)}</div>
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
