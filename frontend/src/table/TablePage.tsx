import { useParams } from 'react-router';
import { useDiagnosis } from '../analyses/AnalysisFrame';
import { Page } from '../design/layout';
import { Headline } from '../report/Headline';
import { NotFound } from '../Shell';
import { tableKind, TableView } from './TableView';

/** A table as one analysis found it. */
export function TablePage() {
  const { analysis, report } = useDiagnosis();
  const { index } = useParams();
  const table = report.tables[Number(index)];
  if (!table) return <NotFound />;
  return (
    <Page title={table.name} note={tableKind(table)}>
      <Headline report={report} to=".." />
      <TableView key={index} table={table} onStorage={analysis.source === 'scan' || analysis.source === 'storage'} />
    </Page>
  );
}
