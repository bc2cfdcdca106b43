import { SimpleGrid } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { Report, TableSummary } from '../api/client';
import { SettingValue } from '../design/Code';
import { DataTable, type Column } from '../design/DataTable';
import { Muted, Panel } from '../design/layout';
import { withoutHints } from '../design/hints';
import { Trend } from '../design/Trend';
import { useAnchor } from '../design/useAnchor';
import { dotted, humanise } from '../design/format';
import { RecentRows } from '../history/RecentRows';
import { Commits } from './Commits';
import { DesignFit } from './DesignFit';
import { FileSizes, Partitions } from './FileLayout';
import { Timeline } from './Timeline';

export const tableKind = ({ format, type, version, source }: TableSummary) =>
  dotted(humanise(format), type && humanise(type), version != null && `version ${version}`, source);

interface Props {
  table: TableSummary;
  report: Report;
  /** Whether the service can read the table again, which is false for an upload. */
  onStorage: boolean;
  /** Shown after the write trends. */
  children?: ReactNode;
}

export function TableView({ table, report, onStorage, children }: Props) {
  useAnchor();
  return (
    <>
      {table.timeline ? <Timeline table={table} report={report} /> : <Commits commits={table.layout.commits} />}
      <RecentRows table={table} path={onStorage ? table.source : undefined} />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <FileSizes layout={table.layout} path={onStorage ? table.source : undefined} />
        <Partitions layout={table.layout} />
      </SimpleGrid>
      {table.design && <DesignFit design={table.design} />}
      <WriteTrends trend={table.trend} />
      {children}
      <Properties table={table} />
    </>
  );
}

const TRENDS = [
  ['durationMs', 'Write duration', 'ms'],
  ['gapMs', 'Time between writes', 'ms'],
  ['files', 'Files written', ''],
  ['bytes', 'Bytes written', 'bytes'],
  ['amplification', 'Records written per changed record', ''],
] as const;

function WriteTrends({ trend }: { trend: TableSummary['trend'] }) {
  const charts = useMemo(
    () =>
      TRENDS.map(([field, title, unit]) => ({
        title,
        unit,
        points: trend.flatMap((write) => (write[field] == null ? [] : [{ at: write.time, value: write[field] }])),
      })).filter(({ points }) => points.length > 1),
    [trend],
  );
  return (
    charts.length > 0 && (
      <Panel id="trends" title="Trends of the latest writes">
        <SimpleGrid cols={{ base: 1, sm: 2, lg: charts.length === 4 ? 2 : 3 }} spacing="xl" verticalSpacing="md">
          {charts.map((chart) => (
            <Trend key={chart.title} {...chart} />
          ))}
        </SimpleGrid>
      </Panel>
    )
  );
}

const PROPERTIES: Column<{ key: string; value: string; basis: string }>[] = [
  { header: 'Setting', kind: 'text', cell: ({ key }) => <code>{key}</code> },
  { header: 'Value', kind: 'text', cell: ({ value }) => <SettingValue value={value} /> },
  { header: 'Source', cell: ({ basis }) => <Muted>{basis}</Muted> },
];

const BASES = {
  given: "The writer's settings",
  inferred: 'Inferred from the timeline',
  default: 'Assumed default',
};

function Properties({ table: { settings, properties, notes } }: { table: TableSummary }) {
  const rows = [
    ...settings.map(({ key, value, basis }) => ({ key, value, basis: BASES[basis] })),
    ...Object.entries(properties).map(([key, value]) => ({ key, value, basis: 'The table' })),
  ];
  return (
    rows.length + notes.length > 0 && (
      <Panel id="settings" title="Settings and properties" note={withoutHints(notes.join(' '))}>
        {rows.length > 0 && <DataTable label="Settings and properties" columns={PROPERTIES} rows={rows} pageSize={8} />}
      </Panel>
    )
  );
}
