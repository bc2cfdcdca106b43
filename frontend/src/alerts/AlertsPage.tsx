import { Text } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import { api, LIST, PAGE_SIZE, type Schemas } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { Filter } from '../design/filters';
import { capitalised, dotted, humanise } from '../design/format';
import { Ago, Muted, Page, Panel } from '../design/layout';
import { PagedTable } from '../design/PagedTable';
import { Loaded } from '../design/states';
import { Status } from '../design/Status';
import { useParameters } from '../design/useParameters';
import { Destinations } from './Destinations';
import { useFolders } from './queries';

const REFRESH_MS = 5000;
const REFRESH = { ...LIST, refetchInterval: REFRESH_MS };

export function AlertsPage() {
  return (
    <Page title="Alerts" note="See whether the service can find new runs, and whether its messages arrive.">
      <Destinations refreshMs={REFRESH_MS} />
      <Folders />
      <Unrouted />
      <RecentAlerts />
    </Page>
  );
}

function None({ children }: { children: string }) {
  return (
    <Text size="sm" c="dimmed">
      {children}
    </Text>
  );
}

const FOLDER_COLUMNS: Column<Schemas['EventLogFolder']>[] = [
  {
    header: 'Status',
    width: '9rem',
    cell: ({ listed, error }) => {
      if (listed) return <Status level={error ? 'warning' : 'healthy'}>{error ? 'Partly read' : 'Listed'}</Status>;
      return <Status level={error ? 'failed' : 'waiting'}>{error ? 'Failing' : 'Not listed yet'}</Status>;
    },
  },
  {
    header: 'Folder',
    kind: 'text',
    cell: ({ path, holds, error }) => (
      <>
        {path}
        <Muted>{dotted(humanise(holds), error)}</Muted>
      </>
    ),
  },
  {
    header: 'Last tried',
    kind: 'number',
    cell: ({ listedAt }) => <Muted>{listedAt && <Ago time={listedAt} />}</Muted>,
  },
];

function Folders() {
  return (
    <Panel title="Watched folders">
      <Loaded query={useFolders(REFRESH_MS)} what="the watched folders">
        {({ items }) =>
          items.length > 0 ? (
            <DataTable label="Watched folders" columns={FOLDER_COLUMNS} rows={items} cards />
          ) : (
            <None>No folder of event logs is watched, so no job sends alerts.</None>
          )
        }
      </Loaded>
    </Panel>
  );
}

const UNROUTED_COLUMNS: Column<Schemas['UnroutedChain']>[] = [
  { header: 'Severity', width: '9rem', cell: ({ severity }) => <Status level={severity} /> },
  {
    header: 'Finding',
    kind: 'text',
    cell: ({ title, subject, tableId, jobId, owner }) => (
      <>
        <Link to={tableId ? `/tables/${tableId}` : `/jobs/${jobId ?? ''}`}>{title}</Link>
        <Muted>{dotted(subject, owner ?? 'No owner')}</Muted>
      </>
    ),
  },
];

function Unrouted() {
  const [page, setPage] = useState(0);
  const chains = api.useQuery('get', '/api/v1/unrouted-chains', { params: { query: { page, size: 5 } } }, REFRESH);
  return (
    <Panel title="Sent to nobody" note="These findings are open, and no destination took their alerts.">
      <PagedTable label="Findings sent to nobody" query={chains} columns={UNROUTED_COLUMNS} onPage={setPage}>
        <None>There are none.</None>
      </PagedTable>
    </Panel>
  );
}

const LEVELS = { pending: 'waiting', delivered: 'healthy', abandoned: 'failed' } as const;

const ALERT_COLUMNS: Column<Schemas['Alert']>[] = [
  { header: 'Delivery', width: '9rem', cell: ({ state }) => <Status level={LEVELS[state]}>{humanise(state)}</Status> },
  {
    header: 'Alert',
    kind: 'text',
    cell: ({ destination, error, message: { event, severity, subject, title } }) => (
      <>
        <Link to={`/${subject.kind}s/${subject.id}`}>{title}</Link>
        <Muted>
          {dotted(humanise(event), humanise(severity), subject.name, `To ${destination}`, error && capitalised(error))}
        </Muted>
      </>
    ),
  },
  {
    header: 'Raised',
    kind: 'number',
    cell: ({ createdAt }) => (
      <Muted>
        <Ago time={createdAt} />
      </Muted>
    ),
  },
];

function RecentAlerts() {
  const parameters = useParameters();
  const state = parameters.choice('state', ['pending', 'delivered', 'abandoned'] as const);
  const query = { state, page: parameters.page, size: PAGE_SIZE };
  const alerts = api.useQuery('get', '/api/v1/alerts', { params: { query } }, REFRESH);
  const choices = { '': 'All alerts', pending: 'Pending', delivered: 'Delivered', abandoned: 'Abandoned' };
  return (
    <Panel title="Recent alerts" actions={<Filter label="Delivery" parameter="state" choices={choices} />}>
      <PagedTable label="Alerts" query={alerts} columns={ALERT_COLUMNS}>
        <None>There are none.</None>
      </PagedTable>
    </Panel>
  );
}
