import { Stack, Text } from '@mantine/core';
import { useParams } from 'react-router';
import { useAnalysisContext } from '../analyses/context';
import type { Report, Run } from '../api/client';
import { RunCost } from '../cost/RunCost';
import { Stats, Panel, Tab } from '../design/layout';
import { Status } from '../design/Status';
import { useAnchor } from '../design/useAnchor';
import { bytes, duration, number, humanise } from '../design/format';
import { RunCommits } from '../history/RunCommits';
import { DataLanded, UnsafeRetry } from '../report/DataLanded';
import { VerdictBanner } from '../report/VerdictBanner';
import { Trace } from '../report/Trace';
import { OUTCOMES } from '../report/Verdict';
import { NotFound } from '../Shell';
import { Batches } from './Batches';
import { Executors } from './Executors';
import { PhaseTimes, Writes } from './PhaseTimes';
import { Queries } from './Queries';
import { RunOverview } from './RunOverview';
import { RunSettings } from './RunSettings';
import { Stages } from './Stages';
import { TimeParts } from './TimeParts';

export function RunPage() {
  const { report } = useAnalysisContext();
  const { index } = useParams();
  const run = report.runs[Number(index)];
  useAnchor();
  return run ? <RunView key={index} run={run} report={report} /> : <NotFound />;
}

function RunView({ run, report }: { run: Run; report: Report }) {
  const { analysis } = useAnalysisContext();
  const { totals } = run;
  const [level] = OUTCOMES[run.outcome];
  const traced = report.findings.filter(
    ({ trace }) => trace && (trace.source === run.source || run === report.runs.at(-1)),
  );
  return (
    <Tab title={`The run of ${run.name || 'an unnamed application'}`}>
      <VerdictBanner analysis={analysis} to=".." />
      <UnsafeRetry report={report} />
      <RunOverview run={run} report={report}>
        <Stats
          items={[
            [
              'Outcome',
              <Status key="outcome" level={level}>
                {humanise(run.outcome)}
              </Status>,
            ],
            ['Duration', duration(run.durationMs)],
            ['Stages', number(totals.stages)],
            ['Tasks', number(totals.tasks)],
            ['Failed tasks', totals.failedTasks > 0 && number(totals.failedTasks)],
            ['Task time', duration(totals.executorRunTimeMs)],
            ['Shuffle write', bytes(totals.shuffleWriteBytes)],
            ['Disk spill', totals.diskSpillBytes > 0 && bytes(totals.diskSpillBytes)],
          ]}
        />
      </RunOverview>
      <DataLanded run={run} />
      {run.tables.length > 0 && <RunCommits analysis={analysis.id} />}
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
      <TimeParts run={run} report={report} />
      <RunCost run={run} />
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
