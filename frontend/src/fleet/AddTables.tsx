import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useNavigate } from 'react-router';
import { api, type Schemas } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { submitted } from '../design/forms';
import { Muted } from '../design/layout';
import { Failure } from '../design/states';
import { count, spoken } from '../design/words';
import { RootsNote } from '../start/RootsNote';
import { ScheduleField, TableFields, tableChoices } from './TableFields';

interface Dialog {
  opened: boolean;
  onClose: () => void;
}

export function AddTable({ opened, onClose }: Dialog) {
  const navigate = useNavigate();
  const scan = api.useMutation('post', '/api/v1/tables/{id}/scans');
  const add = api.useMutation('post', '/api/v1/tables', {
    // If this first scan is refused, the table's page shows when the schedule will make one.
    onSuccess: ({ id }) =>
      scan.mutate({ params: { path: { id } } }, { onSettled: () => void navigate(`/tables/${id}`) }),
  });
  return (
    <Modal opened={opened} onClose={onClose} onExitTransitionEnd={add.reset} title="Add a table" size="lg">
      <form
        onSubmit={submitted((field) => add.mutate({ body: { path: field('path') ?? '', ...tableChoices(field) } }))}
      >
        <Stack gap="sm">
          <TextInput
            name="path"
            label="Path"
            description={<RootsNote />}
            placeholder="s3a://lake/warehouse/orders"
            required
            data-autofocus
          />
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

const FOUND: Column<Schemas['Discovery']['tables'][number]>[] = [
  { header: 'Path', kind: 'text', cell: ({ path }) => path },
  { header: 'Format', cell: ({ format }) => spoken(format) },
  { header: 'Watched', cell: ({ id }) => (id ? 'Yes' : 'Not yet') },
];

export function Discover({ opened, onClose }: Dialog) {
  const search = api.useMutation('post', '/api/v1/tables/discoveries');
  const register = api.useMutation('post', '/api/v1/tables/discoveries', { onSuccess: onClose });
  const fresh = search.data?.tables.filter(({ id }) => !id).length ?? 0;
  return (
    <Modal opened={opened} onClose={onClose} onExitTransitionEnd={search.reset} title="Discover tables" size="lg">
      <Stack gap="sm">
        <form onSubmit={submitted((field) => search.mutate({ body: { prefix: field('prefix') ?? '' } }))}>
          <Group align="end" gap="xs">
            <TextInput
              name="prefix"
              label="Look under"
              description={<RootsNote />}
              placeholder="s3a://lake/warehouse"
              required
              data-autofocus
              flex="1 1 16rem"
            />
            <Button type="submit" variant={search.data ? 'default' : 'filled'} loading={search.isPending}>
              Look
            </Button>
          </Group>
        </form>
        <Failure title="That did not work" error={search.error ?? register.error} />
        {search.data &&
          (search.data.tables.length > 0 ? (
            <DataTable
              key={search.submittedAt}
              label="Tables found"
              columns={FOUND}
              rows={search.data.tables}
              pageSize={8}
            />
          ) : (
            <Text size="sm">No Hudi, Iceberg or Delta table lies there. Try a folder further up.</Text>
          ))}
        {search.data?.note && <Muted>{search.data.note}</Muted>}
        {fresh > 0 && (
          <form
            onSubmit={submitted((field) =>
              register.mutate({
                body: { prefix: search.variables?.body.prefix ?? '', schedule: field('schedule'), register: true },
              }),
            )}
          >
            <Group align="end" gap="xs">
              <ScheduleField />
              <Button type="submit" loading={register.isPending}>
                Watch {count(fresh, 'new table')}
              </Button>
            </Group>
          </form>
        )}
      </Stack>
    </Modal>
  );
}
