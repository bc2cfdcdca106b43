import { Button, Checkbox, Group, Modal, SimpleGrid, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { useMayWrite } from '../access/session';
import { api, isInProgress, LIST, queryClient, useAnalysis } from '../api/client';
import { TableCost } from '../cost/panels';
import { Confirm } from '../design/Confirm';
import { submitted } from '../design/forms';
import { Ago, Muted, Page, Panel } from '../design/layout';
import { Failure, Loaded } from '../design/states';
import { Notice } from '../design/Status';
import { Trend } from '../design/Trend';
import { capitalised, dotted, utcTime } from '../design/format';
import { VerdictBanner } from '../report/VerdictBanner';
import { tableKind, TableView } from '../table/TableView';
import type { WatchedTable } from './Health';
import { TableFields, tableRequest } from './TableFields';
import { TrackedFindings } from './TrackedFindings';

export function WatchedTablePage() {
  const { id = '' } = useParams();
  const table = api.useQuery(
    'get',
    '/api/v1/tables/{id}',
    { params: { path: { id } } },
    { refetchInterval: ({ state }) => (state.data && !state.data.lastScanAt ? 1000 : 10_000) },
  );
  return (
    <Loaded query={table} what="this table">
      {(found) => <TableStatus key={found.id} table={found} />}
    </Loaded>
  );
}

function TableStatus({ table }: { table: WatchedTable }) {
  const [editing, { open, close }] = useDisclosure();
  const mayWrite = useMayWrite();
  const scan = api.useMutation('post', '/api/v1/tables/{id}/scans');
  const asked = useAnalysis(scan.data?.id).data;
  const last = useAnalysis(table.lastScanId);
  const report = last.data?.report;
  const summary = report?.tables[0];
  // Everything on this page comes from scans, so fetch it again when a scan ends.
  useEffect(() => {
    void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[1] !== '/api/v1/analyses/{id}' });
  }, [asked?.finishedAt, table.lastScanId]);

  return (
    <Page
      title={table.name}
      note={
        <>
          {summary ? tableKind(summary) : table.path}
          {table.table && ` · ${table.table} in the catalog ${table.catalog ?? ''}`}
          {table.owner && ` · Owned by ${table.owner}`}
          <br />
          {table.lastScanAt && (
            <>
              Last scan <Ago time={table.lastScanAt} /> · <Link to={`/analyses?table=${table.id}`}>All scans</Link>{' '}
              ·{' '}
            </>
          )}
          {table.paused ? 'Paused' : table.nextScanAt ? `Next scan at ${utcTime(table.nextScanAt)}` : 'No schedule'}
        </>
      }
      actions={
        mayWrite && (
          <>
            <Button size="xs" variant="default" onClick={open}>
              Settings
            </Button>
            <Button
              size="xs"
              variant="default"
              title="Read the whole table, even if it is unchanged since the last scan"
              disabled={scan.isPending || isInProgress(asked)}
              onClick={() => scan.mutate({ params: { path: { id: table.id }, query: { full: true } } })}
            >
              Verify all files
            </Button>
            <Button
              size="xs"
              loading={scan.isPending || isInProgress(asked)}
              onClick={() => scan.mutate({ params: { path: { id: table.id } } })}
            >
              Scan now
            </Button>
          </>
        )
      }
    >
      <Failure title="The scan failed" error={scan.error ?? asked?.error} />
      {table.retiredAt ? (
        <Notice role="status" level="waiting" label="Retired">
          Its catalog no longer has it, so it has not been scanned since {utcTime(table.retiredAt)}.
        </Notice>
      ) : table.health === 'unknown' ? (
        <Notice
          role="status"
          level={table.lastScanAt ? 'warning' : 'waiting'}
          label={table.lastScanAt ? 'The last scan failed' : 'Not scanned yet'}
        >
          {table.summary}
        </Notice>
      ) : !table.lastScanId ? (
        <Notice role="status" level={table.health}>
          {table.summary} <Muted>The report of that scan was deleted. The next scan makes a new one.</Muted>
        </Notice>
      ) : (
        last.data && <VerdictBanner analysis={last.data} to={`/analyses/${table.lastScanId ?? ''}`} />
      )}
      {mayWrite && report?.findings.some(({ id }) => id === 'table/destroyed') && <AcceptReplacement table={table} />}
      <Panel id="findings" title="Finding history">
        <TrackedFindings
          unlinked={!table.lastScanId}
          query={{ table: table.id }}
          size={5}
          none="No scan has found anything so far."
        />
      </Panel>
      <TableCost key={table.lastScanId} id={table.id} />
      {table.lastScanId && (
        <Loaded query={last} what="the last scan">
          {() =>
            summary && (
              <TableView table={summary} report={report} onStorage>
                <ScanTrends id={table.id} />
              </TableView>
            )
          }
        </Loaded>
      )}
      <Modal opened={editing} onClose={close} title={`Settings of ${table.name}`} size="lg">
        <TableSettings current={table} onDone={close} />
      </Modal>
    </Page>
  );
}

function AcceptReplacement({ table }: { table: WatchedTable }) {
  const [asking, { open, close }] = useDisclosure();
  const scan = api.useMutation('post', '/api/v1/tables/{id}/scans', { onSuccess: close });
  return (
    <Group>
      <Button size="xs" variant="default" onClick={open}>
        It was replaced on purpose
      </Button>
      <Confirm
        action="Accept the replacement"
        opened={asking}
        state={scan}
        onClose={close}
        onConfirm={() => scan.mutate({ params: { path: { id: table.id }, query: { replaced: true, wait: true } } })}
      >
        What is at this path now is watched as the table, and is no longer compared with what earlier scans saw.
      </Confirm>
    </Group>
  );
}

const TRENDS_SHOWN = 6;

function ScanTrends({ id }: { id: string }) {
  const [all, { toggle }] = useDisclosure();
  const trends = api.useQuery('get', '/api/v1/tables/{id}/trends', { params: { path: { id } } }, LIST);
  const drawn = trends.data?.items.filter(({ points }) => points.length > 1) ?? [];
  return (
    <Panel
      title="Trends across scans"
      actions={
        drawn.length > TRENDS_SHOWN && (
          <Button size="xs" variant="default" onClick={toggle}>
            {all ? 'Show fewer' : `Show all ${drawn.length}`}
          </Button>
        )
      }
    >
      <Loaded query={trends} what="the trends">
        {() =>
          drawn.length > 0 ? (
            <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} spacing="xl" verticalSpacing="md">
              {drawn
                .slice(0, all ? undefined : TRENDS_SHOWN)
                .map(({ check, name, unit, threshold, points, crossesAt }) => (
                  <Trend key={dotted(check, name)} title={capitalised(name)} {...{ unit, threshold, points }}>
                    <Muted>
                      {dotted(check, crossesAt && `expected to cross its threshold at ${utcTime(crossesAt)}`)}
                    </Muted>
                  </Trend>
                ))}
            </SimpleGrid>
          ) : (
            <Muted>Trends appear after the second scan.</Muted>
          )
        }
      </Loaded>
    </Panel>
  );
}

function TableSettings({ current, onDone }: { current: WatchedTable; onDone: () => void }) {
  // The page refreshes the table while the form is open, and the form keeps what it first showed.
  const [table] = useState(current);
  const navigate = useNavigate();
  const [removing, { open, close }] = useDisclosure();
  const params = { path: { id: table.id } };
  const save = api.useMutation('patch', '/api/v1/tables/{id}', { onSuccess: onDone });
  const remove = api.useMutation('delete', '/api/v1/tables/{id}', { onSuccess: () => navigate('/tables') });
  return (
    <>
      <form
        onSubmit={submitted((field) => {
          const paused = field('paused') !== undefined;
          save.mutate({
            params,
            body: {
              ...(table.declared ? {} : tableRequest(field, table)),
              paused: paused === table.paused ? undefined : paused,
            },
          });
        })}
      >
        <Stack gap="sm">
          {table.declared ? (
            <Muted>This table is defined in the service&apos;s configuration, so you can only pause it here.</Muted>
          ) : (
            <TableFields table={table} />
          )}
          <Checkbox name="paused" label="Pause its scheduled scans" defaultChecked={table.paused} />
          <Failure title="Nothing was changed" error={save.error} />
          <Group justify="space-between">
            <Button variant="default" c="var(--critical)" disabled={table.declared} onClick={open}>
              Stop watching
            </Button>
            <Button type="submit" loading={save.isPending}>
              Save
            </Button>
          </Group>
        </Stack>
      </form>
      <Confirm
        action="Stop watching this table"
        opened={removing}
        state={remove}
        onClose={close}
        onConfirm={() => remove.mutate({ params })}
      >
        Its scans and the history of its findings are removed. The table itself is not touched.
      </Confirm>
    </>
  );
}
