import { Link } from 'react-router';
import { api, type Schemas } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { humanise } from '../design/format';
import { Muted, Panel } from '../design/layout';
import { historyLink } from './links';

/** The way from an analysed run to the commits that it made. */
export function RunCommits({ analysis }: { analysis: string }) {
  const tables = api.useQuery('get', '/api/v1/history/tables', { params: { query: { analysis, size: 100 } } }).data;
  const columns: Column<Schemas['WrittenTablesLocatedTable']>[] = [
    { header: 'Table', kind: 'text', cell: ({ name, path }) => name ?? path },
    { header: 'Format', cell: ({ format }) => humanise(format) },
    {
      header: 'History',
      kind: 'text',
      cell: ({ path }) =>
        path ? (
          <Link to={historyLink(path, analysis)}>Commits of this run</Link>
        ) : (
          <Muted>The event log gives no path. Watch the table to see this run&apos;s commits.</Muted>
        ),
    },
  ];
  return (
    tables &&
    tables.total > 0 && (
      <Panel id="commits" title="Commits">
        <DataTable label="Tables with a history" columns={columns} rows={tables.items} pageSize={5} cards />
      </Panel>
    )
  );
}
