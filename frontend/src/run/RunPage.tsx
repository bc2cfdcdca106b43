import { Stack, Text } from '@mantine/core';
import { useParams } from 'react-router';
import { useDiagnosis } from '../analyses/diagnosis';
import type { Report, Run } from '../api/client';
import { Facts, Panel, Tab } from '../design/layout';
import { useAnchor } from '../design/useAnchor';
import { bytes, duration, number, spoken } from '../design/words';
import { Headline } from '../report/Headline';
import { Trace } from '../report/Trace';
import { NotFound } from '../Shell';
import { Batches } from './Batches';
import { Executors } from './Executors';
import { PhaseTimes, Writes } from './PhaseTimes';
import { Queries } from './Queries';
import { RunPicture } from './RunPicture';
import { RunSettings } from './RunSettings';
import { Stages } from './Stages';

export function RunPage() {
  const { report } = useDiagnosis();
  const { index } = useParams();
  const run = report.runs[Number(index)];
  useAnchor();
  return run ? <RunView key={index} run={run} report={report} /> : <NotFound />;
}

function RunView({ run, report }: { run: Run; report: Report }) {
  const { totals } = run;
  const traced = report.findings.filter(
    ({ trace }) => trace && (trace.source === run.source || run === report.runs.at(-1)),
  );
  return (
    <Tab title={`The run of ${run.name || 'an unnamed application'}`}>
      <Headline report={report} to=".." />
      <RunPicture run={run} report={report}>
        <Facts
          items={[
            ['Outcome', spoken(run.outcome)],
            ['Duration', duration(run.durationMs)],
            ['Stages', number(totals.stages)],
            ['Tasks', number(totals.tasks)],
            ['Failed tasks', totals.failedTasks > 0 && number(totals.failedTasks)],
            ['Task time', duration(totals.executorRunTimeMs)],
            ['Shuffled', bytes(totals.shuffleWriteBytes)],
            ['Spilled', totals.diskSpillBytes > 0 && bytes(totals.diskSpillBytes)],
          ]}
        />
      </RunPicture>
      {traced.length > 0 && (
        <Panel id="trace" title="The error">
          {traced.map(({ key, title, trace }) => (
            <Stack key={key} gap={4}>
              <Text size="sm">{title}</Text>
              {trace && <Trace trace={trace} />}
            </Stack>
          ))}
        </Panel>
      )}
      <PhaseTimes run={run} />
      <Writes run={run} />
      <Batches run={run} />
      <Stages run={run} />
      <Queries run={run} />
      <Executors run={run} />
      <RunSettings run={run} />
    </Tab>
  );
}
