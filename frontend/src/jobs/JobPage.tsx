import { Group } from '@mantine/core';
import { useCallback, useMemo } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { api, type Schemas } from '../api/client';
import { JobCost } from '../cost/panels';
import { valueAxis } from '../design/axes';
import { Chart, type Drawing } from '../design/Chart';
import { DataTable, type Column } from '../design/DataTable';
import { Muted, Page, Panel, Swatch } from '../design/layout';
import { PHASE_COLOURS, PhaseName, PHASES } from '../design/phases';
import { Loaded } from '../design/states';
import { Tag, toneOf } from '../design/Status';
import { count, dotted, duration, utcTime, number, humanise } from '../design/format';
import { comparisonWithUsual } from '../compare/links';
import { TrackedFindings } from '../fleet/TrackedFindings';
import { verdictStyle, Verdict, verdictText } from '../report/Verdict';
import { Grouping } from './Grouping';

type JobRun = Schemas['JobRun'];

const MAX_RUNS = 200;

export function JobPage() {
  const linked = useParams().id ?? '';
  const job = api.useQuery('get', '/api/v1/jobs/{id}', { params: { path: { id: linked } } });
  // A link to a job that was merged leads to the job that took its runs.
  const id = job.data?.id ?? linked;
  const runs = api.useQuery('get', '/api/v1/jobs/{id}/runs', { params: { path: { id }, query: { size: MAX_RUNS } } });
  const total = job.data?.runs ?? 0;
  return (
    <Loaded query={job} what="this job">
      {(found) => (
        <Page
          title={found.name}
          actions={<Grouping job={found} runs={runs.data?.items ?? []} />}
          note={dotted(
            total > MAX_RUNS ? `The latest ${MAX_RUNS} of ${count(total, 'run')}` : count(total, 'run'),
            found.owner && `Owned by ${found.owner}`,
          )}
        >
          <Panel title="Runs over time" note={total < 2 && 'Analyse another of its event logs to see a trend.'}>
            <Loaded query={runs} what="its runs">
              {({ items }) => <Runs runs={items} />}
            </Loaded>
          </Panel>
          <JobCost id={id} />
          <Panel title="Finding history">
            <TrackedFindings
              query={{ job: id }}
              size={10}
              none="There are no tracked findings. They are tracked only if the service watches the job's event-log folder."
            />
          </Panel>
        </Page>
      )}
    </Loaded>
  );
}

const DRAWN_PHASES = 5;

/** The verdict mark above a run's bar. Each has its own shape, so that it does not depend on colour alone. */
const MARKS = {
  good: { symbol: 'circle', glyph: '●', colour: 'good', name: 'Healthy' },
  neutral: { symbol: 'diamond', glyph: '◆', colour: 'muted', name: 'Success not proved' },
  warning: { symbol: 'triangle', glyph: '▲', colour: 'warning', name: 'Degraded' },
  critical: { symbol: 'rect', glyph: '■', colour: 'critical', name: 'Failed' },
} as const;

function markOf(run: JobRun) {
  const tone = toneOf(verdictStyle(run).level);
  return MARKS[tone === 'accent' ? 'neutral' : tone];
}

/** The runs, given newest first. */
function Runs({ runs }: { runs: JobRun[] }) {
  const navigate = useNavigate();
  const ordered = useMemo(() => runs.toReversed(), [runs]);
  // Draw the longest phases that have different colours, and the rest of the run as one bar.
  const phases = useMemo(() => {
    const total = (phase: string) => runs.reduce((sum, run) => sum + (run.phases[phase] ?? 0), 0);
    return PHASES.filter((phase) => total(phase) > 0 && PHASE_COLOURS[phase] !== 'slate')
      .sort((a, b) => total(b) - total(a))
      .filter((phase, index, all) => all.findIndex((other) => PHASE_COLOURS[other] === PHASE_COLOURS[phase]) === index)
      .slice(0, DRAWN_PHASES);
  }, [runs]);
  const draw = useCallback<Drawing>(
    (palette) => {
      const bars = (color: string, of: (run: JobRun) => number) =>
        ({
          type: 'bar',
          stack: 'run',
          barMaxWidth: 44,
          color,
          data: ordered.map(of),
        }) as const;
      const named = (run: JobRun) => phases.reduce((sum, phase) => sum + (run.phases[phase] ?? 0), 0);
      return {
        grid: { left: 8, right: 8, top: 20, bottom: 24 },
        xAxis: { type: 'category', data: ordered.map(({ startedAt }) => utcTime(startedAt).slice(5, 16)) },
        yAxis: valueAxis(
          ordered.map(({ durationMs }) => durationMs),
          'ms',
        ),
        series: [
          ...phases.map((phase) => bars(palette[PHASE_COLOURS[phase]], (run) => run.phases[phase] ?? 0)),
          bars(palette.slate, (run) => Math.max(0, run.durationMs - named(run))),
          {
            type: 'scatter',
            symbolSize: ordered.length > 60 ? 5 : 9,
            symbolOffset: [0, -9],
            data: ordered.map((run) => {
              const { symbol, colour } = markOf(run);
              return { value: run.durationMs, symbol, itemStyle: { color: palette[colour], opacity: 1 } };
            }),
          },
        ],
      };
    },
    [ordered, phases],
  );
  const columns: Column<JobRun>[] = [
    { header: 'Verdict', width: '10rem', cell: (run) => <Verdict {...run} /> },
    {
      header: 'Started',
      kind: 'text',
      cell: ({ analysisId, startedAt, applicationId, slower, missingWrites }) => (
        <>
          {analysisId ? <Link to={`/analyses/${analysisId}`}>{utcTime(startedAt)}</Link> : utcTime(startedAt)}{' '}
          {slower && <Tag tone="warning">{number(slower.ratio)} times the usual duration</Tag>}
          {missingWrites.length > 0 && <div>This run did not make its usual writes to {missingWrites.join(', ')}.</div>}
          <Muted>
            {dotted(applicationId, slower?.phase && `${humanise(slower.phase)} added ${duration(slower.addedMs)}`)}
          </Muted>
        </>
      ),
    },
    {
      header: 'Longest phase',
      cell: (run) => {
        const [phase, time] = Object.entries(run.phases).sort(([, a], [, b]) => b - a)[0] ?? [];
        return phase && <Muted>{dotted(humanise(phase), duration(time ?? 0))}</Muted>;
      },
    },
    { header: 'Duration', kind: 'number', cell: ({ durationMs }) => duration(durationMs) },
    {
      header: 'Compare',
      kind: 'control',
      width: '1%',
      cell: (run) => {
        if (run.slower && run.analysisId)
          return <Link to={comparisonWithUsual(run.analysisId)}>Compare with usual</Link>;
        const before = runs[runs.indexOf(run) + 1];
        return (
          before?.analysisId &&
          run.analysisId && (
            <Link to={`/compare?before=${before.analysisId}&after=${run.analysisId}`}>Compare with previous</Link>
          )
        );
      },
    },
  ];
  return (
    <>
      <Chart
        label="The time of each run, by phase. The table below lists the runs."
        height={220}
        draw={draw}
        describe={({ dataIndex }) => {
          const run = ordered[dataIndex];
          if (!run) return [];
          const times = Object.entries(run.phases).sort(([, a], [, b]) => b - a);
          return [
            dotted(utcTime(run.startedAt), duration(run.durationMs), verdictText(run)),
            ...times.slice(0, 6).map(([phase, time]) => `${humanise(phase)}: ${duration(time)}`),
          ];
        }}
        onPick={({ dataIndex }) => {
          const id = ordered[dataIndex]?.analysisId;
          if (id) void navigate(`/analyses/${id}`);
        }}
      />
      <Group gap="2px 16px" fz="xs" c="dimmed">
        From the bottom:
        {phases.map((phase) => (
          <span key={phase}>
            <PhaseName phase={phase} />
          </span>
        ))}
        <span>
          <Swatch colour="slate" />
          Other
        </span>
      </Group>
      <Group gap="2px 16px" fz="xs" c="dimmed">
        Above each bar:
        {[...new Set(runs.map(markOf))].map(({ glyph, colour, name }) => (
          <span key={name}>
            <span aria-hidden style={{ color: `var(--${colour})` }}>
              {glyph}
            </span>{' '}
            {name}
          </span>
        ))}
      </Group>
      <DataTable label="Runs" columns={columns} rows={runs} pageSize={10} cards />
    </>
  );
}
