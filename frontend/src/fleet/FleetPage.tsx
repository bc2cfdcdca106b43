import { Button, Group, Text, UnstyledButton } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import { useMayWrite } from '../access/session';
import { api, LIST, PAGE_SIZE, useService } from '../api/client';
import type { Column } from '../design/DataTable';
import { PagedTable } from '../design/PagedTable';
import { daysFromNow } from '../design/forms';
import { Ago, Muted, Page, Panel } from '../design/layout';
import { Filter, Search } from '../design/filters';
import { Empty, LinkButton } from '../design/states';
import { Status, Tag } from '../design/Status';
import { useParameters } from '../design/useParameters';
import { clip, count, dotted, number, humanise, filterChoices } from '../design/format';
import { OWNER_COLUMN, OwnerFilter, useOwnerColumn, useOwnerQuery } from '../owners/owners';
import { useTableCatalogs } from '../tablecatalogs/catalogs';
import { WatchDatabase, WatchedDatabases } from '../tablecatalogs/WatchedDatabases';
import { AddTable, Discover } from './AddTables';
import { Health, HEALTHS, type WatchedTable } from './Health';
import { TrackedFindings } from './TrackedFindings';

const COLUMNS: Column<WatchedTable>[] = [
  { header: 'Health', width: '8rem', cell: (table) => <Health table={table} /> },
  {
    header: 'Table',
    kind: 'text',
    width: '28%',
    cell: ({ id, name, path, paused, retiredAt }) => (
      <>
        <Link to={`/tables/${id}`}>{name}</Link> {paused && !retiredAt && <Tag>Paused</Tag>}
        <Muted>{path}</Muted>
      </>
    ),
  },
  {
    header: 'Last scan',
    kind: 'text',
    cell: ({ summary, critical, warnings, newFindings }) => (
      <>
        {clip(summary, 200)}
        <Muted>
          {dotted(critical > 0 && `${number(critical)} critical`, warnings > 0 && count(warnings, 'warning'))}{' '}
          {newFindings > 0 && <Tag tone="accent">{number(newFindings)} new</Tag>}
        </Muted>
      </>
    ),
  },
  OWNER_COLUMN,
  { header: 'Format', cell: ({ format }) => format && <Muted>{humanise(format)}</Muted> },
  {
    header: 'Scanned',
    kind: 'number',
    cell: ({ lastScanAt }) => <Muted>{lastScanAt ? <Ago time={lastScanAt} /> : 'Not yet'}</Muted>,
  },
];

const REFRESH = { ...LIST, refetchInterval: 5000 };

export function FleetPage() {
  const parameters = useParameters();
  const [dialog, setDialog] = useState<'add' | 'discover' | 'database' | null>(null);
  const hasCatalog = useTableCatalogs().length > 0;
  const health = parameters.choice('health', HEALTHS);
  const paused = parameters.choice('paused', ['true', 'false']);
  const formats = useService().data?.tableFormats;
  const format = formats ? parameters.choice('format', formats) : parameters.get('format');
  const query = { q: parameters.get('q'), health, format, paused: paused && paused === 'true', ...useOwnerQuery() };
  const columns = useOwnerColumn(COLUMNS);
  const tables = api.useQuery(
    'get',
    '/api/v1/tables',
    { params: { query: { ...query, page: parameters.page, size: PAGE_SIZE } } },
    REFRESH,
  );
  const buttons = useMayWrite() && (
    <>
      <Button size="xs" variant="default" onClick={() => setDialog('discover')}>
        Discover tables
      </Button>
      {hasCatalog && (
        <Button size="xs" variant="default" onClick={() => setDialog('database')}>
          Watch a database
        </Button>
      )}
      <Button size="xs" onClick={() => setDialog('add')}>
        Add a table
      </Button>
    </>
  );
  const none = tables.data?.total === 0 && !tables.isPlaceholderData && parameters.isEmpty;
  return (
    <Page
      title="Watched tables"
      note="These tables are scanned on a schedule. The least healthy come first."
      actions={
        <>
          <LinkButton to="/tokens">Tokens</LinkButton>
          {!none && buttons}
        </>
      }
    >
      {none ? (
        <div className="panel">
          <Empty title="No table is watched yet" action={buttons}>
            Add a table by its path, or search a folder for tables. lakedoctor never writes to them.
          </Empty>
        </div>
      ) : (
        <>
          <div className="tiles">
            {HEALTHS.map((each) => (
              <Tile
                key={each}
                health={each}
                pressed={each === health}
                onPress={() => parameters.set({ health: each === health ? null : each, page: null })}
              />
            ))}
          </div>
          <Group gap="xs">
            <Search label="Search by name or path" />
            <OwnerFilter />
            <Filter label="Format" parameter="format" choices={{ '': 'Any format', ...filterChoices(formats ?? []) }} />
            <Filter
              label="Schedule"
              parameter="paused"
              choices={{ '': 'Paused or not', false: 'Not paused', true: 'Paused' }}
            />
          </Group>
          {Object.values(query).every((filter) => filter === undefined) && <RecentFindings />}
          <Panel title="Tables">
            <PagedTable label="Tables" query={tables} columns={columns}>
              <Empty title="No table matches" action={<LinkButton to="/tables">Show all</LinkButton>}>
                Try fewer words, or remove a filter.
              </Empty>
            </PagedTable>
          </Panel>
        </>
      )}
      <WatchedDatabases />
      <WatchDatabase opened={dialog === 'database'} onClose={() => setDialog(null)} />
      <AddTable opened={dialog === 'add'} onClose={() => setDialog(null)} />
      <Discover opened={dialog === 'discover'} onClose={() => setDialog(null)} />
    </Page>
  );
}

function Tile({ health, pressed, onPress }: { health: WatchedTable['health']; pressed: boolean; onPress: () => void }) {
  const total = api.useQuery('get', '/api/v1/tables/counts', {}, REFRESH).data?.[health];
  return (
    <UnstyledButton className="panel" py="xs" aria-pressed={pressed} onClick={onPress}>
      {health === 'unknown' ? <Status level="waiting">No scan result</Status> : <Status level={health} />}
      <Text span display="block" fz={24} fw={620} lh={1.2} c={total ? undefined : 'dimmed'}>
        {total === undefined ? '–' : number(total)}
      </Text>
    </UnstyledButton>
  );
}

function RecentFindings() {
  const [since] = useState(() => daysFromNow(-1));
  return (
    <Panel title="New since yesterday">
      <TrackedFindings query={{ state: 'open', since }} size={3} none="No finding has opened in the last 24 hours." />
    </Panel>
  );
}
