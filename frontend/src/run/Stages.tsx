import { Stack, Text, Title } from '@mantine/core';
import { useMemo } from 'react';
import { Link } from 'react-router';
import type { Run } from '../api/client';
import { Code } from '../design/Code';
import { DataTable, type Column } from '../design/DataTable';
import { Detail, DetailLink } from '../design/Detail';
import { Bar, Facts, Muted, Panel } from '../design/layout';
import { PHASE_COLOURS } from '../design/phases';
import { Search } from '../design/Search';
import { Empty } from '../design/states';
import { Status } from '../design/Status';
import { useParameters } from '../design/useParameters';
import { bytes, clip, duration, number, percent, spoken } from '../design/words';
import { PhaseName } from './PhaseTimes';

type Stage = Run['stages'][number];

export const stageKey = ({ id, attempt }: Stage) => `${id}.${attempt}`;
export const stageName = (stage: Stage) => (stage.attempt > 0 ? stageKey(stage) : String(stage.id));

function figure(header: string, of: (stage: Stage) => number, spell: (value: number) => string): Column<Stage> {
  return { header, kind: 'number', sortBy: of, cell: (stage) => of(stage) > 0 && spell(of(stage)) };
}

const COLUMNS: Column<Stage>[] = [
  {
    header: 'Stage',
    sortBy: ({ id }) => id,
    cell: (stage) => <DetailLink to={{ stage: stageKey(stage) }}>Stage {stageName(stage)}</DetailLink>,
  },
  { header: 'Phase', sortBy: ({ phase }) => phase, cell: ({ phase }) => <PhaseName phase={phase} /> },
  {
    header: "Spark's label",
    kind: 'text',
    cell: ({ status, description, name }) => (
      <>
        {status === 'failed' && <Status level="failed" />}
        <Muted>{clip(description || name, 90)}</Muted>
      </>
    ),
  },
  figure('Time', ({ durationMs }) => durationMs, duration),
  figure('Tasks', ({ tasks }) => tasks, number),
  figure('Slowest task', ({ taskDurationMs }) => taskDurationMs.at(-1) ?? 0, duration),
  figure('Read', ({ inputBytes, shuffleReadBytes }) => inputBytes + shuffleReadBytes, bytes),
  figure('Shuffled', ({ shuffleWriteBytes }) => shuffleWriteBytes, bytes),
  figure('Spilled', ({ diskSpillBytes }) => diskSpillBytes, bytes),
];

export function Stages({ run }: { run: Run }) {
  const parameters = useParameters();
  const wanted = parameters.get('q')?.trim().toLowerCase() ?? '';
  const rows = useMemo(
    () =>
      run.stages.filter((stage) =>
        `stage ${stageName(stage)} ${stage.phase} ${spoken(stage.phase)} ${stage.status} ${stage.description} ${stage.name}`
          .toLowerCase()
          .includes(wanted),
      ),
    [run, wanted],
  );
  const chosen = run.stages.find((stage) => stageKey(stage) === parameters.get('stage'));
  return (
    run.stages.length > 0 && (
      <Panel id="stages" title="Stages" actions={<Search label="Filter stages" small />}>
        {rows.length > 0 ? (
          <DataTable key={wanted} label="Stages" columns={COLUMNS} rows={rows} largest="Time" pageSize={10} />
        ) : (
          <Empty title="No stage matches">Try a stage&apos;s number, a phase, or the word “failed”.</Empty>
        )}
        <Detail parameter="stage" title={chosen && `Stage ${stageName(chosen)}: ${spoken(chosen.phase)}`}>
          {chosen && <StageDetail stage={chosen} run={run} />}
        </Detail>
      </Panel>
    )
  );
}

function StageDetail({ stage, run }: { stage: Stage; run: Run }) {
  const parameters = useParameters();
  const size = (value: number) => value > 0 && bytes(value);
  return (
    <>
      <div>
        <Text size="sm">{clip(stage.description, 600)}</Text>
        <Muted>{stage.name}</Muted>
      </div>
      <Facts
        items={[
          ['Outcome', spoken(stage.status)],
          ['Part of', stage.operation],
          ['Also ran', stage.fusedPhases.map(spoken).join(', ')],
          ['Time', duration(stage.durationMs)],
          ['Tasks', number(stage.tasks)],
          ['Failed tasks', stage.failedTasks > 0 && number(stage.failedTasks)],
          ['Task time', duration(stage.runTimeMs)],
          ['Garbage collection', stage.runTimeMs > 0 && percent(stage.gcTimeMs / stage.runTimeMs)],
          ['Input', size(stage.inputBytes)],
          ['Shuffle read', size(stage.shuffleReadBytes)],
          ['Shuffle written', size(stage.shuffleWriteBytes)],
          ['Output', size(stage.outputBytes)],
          ['Spilled', size(stage.diskSpillBytes)],
        ]}
      />
      {stage.failureReason && <Code copy="the error">{stage.failureReason}</Code>}
      {stage.taskDurationMs.length === 0 && <Muted>No task of this stage succeeded, so it has no distribution.</Muted>}
      <Distribution title="Time of a task" stage={stage} values={stage.taskDurationMs} spell={duration} />
      <Distribution title="Bytes that a task read" stage={stage} values={stage.taskReadBytes} spell={bytes} />
      {run.queries.some(({ id }) => id === stage.queryId) && (
        <Link to={parameters.href({ stage: null, query: stage.queryId })} preventScrollReset>
          See the plan of query {stage.queryId}
        </Link>
      )}
    </>
  );
}

const QUANTILES = ['Least', 'Lower quartile', 'Median', 'Upper quartile', 'Most'];

interface DistributionProps {
  title: string;
  stage: Stage;
  values: number[];
  spell: (value: number) => string;
}

function Distribution({ title, stage, values, spell }: DistributionProps) {
  const [, , median = 0, , most = 0] = values;
  const columns: Column<{ name: string; value: number }>[] = [
    { header: 'Tasks', width: '8rem', cell: ({ name }) => name },
    { header: 'Value', kind: 'number', width: '6rem', cell: ({ value }) => spell(value) },
    {
      header: 'As a bar',
      kind: 'control',
      cell: ({ value }) => <Bar share={value / most} colour={PHASE_COLOURS[stage.phase]} />,
    },
  ];
  const rows = values.map((value, index) => ({ name: QUANTILES[index] ?? '', value }));
  return (
    most > 0 && (
      <Stack gap={2}>
        <Title order={3}>{title}</Title>
        {median > 0 && most >= 2 * median && <Muted>The most is {number(most / median)} times the median.</Muted>}
        <DataTable label={title} columns={columns} rows={rows} />
      </Stack>
    )
  );
}
