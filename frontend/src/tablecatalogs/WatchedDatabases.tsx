import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState } from 'react';
import { useMayWrite } from '../access/session';
import { api, LIST, type Schemas } from '../api/client';
import { Confirm } from '../design/Confirm';
import type { Column } from '../design/DataTable';
import { count, dotted, number } from '../design/format';
import { submitted } from '../design/forms';
import { Ago, Muted, Panel } from '../design/layout';
import { PagedTable } from '../design/PagedTable';
import { Failure } from '../design/states';
import { Status } from '../design/Status';
import { ScheduleField } from '../fleet/TableFields';
import { CatalogField } from './catalogs';

type WatchedDatabase = Schemas['WatchedDatabase'];

const COLUMNS: Column<WatchedDatabase>[] = [
  {
    header: 'Database',
    kind: 'text',
    width: '22%',
    cell: ({ database, catalog, declared }) => (
      <>
        {database}
        <Muted>{dotted(`in ${catalog}`, declared && 'from the configuration')}</Muted>
      </>
    ),
  },
  { header: 'Tables', kind: 'text', cell: (database) => <Contents database={database} /> },
  {
    header: 'Listed',
    kind: 'number',
    cell: ({ listedAt }) => <Muted>{listedAt ? <Ago time={listedAt} /> : 'Not yet'}</Muted>,
  },
];

const ACTIONS: Column<WatchedDatabase> = { header: 'Actions', cell: (database) => <Actions database={database} /> };

/** The databases whose new tables are picked up. It is not shown while there is none. */
export function WatchedDatabases() {
  const [page, setPage] = useState(0);
  const mayWrite = useMayWrite();
  const databases = api.useQuery(
    'get',
    '/api/v1/databases',
    { params: { query: { page, size: 10 } } },
    { ...LIST, refetchInterval: 15_000 },
  );
  if (!databases.data?.total) return null;
  return (
    <Panel title="Databases">
      <PagedTable
        label="Databases"
        query={databases}
        columns={mayWrite ? [...COLUMNS, ACTIONS] : COLUMNS}
        onPage={setPage}
      >
        No database is watched.
      </PagedTable>
    </Panel>
  );
}

function Contents({ database: { tables, retired, skipped, error } }: { database: WatchedDatabase }) {
  return (
    <Stack gap={4}>
      {dotted(`${number(tables)} watched`, retired > 0 && `${number(retired)} retired`)}
      {error && (
        <div>
          <Status level="warning">Listing failed</Status>
          <Muted>{error}</Muted>
        </div>
      )}
      {skipped.length > 0 && (
        <details>
          <summary>{count(skipped.length, 'name')} left out</summary>
          {skipped.map(({ table, reason }) => (
            <Muted key={table}>
              {table}: {reason}
            </Muted>
          ))}
        </details>
      )}
    </Stack>
  );
}

function Actions({ database: { id, database, declared } }: { database: WatchedDatabase }) {
  const [removing, { open, close }] = useDisclosure();
  const params = { path: { id } };
  const list = api.useMutation('post', '/api/v1/databases/{id}/listings');
  const remove = api.useMutation('delete', '/api/v1/databases/{id}', { onSuccess: close });
  return (
    <Group gap="xs" wrap="nowrap">
      <Button
        size="compact-xs"
        variant="default"
        aria-label={`List now: ${database}`}
        loading={list.isPending}
        onClick={() => list.mutate({ params })}
      >
        List now
      </Button>
      {!declared && (
        <Button size="compact-xs" variant="default" aria-label={`Remove ${database}`} onClick={open}>
          Remove
        </Button>
      )}
      <Failure title="It was not listed" error={list.error} />
      <Confirm
        action="Stop following this database"
        opened={removing}
        state={remove}
        onClose={close}
        onConfirm={() => remove.mutate({ params })}
      >
        New tables of {database} are no longer picked up. Those that are watched stay, with their history.
      </Confirm>
    </Group>
  );
}

export function WatchDatabase({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  const add = api.useMutation('post', '/api/v1/databases', { onSuccess: onClose });
  return (
    <Modal opened={opened} onClose={onClose} onExitTransitionEnd={add.reset} title="Watch a database" size="lg">
      <form
        onSubmit={submitted((field) =>
          add.mutate({
            body: { catalog: field('catalog') ?? '', database: field('database') ?? '', schedule: field('schedule') },
          }),
        )}
      >
        <Stack gap="sm">
          <Text size="sm">
            Each of its tables is scanned. New tables are picked up, and dropped ones are retired with their history.
          </Text>
          <CatalogField />
          <TextInput name="database" label="Database" placeholder="sales" required data-autofocus />
          <ScheduleField />
          <Failure title="The database was not added" error={add.error} />
          <Group justify="end">
            <Button type="submit" loading={add.isPending}>
              Watch its tables
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
