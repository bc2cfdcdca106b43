import { Group } from '@mantine/core';
import { useCallback, useMemo } from 'react';
import type { Report, TableSummary } from '../api/client';
import { Chart, ZOOM, type Drawing } from '../design/Chart';
import { DataTable, type Column } from '../design/DataTable';
import { Detail, DetailLink } from '../design/Detail';
import { LANE_HEIGHT, laneAxis, laneMargin, laneSeries, MOMENT_HEIGHT, moments } from '../design/lanes';
import { Facts, Muted, Panel, type Fact } from '../design/layout';
import { Empty } from '../design/states';
import { Status } from '../design/Status';
import type { Colour } from '../design/tokens';
import { TIME_AXIS } from '../design/axes';
import { useParameters } from '../design/useParameters';
import { capitalised, count, dotted, moment, number, spoken } from '../design/words';
import { FoundHere } from '../report/Headline';
import { findingsIn, instantKey } from '../report/places';

type Lanes = NonNullable<TableSummary['timeline']>;
type Instant = Lanes['instants'][number];

const LANES: Record<Instant['lane'], Colour> = {
  writes: 'blue',
  compaction: 'amber',
  clustering: 'violet',
  cleans: 'olive',
  rollbacks: 'rose',
  savepoints: 'teal',
  'metadata-table': 'slate',
};

const COLUMNS: Column<Instant>[] = [
  {
    header: 'Instant',
    sortBy: ({ time }) => time,
    cell: (instant) => <DetailLink to={{ instant: instantKey(instant) }}>{instant.time}</DetailLink>,
  },
  { header: 'Lane', sortBy: ({ lane }) => lane, cell: ({ lane }) => spoken(lane) },
  { header: 'Action', sortBy: ({ action }) => action, cell: ({ action }) => action },
  {
    header: 'State',
    sortBy: ({ state }) => state,
    cell: ({ state, blocking }) => (blocking ? <Status level="critical">Blocking, {state}</Status> : state),
  },
  { header: 'Started', kind: 'number', cell: ({ started }) => started && moment(started) },
];

const NONE: Lanes = { instants: [], total: 0 };

/** A Hudi timeline, in lanes. */
export function Timeline({ table, report }: { table: TableSummary; report: Report }) {
  const parameters = useParameters();
  const { instants, total } = table.timeline ?? NONE;
  const { asOf } = report;
  const dated = useMemo(() => instants.filter(({ started }) => started), [instants]);
  const blocking = instants.filter((instant) => instant.blocking);
  const chosen = instants.find((instant) => instantKey(instant) === parameters.get('instant'));
  const names = Object.keys(LANES);

  const draw = useCallback<Drawing>(
    (palette, width) => {
      const lanes = Object.keys(LANES);
      const flagged = new Set(lanes.map((name) => dated.find(({ lane, blocking }) => blocking && lane === name)));
      const spans = dated.map((instant) => {
        const from = Date.parse(instant.started ?? '');
        // These two are named after an earlier commit, so the time to their completion is no duration.
        const end = instant.lane === 'savepoints' || instant.lane === 'metadata-table' ? null : instant.finished;
        return {
          lane: lanes.indexOf(instant.lane),
          from,
          to: Math.max(from, end ? Date.parse(end) : from),
          fill: palette[instant.blocking ? 'critical' : LANES[instant.lane]],
          hollow: instant.state !== 'completed' && !flagged.has(instant),
          flag: flagged.has(instant) ? 'blocking' : undefined,
          alarming: true,
        };
      });
      const first = Math.min(...spans.map(({ from }) => from));
      // The axis runs up to the report's clock, so that a silence since the last instant shows.
      const judged = asOf ? [Date.parse(asOf)] : [];
      const last = Math.max(...spans.map(({ to }) => to), ...judged);
      const margin = Math.max(1000, (last - first) / 60);
      return {
        useUTC: true,
        grid: { left: laneMargin(width), right: 12, top: MOMENT_HEIGHT, bottom: 52, outerBoundsMode: 'none' },
        xAxis: { ...TIME_AXIS, splitNumber: width < 500 ? 3 : 8, min: first - margin, max: last + margin },
        yAxis: laneAxis(lanes.map(spoken), width),
        dataZoom: [ZOOM],
        series: { ...laneSeries(spans, palette), markLine: moments(judged, 'time of this report', palette.muted) },
      };
    },
    [dated, asOf],
  );

  return (
    <Panel
      id="timeline"
      title={`Timeline of ${table.name}`}
      note={`${instants.length < total ? `${number(instants.length)} of ` : ''}${count(total, 'active instant')}, in UTC. An outline has not completed. Choose one for its detail.`}
    >
      {dated.length > 0 ? (
        <Chart
          label="The table's timeline in lanes. The list of instants below has the same facts."
          height={MOMENT_HEIGHT + names.length * LANE_HEIGHT + 52}
          draw={draw}
          describe={({ dataIndex }) => {
            const { action = '', time = '', state, started, blocking: blocks } = dated[dataIndex] ?? {};
            return [`${action} ${time}`, dotted(state, blocks && 'blocking', started && moment(started))];
          }}
          onPick={({ dataIndex }) => parameters.set({ instant: dated[dataIndex] && instantKey(dated[dataIndex]) })}
        />
      ) : (
        <Empty title="No instants to draw">Nothing has been written yet, or the evidence lacks the timeline.</Empty>
      )}
      {blocking.length > 0 && (
        <Group gap="4px 12px" fz="sm">
          <Status level="critical">Blocking</Status>
          {blocking.slice(0, 3).map((instant) => (
            <DetailLink key={instantKey(instant)} to={{ instant: instantKey(instant) }}>
              {instant.lane === 'compaction' ? 'compaction' : instant.action} {instant.time}
              {instant.lane === 'metadata-table' && ' of the metadata table'}
            </DetailLink>
          ))}
          {blocking.length > 3 && <Muted>and {number(blocking.length - 3)} more</Muted>}
        </Group>
      )}
      {instants.length > 0 && (
        <details>
          <summary>The instants as a list</summary>
          <DataTable label="Instants" columns={COLUMNS} rows={instants} largest="Instant" pageSize={10} />
        </details>
      )}
      <Detail parameter="instant" title={chosen && `${capitalised(chosen.action)} ${chosen.time}`}>
        {chosen && <FoundHere findings={findingsIn(table, report)('instant', instantKey(chosen))} />}
        {chosen && <InstantFacts instant={chosen} />}
      </Detail>
    </Panel>
  );
}

function InstantFacts({ instant: { lane, state, started, finished, blocking, details } }: { instant: Instant }) {
  return (
    <Facts
      items={[
        ['Lane', spoken(lane)],
        ['State', blocking ? <Status level="critical">Blocking, {state}</Status> : spoken(state)],
        ['Started', started && moment(started)],
        ['Finished', finished && moment(finished)],
        ...Object.entries(details).map(([name, value]): Fact => [capitalised(name), value]),
      ]}
    />
  );
}
