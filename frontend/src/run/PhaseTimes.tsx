import { NativeSelect } from '@mantine/core';
import type { Run } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { Bar, Muted, Panel, Swatch } from '../design/layout';
import { PHASE_COLOURS, type Phase } from '../design/phases';
import { useParameters } from '../design/useParameters';
import { capitalised, clip, dotted, duration, number, percent, spoken } from '../design/words';

type PhaseTime = Run['phases'][number];

export function PhaseName({ phase }: { phase: Phase }) {
  return (
    <>
      <Swatch colour={PHASE_COLOURS[phase]} />
      {spoken(phase)}
    </>
  );
}

const operationName = ({ operation, table, instant, durationMs, failed }: Run['operations'][number]) =>
  dotted(
    spoken(operation) + (table ? ` of ${clip(table, 40)}` : ''),
    instant,
    duration(durationMs),
    failed && 'failed',
  );

/** Where the time went, in the whole run or in one of its writes and services. */
export function PhaseTimes({ run }: { run: Run }) {
  const parameters = useParameters();
  const asked = parameters.get('write');
  const longest = run.operations.toSorted((a, b) => b.durationMs - a.durationMs)[0];
  const operation = asked === 'all' ? undefined : (run.operations.find(({ id }) => String(id) === asked) ?? longest);
  const phases = operation?.phases ?? run.phases;
  if (run.phases.length === 0) return null;

  const whole = Math.max(
    1,
    phases.reduce((sum, { durationMs }) => sum + durationMs, 0),
  );
  const columns: Column<PhaseTime>[] = [
    { header: 'Phase', width: '12rem', cell: ({ phase }) => <PhaseName phase={phase} /> },
    { header: 'Time', kind: 'number', cell: ({ durationMs }) => duration(durationMs) },
    { header: 'Share', kind: 'number', cell: ({ durationMs }) => percent(durationMs / whole) },
    {
      header: 'Share as a bar',
      kind: 'control',
      width: '24%',
      cell: ({ phase, durationMs }) => <Bar share={durationMs / whole} colour={PHASE_COLOURS[phase]} />,
    },
    { header: 'Driver alone', kind: 'number', cell: ({ driverMs }) => driverMs > 0 && duration(driverMs) },
    { header: 'Tasks', kind: 'number', cell: ({ tasks }) => tasks > 0 && number(tasks) },
  ];
  if (phases.some(({ taskCount }) => taskCount)) {
    columns.push({
      header: 'What sets its task count',
      kind: 'text',
      cell: ({ taskCount }) => <Muted>{capitalised(taskCount)}</Muted>,
    });
  }
  return (
    <Panel
      id="phases"
      title="Time by phase"
      actions={
        run.operations.length > 0 && (
          <NativeSelect
            size="xs"
            aria-label="Write or service"
            value={operation ? String(operation.id) : 'all'}
            onChange={(event) => parameters.set({ write: event.currentTarget.value })}
            data={[
              { value: 'all', label: dotted('The whole run', duration(run.durationMs)) },
              ...run.operations.map((each) => ({ value: String(each.id), label: operationName(each) })),
            ]}
          />
        )
      }
    >
      <DataTable label="Time by phase" columns={columns} rows={phases} pageSize={Infinity} />
    </Panel>
  );
}
