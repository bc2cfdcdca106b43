/** A bar of a timeline that has something to say, with its ends in pixels. */
export interface LabelledBar {
  lane: number;
  left: number;
  right: number;
  flag?: string;
  isError?: boolean;
  name?: string;
}

export interface Label {
  text: string;
  position: 'inside' | 'left' | 'right';
  left: number;
  right: number;
}

const NARROWEST_NAMED_BAR = 110;

/** A generous estimate for 11 px bold text, with its padding. */
const widthOf = (text: string) => text.length * 6.4 + 10;

function choices({ left, right, flag, name }: LabelledBar): Label[] {
  const middle = (left + right) / 2;
  const inside = [name && flag && `${name} · ${flag}`, flag ?? name].flatMap((text): Label[] =>
    text && right - left > Math.max(NARROWEST_NAMED_BAR, widthOf(text))
      ? [{ text, position: 'inside', left: middle - widthOf(text) / 2, right: middle + widthOf(text) / 2 }]
      : [],
  );
  if (!flag) return inside;
  return [
    ...inside,
    { text: flag, position: 'right', left: right, right: right + widthOf(flag) },
    { text: flag, position: 'left', left: left - widthOf(flag), right: left },
  ];
}

/**
 * The label of each bar that has room for one between `from` and `to`. Errors are placed first, then other flags, and
 * then names. No label covers another.
 */
export function placeLabels<Bar extends LabelledBar>(bars: Bar[], from: number, to: number): Map<Bar, Label> {
  const rank = ({ flag, isError }: Bar) => (flag ? (isError ? 0 : 1) : 2);
  const labels = new Map<Bar, Label>();
  const lanes = new Map<number, Label[]>();
  for (const bar of bars.toSorted((a, b) => rank(a) - rank(b))) {
    const taken = lanes.get(bar.lane) ?? [];
    const label = choices(bar).find(
      ({ left, right }) =>
        left >= from && right <= to && taken.every((other) => right <= other.left || left >= other.right),
    );
    if (!label) continue;
    labels.set(bar, label);
    lanes.set(bar.lane, [...taken, label]);
  }
  return labels;
}
