import { Stack, Text } from '@mantine/core';
import { useParams } from 'react-router';
import { useDiagnosis } from '../analyses/AnalysisFrame';
import type { Report, Run } from '../api/client';
import { Facts, Muted, Page, Panel } from '../design/layout';
import { Empty } from '../design/states';
import { useAnchor } from '../design/useAnchor';
import { bytes, dotted, duration, moment, number, spoken } from '../design/words';
import { Headline } from '../report/Headline';
import { Trace } from '../report/Trace';
import { NotFound } from '../Shell';
import { Batches } from './Batches';
import { Executors, RunSettings } from './Executors';
import { PhaseTimes } from './PhaseTimes';
import { Queries } from './Queries';
import { RunTimeline } from './RunTimeline';
import { Stages } from './Stages';

export function RunPage() {
  const { report } = useDiagnosis();
  const { index } = useParams();
  const run = report.runs[Number(index)];
  useAnchor();
  return run ? <RunView key={index} run={run} report={report} /> : <NotFound />;
}

function RunView({ run, report }: { run: Run; report: Report }) {
  const { totals, platform } = run;
  const traced = report.findings.filter(
    ({ trace }) => trace && (trace.source === run.source || run === report.runs.at(-1)),
  );
  return (
    <Page
      title={run.name || 'Unnamed application'}
      note={dotted(
        run.applicationId,
        run.sparkVersion && `Spark ${run.sparkVersion}`,
        platform.hudiVersion && `Hudi ${platform.hudiVersion}`,
        run.startMs > 0 && `started ${moment(run.startMs)}`,
      )}
    >
      <Headline report={report} to=".." />
      <Panel
        id="timeline"
        title="Timeline"
        note="Each bar is a stage, in the lane of its phase. Choose one to see its tasks. An outline is driver time outside any write or query."
      >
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
        {run.stages.length > 0 ? (
          <RunTimeline run={run} />
        ) : (
          <Empty title="No stage ran">Whatever happened, happened on the driver. Add its log to see what.</Empty>
        )}
        {run.omitted.length > 0 && <Muted>Left out of this very long run: {run.omitted.join('; ')}.</Muted>}
      </Panel>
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
      <Batches run={run} />
      <Stages run={run} />
      <Queries run={run} />
      <Executors run={run} />
      <RunSettings run={run} />
    </Page>
  );
}
