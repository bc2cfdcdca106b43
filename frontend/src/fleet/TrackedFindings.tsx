import { Button, Group, Modal, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import { useMayWrite } from '../access/session';
import { api, LIST, type Schemas } from '../api/client';
import { comparisonWithUsual } from '../compare/links';
import { FixOutcome } from '../cost/Fixes';
import { DataTable, type Column } from '../design/DataTable';
import { PagedTable } from '../design/PagedTable';
import { daysFromNow, submitted } from '../design/forms';
import { Ago, Muted } from '../design/layout';
import { Failure, Loaded } from '../design/states';
import { Status, Tag } from '../design/Status';
import { count, dotted, utcTime, humanise } from '../design/format';

type Tracked = Schemas['TrackedFinding'];
type Kind = NonNullable<Tracked['silence']>['kind'];

interface Props {
  query: { table?: string; job?: string; state?: Tracked['state']; since?: string };
  size: number;
  /** The text for an empty list. */
  none: string;
  /** For findings whose report is known to have been deleted. */
  unlinked?: boolean;
}

/** Lists findings that are tracked across scans, with buttons to acknowledge and mute them. */
export function TrackedFindings({ query, size, none, unlinked }: Props) {
  const [page, setPage] = useState(0);
  const [silencing, setSilencing] = useState<{ finding: Tracked; kind: Kind } | null>(null);
  const [history, setHistory] = useState<Tracked | null>(null);
  const findings = api.useQuery(
    'get',
    '/api/v1/tracked-findings',
    { params: { query: { ...query, page, size } } },
    { ...LIST, refetchInterval: 5000 },
  );
  const mayWrite = useMayWrite();
  const unsilence = api.useMutation('delete', '/api/v1/tracked-findings/{id}/silence');
  const action = (name: string, finding: Tracked, onClick: () => void) => (
    <Button size="compact-xs" variant="default" aria-label={`${name}: ${finding.title}`} onClick={onClick}>
      {name}
    </Button>
  );
  const columns: Column<Tracked>[] = [
    {
      header: 'Severity',
      width: '8rem',
      cell: ({ state, severity }) =>
        state === 'open' ? <Status level={severity} /> : <Status level="healthy">Resolved</Status>,
    },
    {
      header: 'Finding',
      kind: 'text',
      cell: (finding) => <FindingCell finding={finding} unlinked={unlinked} withSubject={!query.table && !query.job} />,
    },
    {
      header: 'Actions',
      kind: 'control',
      cell: (finding) => (
        <Group gap={6} justify="end" wrap="nowrap">
          {mayWrite &&
            (finding.silence
              ? action(finding.silence.kind === 'muted' ? 'Unmute' : 'Unacknowledge', finding, () =>
                  unsilence.mutate({ params: { path: { id: finding.id } } }),
                )
              : finding.state === 'open' && (
                  <>
                    {action('Acknowledge', finding, () => setSilencing({ finding, kind: 'acknowledged' }))}
                    {action('Mute', finding, () => setSilencing({ finding, kind: 'muted' }))}
                  </>
                ))}
          {action('History', finding, () => setHistory(finding))}
        </Group>
      ),
    },
  ];
  return (
    <>
      <Failure title="The request failed" error={unsilence.error} />
      <PagedTable label="Findings" query={findings} columns={columns} onPage={setPage}>
        <Text size="sm" c="dimmed">
          {none}
        </Text>
      </PagedTable>
      <Modal
        opened={silencing !== null}
        onClose={() => setSilencing(null)}
        title={silencing?.kind === 'muted' ? 'Mute this finding' : 'Acknowledge this finding'}
        transitionProps={{ exitDuration: 0 }}
      >
        {silencing && <SilenceForm {...silencing} onDone={() => setSilencing(null)} />}
      </Modal>
      <Modal opened={history !== null} onClose={() => setHistory(null)} title="History of this finding" size="lg">
        {history && <Events finding={history} />}
      </Modal>
    </>
  );
}

/** Only a comparison shows this finding, and the run's own report may well be healthy. */
const SLOWER = 'job/slower-than-usual';

/** The findings that come from a job's history are in no report. */
function pageOf({ findingId, analysisId, jobId }: Tracked) {
  if (findingId === 'job/missed-run') return `/jobs/${jobId ?? ''}`;
  return findingId === SLOWER ? comparisonWithUsual(analysisId) : `/analyses/${analysisId}`;
}

function FindingCell({
  finding,
  withSubject,
  unlinked,
}: {
  finding: Tracked;
  unlinked?: boolean;
  withSubject: boolean;
}) {
  const { title, subject, tableId, jobId, openedAt, resolvedAt, recurrences, silence, causedBy } = finding;
  return (
    <>
      {unlinked ? title : <Link to={pageOf(finding)}>{title}</Link>} {silence && <Tag>{humanise(silence.kind)}</Tag>}{' '}
      {finding.fix && <FixOutcome fix={finding.fix} />}
      <Muted>
        {withSubject && (
          <>
            <Link to={tableId ? `/tables/${tableId}` : `/jobs/${jobId ?? ''}`}>{subject}</Link> ·{' '}
          </>
        )}
        {resolvedAt ? 'Resolved' : 'Opened'} <Ago time={resolvedAt ?? openedAt} />
        {dotted(
          ' ',
          causedBy && `caused by ${causedBy.split('@')[0] ?? ''}`,
          recurrences > 0 && `reopened ${count(recurrences, 'time')}`,
          silence?.reason,
          silence?.until && `until ${utcTime(silence.until)}`,
        )}
      </Muted>
    </>
  );
}

const MUTE_DURATIONS = [
  { value: '1', label: 'A day' },
  { value: '7', label: 'A week' },
  { value: '30', label: '30 days' },
  { value: '90', label: '90 days' },
];

function SilenceForm({ finding, kind, onDone }: { finding: Tracked; kind: Kind; onDone: () => void }) {
  const silence = api.useMutation('put', '/api/v1/tracked-findings/{id}/silence', { onSuccess: onDone });
  return (
    <form
      onSubmit={submitted((field) => {
        const days = field('days');
        const until = days && daysFromNow(days);
        silence.mutate({ params: { path: { id: finding.id } }, body: { kind, reason: field('reason') ?? '', until } });
      })}
    >
      <Stack gap="sm">
        <Text size="sm">{finding.title}</Text>
        <TextInput name="reason" label="Reason" description="It is shown with the finding." required data-autofocus />
        {kind === 'muted' ? (
          <NativeSelect
            name="days"
            label="Duration"
            description="A muted finding sends no alerts and is not counted, even if it gets worse."
            data={MUTE_DURATIONS}
            defaultValue="7"
          />
        ) : (
          <Muted>No alert is sent unless the finding gets worse, or is resolved and then reopens.</Muted>
        )}
        <Failure title="The request failed" error={silence.error} />
        <Group justify="end">
          <Button type="submit" loading={silence.isPending}>
            {kind === 'muted' ? 'Mute' : 'Acknowledge'}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

const EVENTS: Column<Schemas['FindingEvent']>[] = [
  { header: 'When', cell: ({ at }) => utcTime(at) },
  { header: 'Event', cell: ({ kind }) => humanise(kind) },
  { header: 'Note', kind: 'text', cell: ({ severity, note }) => dotted(severity, note) },
];

function Events({ finding }: { finding: Tracked }) {
  const events = api.useQuery('get', '/api/v1/tracked-findings/{id}/events', {
    params: { path: { id: finding.id }, query: { size: 200 } },
  });
  return (
    <Stack gap="sm">
      <Text size="sm">{finding.title}</Text>
      <Loaded query={events} what="its history">
        {({ items }) => <DataTable label="Events" columns={EVENTS} rows={items} pageSize={10} />}
      </Loaded>
    </Stack>
  );
}
