import { useCallback, useMemo } from 'react';
import type { Run } from '../api/client';
import { Chart, ZOOM, type Drawing, type Point } from '../design/Chart';
import { LANE_HEIGHT, laneAxis, laneMargin, laneSeries, MARKER_HEIGHT, timeMarkers } from '../design/lanes';
import { PHASE_COLOURS, PHASES } from '../design/phases';
import { useParameters } from '../design/useParameters';
import { clip, count, dotted, duration, humanise } from '../design/format';
import { stageKey, type FindingsAt } from '../report/links';
import { stageName, type Stage } from './Stages';

const GAP_KINDS: Record<Run['driverGaps'][number]['kind'], string> = {
  'start-up': 'The application was starting',
  working: 'Only the driver was working',
  between: "The application's own code ran, or it waited",
  waiting: 'The stream waited for its trigger or for data',
  'shut-down': 'The application was ending',
};

const MAX_FLAGS = 8;
const MAX_LANES_PER_PHASE = 4;
const EXECUTORS_HEIGHT = 28;

/** A lane for each phase, and more under it for stages that ran side by side. */
function lanesOf({ stages, durationMs }: Run) {
  const names: string[] = [];
  const lanes = new Map<Stage, number>();
  const tolerance = durationMs / 200;
  const ordered = stages.toSorted((a, b) => a.startMs - b.startMs);
  for (const phase of PHASES) {
    const ends: number[] = [];
    for (const stage of ordered.filter((each) => each.phase === phase)) {
      let lane = ends.findIndex((end) => end <= stage.startMs + tolerance);
      if (lane < 0) lane = ends.length < MAX_LANES_PER_PHASE ? ends.length : ends.indexOf(Math.min(...ends));
      ends[lane] = Math.max(ends[lane] ?? 0, stage.startMs + stage.durationMs);
      lanes.set(stage, names.length + lane);
    }
    names.push(...ends.map((_, lane) => (lane === 0 ? humanise(phase) : '')));
  }
  return { names, lanes };
}

/** How many executors were up, at each time that this changed. */
function executorCounts({ executors, startMs, durationMs }: Run): [number, number][] {
  // A driver is an executor only in local mode, where it has cores.
  const working = executors.filter(({ id, cores }) => id !== 'driver' || cores > 0);
  const changes = working
    .flatMap(({ addedMs, removedMs }) => [
      { at: addedMs, by: 1 },
      ...(removedMs == null ? [] : [{ at: removedMs, by: -1 }]),
    ])
    .sort((a, b) => a.at - b.at);
  let up = 0;
  const steps = changes.map(({ at, by }): [number, number] => [Math.max(0, at - startMs), (up += by)]);
  return [[0, 0], ...steps, [durationMs, up]];
}

/** When the last failed write ended, if it failed on the driver and so has no failed stage to show it. */
function driverFailure({ operations, stages, startMs, durationMs }: Run): number | undefined {
  const write = operations.findLast(({ failed }) => failed);
  if (!write || stages.some(({ operationId, status }) => operationId === write.id && status === 'failed'))
    return undefined;
  return Math.min(durationMs, write.endMs - startMs);
}

/** Such as 1:05, or 2:01:05 past an hour. */
function elapsed(millis: number, whole: number): string {
  if (whole < 120_000) return `${Number((millis / 1000).toFixed(2))} s`;
  const seconds = Math.round(millis / 1000);
  const two = (value: number) => String(value % 60).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  return whole < 3_600_000
    ? `${minutes}:${two(seconds)}`
    : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

export function RunTimeline({ run, findingsAt }: { run: Run; findingsAt: FindingsAt }) {
  const parameters = useParameters();
  const { names, lanes } = useMemo(() => lanesOf(run), [run]);
  const executors = useMemo(() => executorCounts(run), [run]);
  const lanesHeight = (names.length + 1) * LANE_HEIGHT;
  const failedAt = driverFailure(run);
  const top = failedAt === undefined ? 0 : MARKER_HEIGHT;

  const draw = useCallback<Drawing>(
    (palette, width) => {
      const flagged = new Set(run.stages.filter(({ status }) => status === 'failed').slice(-MAX_FLAGS));
      const cited = (stage: Stage) => findingsAt('stage', stageKey(stage)).some(({ severity }) => severity !== 'info');
      const within = (startMs: number, durationMs: number) => {
        const from = Math.max(0, startMs - run.startMs);
        return { from, to: from + durationMs };
      };
      const stages = run.stages.map((stage) => ({
        ...within(stage.startMs, stage.durationMs),
        lane: lanes.get(stage) ?? 0,
        fill: palette[stage.status === 'failed' ? 'critical' : PHASE_COLOURS[stage.phase]],
        name: `Stage ${stageName(stage)}`,
        flag: flagged.has(stage) ? 'failed' : cited(stage) ? 'has a finding' : undefined,
        isError: flagged.has(stage),
      }));
      const gaps = run.driverGaps.map((gap) => ({
        ...within(gap.startMs, gap.durationMs),
        lane: names.length,
        fill: palette.slate,
        outlined: gap.kind !== 'working',
      }));
      const sides = { left: laneMargin(width), right: 12, outerBoundsMode: 'none' } as const;
      // A time axis from 0 steps by round seconds and minutes.
      const time = {
        type: 'time',
        min: 0,
        max: Math.max(1, run.durationMs),
        splitNumber: width < 500 ? 3 : 7,
        axisLine: { show: false },
        splitLine: { show: true },
      } as const;
      return {
        useUTC: true,
        grid: [
          { ...sides, top, height: lanesHeight },
          { ...sides, top: top + lanesHeight + 12, height: EXECUTORS_HEIGHT },
        ],
        xAxis: [
          { ...time, axisLabel: { show: false } },
          {
            ...time,
            gridIndex: 1,
            axisLabel: {
              showMaxLabel: false,
              hideOverlap: true,
              formatter: (value: number) => elapsed(value, run.durationMs),
            },
          },
        ],
        yAxis: [
          laneAxis([...names, 'Driver only'], width),
          {
            type: 'value',
            gridIndex: 1,
            max: 'dataMax',
            interval: Infinity,
            axisLine: { show: false },
            splitLine: { show: false },
            axisLabel: {
              showMinLabel: false,
              verticalAlignMaxLabel: 'top',
              fontSize: width < 500 ? 10 : 12,
              formatter: (most: number) => count(most, 'executor'),
            },
          },
        ],
        dataZoom: [{ ...ZOOM, xAxisIndex: [0, 1] }],
        series: [
          {
            ...laneSeries(stages, palette),
            markLine: timeMarkers(failedAt === undefined ? [] : [failedAt], 'the write failed', palette.critical),
          },
          laneSeries(gaps, palette),
          {
            type: 'line',
            xAxisIndex: 1,
            yAxisIndex: 1,
            step: 'end',
            symbolSize: 8,
            itemStyle: { color: palette.slate, opacity: 0 },
            lineStyle: { width: 1.25 },
            areaStyle: { opacity: 0.12 },
            data: executors,
          },
        ],
      };
    },
    [run, findingsAt, names, lanes, executors, lanesHeight, failedAt, top],
  );

  function describe({ seriesIndex, dataIndex }: Point): string[] {
    const stage = seriesIndex === 0 && run.stages[dataIndex];
    if (stage) {
      return [
        `Stage ${stageName(stage)}: ${humanise(stage.phase)}`,
        dotted(duration(stage.durationMs), count(stage.tasks, 'task'), stage.status),
        clip(stage.description || stage.name, 160),
        ...findingsAt('stage', stageKey(stage)).map(({ title }) => title),
      ];
    }
    const gap = seriesIndex === 1 && run.driverGaps[dataIndex];
    if (gap) {
      const guess = gap.phase === 'unknown' ? '' : `Inferred phase: ${humanise(gap.phase)}`;
      return [`No stage ran for ${duration(gap.durationMs)}`, GAP_KINDS[gap.kind], guess];
    }
    const [at = 0, up = 0] = executors[dataIndex] ?? [];
    return [count(up, 'executor'), `${duration(at)} into the run`];
  }

  return (
    <Chart
      label={`Timeline of ${count(run.stages.length, 'stage')} by phase. The Stages table has the same data.`}
      height={top + lanesHeight + EXECUTORS_HEIGHT + 66}
      draw={draw}
      describe={describe}
      onPick={({ seriesIndex, dataIndex }) => {
        const stage = seriesIndex === 0 && run.stages[dataIndex];
        if (stage) parameters.set({ stage: stageKey(stage) });
      }}
    />
  );
}
