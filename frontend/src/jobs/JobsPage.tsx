import { Group } from '@mantine/core';
import { Link } from 'react-router';
import { api, LIST, PAGE_SIZE, type Schemas } from '../api/client';
import type { Column } from '../design/DataTable';
import { PagedTable } from '../design/PagedTable';
import { Ago, Muted, Page } from '../design/layout';
import { Search } from '../design/filters';
import { Empty, LinkButton } from '../design/states';
import { Tag } from '../design/Status';
import { useParameters } from '../design/useParameters';
import { count } from '../design/format';
import { OWNER_COLUMN, OwnerFilter, useOwnerColumn, useOwnerQuery } from '../owners/owners';
import { Verdict } from '../report/Verdict';

const COLUMNS: Column<Schemas['Job']>[] = [
  { header: 'Last verdict', width: '10rem', cell: (job) => <Verdict {...job} /> },
  {
    header: 'Job',
    kind: 'text',
    cell: ({ id, name, slower }) => (
      <>
        <Link to={`/jobs/${id}`}>{name}</Link> {slower && <Tag tone="warning">Slower than usual</Tag>}
      </>
    ),
  },
  OWNER_COLUMN,
  { header: 'Runs', kind: 'number', cell: ({ runs }) => count(runs, 'run') },
  {
    header: 'Last run',
    kind: 'number',
    cell: ({ lastRunAt }) => (
      <Muted>
        <Ago time={lastRunAt} />
      </Muted>
    ),
  },
];

export function JobsPage() {
  const parameters = useParameters();
  const query = { q: parameters.get('q'), ...useOwnerQuery(), page: parameters.page, size: PAGE_SIZE };
  const columns = useOwnerColumn(COLUMNS);
  const jobs = api.useQuery('get', '/api/v1/jobs', { params: { query } }, LIST);
  return (
    <Page
      title="Jobs"
      note="Follow the runs of each Spark application over time."
      actions={<LinkButton to="/compare">Compare two runs</LinkButton>}
    >
      <Group>
        <Search label="Search jobs" />
        <OwnerFilter />
      </Group>
      <div className="panel">
        <PagedTable label="Jobs" query={jobs} columns={columns}>
          <Empty
            title={parameters.isEmpty ? 'No jobs yet' : 'No job matches'}
            action={<LinkButton to="/">Upload an event log</LinkButton>}
          >
            A job appears here once one of its event logs has been analysed.
          </Empty>
        </PagedTable>
      </div>
    </Page>
  );
}
