import { Button, Checkbox, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { api, type Schemas } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { submitted } from '../design/forms';
import { Muted } from '../design/layout';
import { Failure } from '../design/states';
import { count, humanise } from '../design/format';
import { StorageRoots } from '../start/StorageRoots';
import { CatalogField } from '../tablecatalogs/catalogs';
import { ScheduleField, TableFields, tableRequest } from './TableFields';

interface DialogProps {
  opened: boolean;
  onClose: () => void;
}

export function AddTable({ opened, onClose }: DialogProps) {
  const navigate = useNavigate();
  const [catalog, setCatalog] = useState('');
  const scan = api.useMutation('post', '/api/v1/tables/{id}/scans');
  const add = api.useMutation('post', '/api/v1/tables', {
    // If this first scan is refused, the table's page still shows the time of the next scheduled scan.
    onSuccess: ({ id }) =>
      scan.mutate({ params: { path: { id } } }, { onSettled: () => void navigate(`/tables/${id}`) }),
  });
  return (
    <Modal opened={opened} onClose={onClose} onExitTransitionEnd={add.reset} title="Add a table" size="lg">
      <form
        onSubmit={submitted((field) =>
          add.mutate({
            body: { path: field('path'), catalog: field('catalog'), table: field('table'), ...tableRequest(field) },
          }),
        )}
      >
        <Stack gap="sm">
          <CatalogField orPath value={catalog} onChange={(event) => setCatalog(event.currentTarget.value)} />
          {catalog ? (
            <TextInput key="table" name="table" label="Table" placeholder="sales.orders" required />
          ) : (
            <TextInput
              name="path"
              label="Path"
              description={<StorageRoots />}
              placeholder="s3a://lake/warehouse/orders"
              required
              data-autofocus
            />
          )}
          <TableFields />
          <Failure title="The table was not added" error={add.error} />
          <Group justify="end">
            <Button type="submit" loading={add.isPending || scan.isPending}>
              Add and scan
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

type Found = Schemas['Discovery']['tables'][number];

export function Discover({ opened, onClose }: DialogProps) {
  const [deselected, setDeselected] = useState(new Set<string>());
  const search = api.useMutation('post', '/api/v1/tables/discoveries', { onSuccess: () => setDeselected(new Set()) });
  const register = api.useMutation('post', '/api/v1/tables/discoveries', { onSuccess: onClose });
  const unwatched = search.data?.tables.filter(({ id }) => !id).map(({ path }) => path) ?? [];
  const paths = unwatched.filter((path) => !deselected.has(path));
  const columns: Column<Found>[] = [
    {
      header: 'Watch',
      width: '1%',
      cell: ({ id, path }) =>
        id ? (
          <Muted>Watched</Muted>
        ) : (
          <Checkbox
            aria-label={`Watch ${path}`}
            checked={!deselected.has(path)}
            onChange={() => {
              const next = new Set(deselected);
              if (!next.delete(path)) next.add(path);
              setDeselected(next);
            }}
          />
        ),
    },
    { header: 'Path', kind: 'text', cell: ({ path }) => path },
    { header: 'Format', cell: ({ format }) => humanise(format) },
  ];
  return (
    <Modal opened={opened} onClose={onClose} onExitTransitionEnd={search.reset} title="Discover tables" size="lg">
      <Stack gap="sm">
        <form onSubmit={submitted((field) => search.mutate({ body: { prefix: field('prefix') ?? '' } }))}>
          <Group align="end" gap="xs">
            <TextInput
              name="prefix"
              label="Folder to search"
              description={<StorageRoots />}
              placeholder="s3a://lake/warehouse"
              required
              data-autofocus
              flex="1 1 16rem"
            />
            <Button type="submit" variant={search.data ? 'default' : 'filled'} loading={search.isPending}>
              Search
            </Button>
          </Group>
        </form>
        <Failure title="The request failed" error={search.error ?? register.error} />
        {search.data &&
          (search.data.tables.length > 0 ? (
            <DataTable
              key={search.submittedAt}
              label="Tables found"
              columns={columns}
              rows={search.data.tables}
              pageSize={8}
            />
          ) : (
            <Text size="sm">No Hudi, Iceberg or Delta table was found. Try a parent folder.</Text>
          ))}
        {search.data?.note && <Muted>{search.data.note}</Muted>}
        {unwatched.length > 1 && (
          <Checkbox
            label="All new tables"
            checked={paths.length === unwatched.length}
            indeterminate={paths.length > 0 && paths.length < unwatched.length}
            onChange={() => setDeselected(new Set(paths.length === unwatched.length ? unwatched : []))}
          />
        )}
        {unwatched.length > 0 && (
          <form
            onSubmit={submitted((field) =>
              register.mutate({
                body: {
                  prefix: search.variables?.body.prefix ?? '',
                  schedule: field('schedule'),
                  register: true,
                  paths,
                },
              }),
            )}
          >
            <Group align="end" gap="xs">
              <ScheduleField />
              <Button type="submit" disabled={paths.length === 0} loading={register.isPending}>
                Watch {count(paths.length, 'new table')}
              </Button>
            </Group>
          </form>
        )}
      </Stack>
    </Modal>
  );
}
