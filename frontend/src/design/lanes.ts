import type { CustomSeriesOption } from 'echarts';
import { FONT, type Palette } from './tokens';
import { placeLabels, type Label } from './labels';

/** A span of time in one lane of a timeline. */
interface Span {
  lane: number;
  from: number;
  to: number;
  fill: string;
  /** For an instant that has not completed, or time in which no work was done. */
  outlined?: boolean;
  /** A word beside it, such as "failed". */
  flag?: string;
  /** Draws the flag in the error colour. */
  isError?: boolean;
  /** Written in the bar, where there is room. */
  name?: string;
}

interface Frame {
  x: number;
  width: number;
}

/** A chart series that draws spans as bars, over a category axis of lanes. */
export function laneSeries(spans: Span[], colours: Palette): CustomSeriesOption {
  return {
    type: 'custom',
    clip: true,
    progressive: 0,
    encode: { x: [1, 2], y: 0 },
    data: spans.map(({ lane, from, to }) => [lane, from, to]),
    renderItem({ dataIndex, coordSys, context }, chart) {
      const span = spans[dataIndex];
      if (!span) return null;
      const barOf = (each: Span) => {
        const [left = 0, middle = 0] = chart.coord([each.from, each.lane]);
        const [right = 0] = chart.coord([each.to, each.lane]);
        return { ...each, span: each, left, middle, right: Math.max(right, left + (each.flag ? 6 : 3)) };
      };
      // ECharts resets the context on each redraw.
      const drawn = context as { labels?: Map<Span, Label>; last?: Map<string, [left: number, right: number]> };
      if (!drawn.labels) {
        const frame = coordSys as unknown as Frame;
        const bars = spans.filter(({ flag, name }) => flag ?? name).map(barOf);
        drawn.labels = new Map(
          [...placeLabels(bars, frame.x, frame.x + frame.width)].map(([bar, label]) => [bar.span, label]),
        );
      }
      const { text, position } = drawn.labels.get(span) ?? {};
      const fitsText = position === 'inside';
      const { left, middle, right } = barOf(span);
      const width = right - left;

      // Skip a bar that the previous one covers, as most do in a long run.
      drawn.last ??= new Map();
      const look = `${span.lane} ${span.fill}`;
      const [from = Infinity, to = 0] = drawn.last.get(look) ?? [];
      if (!span.flag && !text && left >= from && right < to + 0.75) return null;
      drawn.last.set(look, [left, right]);
      return {
        type: 'rect',
        z2: span.flag ? 10 : 0,
        shape: { x: left, y: middle - 8, width, height: 16, r: width > 6 ? 2 : 0 },
        style: {
          fill: span.outlined ? `${span.fill}33` : span.fill,
          stroke: span.outlined ? span.fill : colours.surface,
          lineWidth: span.outlined ? 1 : width > 6 ? 0.75 : 0,
        },
        ...(text && {
          textConfig: { position, distance: 3 },
          textContent: {
            type: 'text',
            z2: 11,
            style: {
              text,
              font: `600 11px ${FONT}`,
              padding: [1, 4],
              borderRadius: 3,
              fill: fitsText ? colours.surface : span.isError ? colours.critical : colours.text,
              backgroundColor: fitsText ? undefined : colours.surface,
            },
          },
        }),
      };
    },
  };
}

/** The space above the lanes for a time marker's label. */
export const MARKER_HEIGHT = 18;

/** Dashed lines across the lanes, with their label above. */
export function timeMarkers(times: number[], label: string, color: string): CustomSeriesOption['markLine'] {
  return {
    silent: true,
    symbol: 'none',
    lineStyle: { color },
    label: { position: 'start', align: 'right', formatter: label, color },
    data: times.map((xAxis) => ({ xAxis })),
  };
}

export const LANE_HEIGHT = 28;

export function laneAxis(names: string[], width: number) {
  return {
    type: 'category',
    data: names,
    inverse: true,
    axisLine: { show: false },
    splitLine: { show: true },
    axisLabel: {
      interval: 0,
      lineHeight: 12,
      fontSize: width < 500 ? 10 : 12,
      width: laneMargin(width) - 10,
      overflow: 'break',
    },
  } as const;
}

export const laneMargin = (width: number) => (width < 500 ? 74 : 136);
