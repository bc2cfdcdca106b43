import { useCallback, useMemo } from 'react';
import type { Run } from '../api/client';
import { Chart, ZOOM, type Drawing, type Point } from '../design/Chart';
import { LANE_HEIGHT, laneAxis, laneMargin, laneSeries } from '../design/lanes';
import { PHASE_COLOURS, PHASES } from '../design/phases';
import { useParameters } from '../design/useParameters';
import { clip, count, dotted, duration, spoken } from '../design/words';
import { stageKey, stageName } from './Stages';

const GAPS: Record<Run['driverGaps'][number]['kind'], string> = {
  'start-up': 'The application was starting',
  working: 'The driver worked alone',
  between: "The application's own code ran, or it waited",
  waiting: 'The stream waited for its trigger or for data',
  'shut-down': 'The application was ending',
};

const MOST_FLAGS = 8;
const EXECUTORS_HEIGHT = 36;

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

export function RunTimeline({ run }: { run: Run }) {
  const parameters = useParameters();
  const phases = useMemo(() => PHASES.filter((phase) => run.stages.some((stage) => stage.phase === phase)), [run]);
  const executors = useMemo(() => executorCounts(run), [run]);
  const lanesHeight = (phases.length + 1) * LANE_HEIGHT;

  const draw = useCallback<Drawing>(
    (palette, width) => {
      const flagged = new Set(run.stages.filter(({ status }) => status === 'failed').slice(-MOST_FLAGS));
      const within = (startMs: number, durationMs: number) => {
        const from = Math.max(0, startMs - run.startMs);
        return { from, to: from + durationMs };
      };
      const stages = run.stages.map((stage) => ({
        ...within(stage.startMs, stage.durationMs),
        lane: phases.indexOf(stage.phase),
        fill: palette[stage.status === 'failed' ? 'critical' : PHASE_COLOURS[stage.phase]],
        name: `Stage ${stageName(stage)}`,
        flag: flagged.has(stage) ? 'failed' : undefined,
      }));
      const gaps = run.driverGaps.map((gap) => ({
        ...within(gap.startMs, gap.durationMs),
        lane: phases.length,
        fill: palette.slate,
        hollow: gap.kind !== 'working',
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
          { ...sides, top: 0, height: lanesHeight },
          { ...sides, top: lanesHeight + 12, height: EXECUTORS_HEIGHT },
        ],
        xAxis: [
          { ...time, axisLabel: { show: false } },
          {
            ...time,
            gridIndex: 1,
            axisLabel: { showMaxLabel: false, formatter: (value: number) => elapsed(value, run.durationMs) },
          },
        ],
        yAxis: [
          laneAxis([...phases.map(spoken), 'Driver alone'], width),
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
          laneSeries(stages, palette),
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
    [run, phases, executors, lanesHeight],
  );

  function describe({ seriesIndex, dataIndex }: Point): string[] {
    const stage = seriesIndex === 0 && run.stages[dataIndex];
    if (stage) {
      return [
        `Stage ${stageName(stage)}: ${spoken(stage.phase)}`,
        dotted(duration(stage.durationMs), count(stage.tasks, 'task'), stage.status),
        clip(stage.description || stage.name, 160),
      ];
    }
    const gap = seriesIndex === 1 && run.driverGaps[dataIndex];
    if (gap) {
      const guess = gap.phase === 'unknown' ? '' : `Inferred phase: ${spoken(gap.phase)}`;
      return [`No stage ran for ${duration(gap.durationMs)}`, GAPS[gap.kind], guess];
    }
    const [at = 0, up = 0] = executors[dataIndex] ?? [];
    return [count(up, 'executor'), `${duration(at)} into the run`];
  }

  return (
    <Chart
      label={`Timeline of ${count(run.stages.length, 'stage')} by phase. The table of stages below has the same facts.`}
      height={lanesHeight + EXECUTORS_HEIGHT + 66}
      draw={draw}
      describe={describe}
      onPick={({ seriesIndex, dataIndex }) => {
        const stage = seriesIndex === 0 && run.stages[dataIndex];
        if (stage) parameters.set({ stage: stageKey(stage) });
      }}
    />
  );
}
