import { useCallback } from 'react';
import type { Schemas } from '../api/client';
import { TIME_AXIS, valueAxis } from '../design/axes';
import { Chart, type Drawing } from '../design/Chart';
import { count, utcTime } from '../design/format';
import { Muted } from '../design/layout';

export type RowsPoint = Schemas['HistoryReportPoint'];

const describe = ({ rows, exact }: RowsPoint) => `${exact ? '' : 'about '}${count(rows ?? 0, 'row')}`;

/** A table's rows after each commit, oldest first. Memoise the list: a new one redraws the chart. */
export function RowsOverTime({ points, height = 220 }: { points: RowsPoint[]; height?: number }) {
  const draw = useCallback<Drawing>(
    () => ({
      useUTC: true,
      grid: { left: 64, right: 16, top: 16, bottom: 24 },
      xAxis: TIME_AXIS,
      yAxis: valueAxis(
        points.map(({ rows }) => rows ?? 0),
        '',
      ),
      series: {
        type: 'line',
        // A count holds until the next commit, and the line breaks where it is not known.
        step: 'end',
        data: points.map(({ time, rows, exact }) => ({
          value: [time, rows ?? '-'],
          symbol: exact ? 'circle' : 'emptyCircle',
        })),
        symbolSize: points.length > 80 ? 3 : 7,
        lineStyle: { width: 1.5 },
        areaStyle: { opacity: 0.08 },
      },
    }),
    [points],
  );
  const counted = points.filter(({ rows }) => rows != null);
  const [first, last] = [counted[0], counted.at(-1)];
  if (!first || !last) return <Muted>The table&apos;s metadata gives no row count for these commits.</Muted>;
  return (
    <div>
      <Chart
        label={`Rows over time: from ${describe(first)} at ${utcTime(first.time)} to ${describe(last)} at ${utcTime(last.time)}`}
        height={height}
        draw={draw}
        describe={({ dataIndex }) => {
          const point = points[dataIndex] ?? last;
          return [describe(point), utcTime(point.time), `after ${point.commit}`];
        }}
      />
      {counted.some(({ exact }) => !exact) && <Muted>A hollow point is an estimate.</Muted>}
    </div>
  );
}
