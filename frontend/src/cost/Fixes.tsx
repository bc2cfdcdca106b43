import type { Schemas } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { bytes, count, duration, utcTime } from '../design/format';
import { Muted, Panel } from '../design/layout';
import { Status } from '../design/Status';
import { figure, price } from './format';

type Fix = Schemas['FixResult'];

const MOST_CHANGES = 6;

const OUTCOMES = {
  worked: ['healthy', 'Fix worked'],
  'did-not-work': ['warning', 'Fix did not work'],
  'cannot-tell-yet': ['waiting', 'Cannot tell yet'],
} as const;

export function FixOutcome({ fix }: { fix: Fix }) {
  const [level, name] = OUTCOMES[fix.outcome];
  return <Status level={level}>{name}</Status>;
}

function savingText(saving: NonNullable<Fix['saving']>) {
  const monthly = price(saving.monthlyPrice, saving.currency);
  if (saving.storedBytes > 0)
    return `It freed ${bytes(saving.storedBytes)}${monthly ? `, or ${monthly} a month` : ''}.`;
  const changes: [number, (size: number) => string | undefined][] = [
    [saving.durationMs, duration],
    [saving.coreHours, (size) => `${figure(size)} core-hours`],
    [saving.memoryGibHours, (size) => `${figure(size)} GiB-hours`],
    [saving.price ?? 0, (size) => price(size, saving.currency)],
  ];
  const listed = (sign: number) =>
    changes.flatMap(([value, format]) => (Math.sign(value) === sign ? [format(Math.abs(value))] : [])).join(', ');
  const pace = saving.runsPerMonth;
  const month = pace && (monthly ?? `${figure(saving.coreHours * pace)} core-hours`);
  const gains = (saving.monthlyPrice ?? saving.coreHours) > 0;
  return (
    `Each run saves ${listed(1)}${listed(-1) && `, and takes ${listed(-1)} more`}.` +
    (pace && gains ? ` At ${count(pace, 'run')} a month, that is ${month}.` : '')
  );
}

const COLUMNS: Column<Fix>[] = [
  { header: 'Outcome', width: '10rem', cell: (fix) => <FixOutcome fix={fix} /> },
  {
    header: 'Finding and change',
    kind: 'text',
    cell: ({ title, reason, saving, changes, changedAt }) => (
      <>
        <b>{title}</b>
        <div>
          {reason} {saving && savingText(saving)}
        </div>
        {changes.slice(0, MOST_CHANGES).map(({ name, before, after, advised }) => (
          <Muted key={name}>
            {name}: from {before ?? 'its default'} to {after ?? 'its default'}
            {advised && ' (named by a remedy)'}
          </Muted>
        ))}
        <Muted>
          {changes.length > MOST_CHANGES && `And ${count(changes.length - MOST_CHANGES, 'more change')}. `}
          First seen at {utcTime(changedAt)}
        </Muted>
      </>
    ),
  },
];

/** What came of the changes that followed findings. It is hidden until there has been one. */
export function Fixes({ fixes = [] }: { fixes?: Fix[] }) {
  return (
    fixes.length > 0 && (
      <Panel id="fixes" title="Did the fix work?">
        <DataTable label="Fixes" columns={COLUMNS} rows={fixes} pageSize={5} cards />
      </Panel>
    )
  );
}
