import { Text } from '@mantine/core';
import type { Run } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { Muted, Panel } from '../design/layout';
import { clip, duration, number } from '../design/words';

export function Executors({ run }: { run: Run }) {
  const end = run.startMs + run.durationMs;
  const columns: Column<Run['executors'][number]>[] = [
    { header: 'Executor', cell: ({ id }) => id },
    { header: 'Host', sortBy: ({ host }) => host, cell: ({ host }) => host },
    { header: 'Cores', kind: 'number', cell: ({ cores }) => number(cores) },
    { header: 'Tasks', kind: 'number', sortBy: ({ tasks }) => tasks, cell: ({ tasks }) => number(tasks) },
    {
      header: 'Failed tasks',
      kind: 'number',
      sortBy: ({ failedTasks }) => failedTasks,
      cell: ({ failedTasks }) => number(failedTasks),
    },
    { header: 'Up for', kind: 'number', cell: ({ addedMs, removedMs }) => duration((removedMs ?? end) - addedMs) },
    {
      header: 'How it ended',
      kind: 'text',
      cell: ({ removedMs, removedReason }) => (
        <Muted>{removedMs == null ? 'Up to the end of the log' : clip(removedReason ?? 'Removed', 300)}</Muted>
      ),
    },
  ];
  return (
    run.executors.length > 0 && (
      <Panel id="executors" title="Executors">
        {run.sizing && (
          <Text size="sm" className="prose">
            {run.sizing.notes.join(' ')}
          </Text>
        )}
        <DataTable label="Executors" columns={columns} rows={run.executors} largest="Failed tasks" pageSize={5} />
      </Panel>
    )
  );
}

const SETTINGS: Column<Run['settings'][number]>[] = [
  { header: 'Setting', kind: 'text', width: '32%', cell: ({ key }) => <code>{key}</code> },
  { header: 'Value', kind: 'text', cell: ({ value }) => <code>{clip(value, 240)}</code> },
  {
    header: 'Default',
    kind: 'text',
    cell: ({ defaultValue }) => (defaultValue == null ? <Muted>None known</Muted> : <code>{defaultValue}</code>),
  },
];

export function RunSettings({ run }: { run: Run }) {
  const rows = run.settings.toSorted((a, b) => Number(a.defaultValue == null) - Number(b.defaultValue == null));
  return (
    <Panel id="settings" title="Settings that differ from the defaults">
      {rows.length > 0 ? (
        <DataTable label="Settings" columns={SETTINGS} rows={rows} />
      ) : (
        <Muted>The log shows none. Add the writer&apos;s settings to have them checked.</Muted>
      )}
    </Panel>
  );
}
