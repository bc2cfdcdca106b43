import { useMemo, type ReactNode } from 'react';
import type { Report, Run } from '../api/client';
import { Muted, Panel } from '../design/layout';
import { Empty } from '../design/states';
import { dotted, moment } from '../design/words';
import { findingsIn } from '../report/places';
import { QueryDetail } from './Queries';
import { RunTimeline } from './RunTimeline';
import { StageDetail } from './StageDetail';

/** A run's timeline, and the stage or query that the URL holds open. */
export function RunPicture({ run, report, children }: { run: Run; report: Report; children?: ReactNode }) {
  const findingsAt = useMemo(() => findingsIn(run, report), [run, report]);
  return (
    <Panel
      id="timeline"
      title={`Timeline of ${run.name || 'the run'}`}
      note={dotted(
        run.applicationId,
        run.sparkVersion && `Spark ${run.sparkVersion}`,
        run.platform.hudiVersion && `Hudi ${run.platform.hudiVersion}`,
        run.startMs > 0 && `started ${moment(run.startMs)}`,
      )}
    >
      {children}
      {run.stages.length > 0 ? (
        <div>
          <RunTimeline run={run} findingsAt={findingsAt} />
          <Muted>
            Each bar is a stage: choose one to see its tasks. An outline is driver time outside any write or query. Drag
            the slider&apos;s ends to zoom.
          </Muted>
        </div>
      ) : (
        <Empty title="No stage ran">Whatever happened, happened on the driver. Add its log to see what.</Empty>
      )}
      {run.omitted.length > 0 && <Muted>Left out of this very long run: {run.omitted.join('; ')}.</Muted>}
      <StageDetail run={run} findingsAt={findingsAt} />
      <QueryDetail run={run} findingsAt={findingsAt} />
    </Panel>
  );
}
