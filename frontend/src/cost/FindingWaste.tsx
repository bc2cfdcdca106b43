import { Link, useOutletContext } from 'react-router';
import { api, type Analysis, type Finding } from '../api/client';
import { Muted } from '../design/layout';
import { monthlyParts, wasteText } from './format';

/** A finding's waste. In the report of a job's run, also what its cause wastes in a month. */
export function FindingWaste({ finding }: { finding: Finding }) {
  const job = useOutletContext<{ analysis: Analysis } | null | undefined>()?.analysis.jobId ?? undefined;
  const query = { job, id: finding.id };
  const enabled = Boolean(job) && !finding.waste?.countedIn;
  const row = api.useQuery('get', '/api/v1/waste', { params: { query } }, { enabled }).data?.items[0];
  return (
    <>
      {wasteText(finding)}
      {enabled && row?.monthlyCoreHours != null && (
        <Muted>
          <Link to={`/jobs/${job ?? ''}#cost`}>In a month</Link>: {monthlyParts(row).join(', ')}. {row.basis}
        </Muted>
      )}
    </>
  );
}
