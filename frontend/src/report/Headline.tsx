import { Link } from 'react-router';
import type { Finding, Report } from '../api/client';
import { Notice } from '../design/Status';

/** The verdict on one line, above a page of detail. */
export function Headline({ report, to }: { report: Report; to: string }) {
  return (
    <Notice level={report.verdict} action={<Link to={to}>Read the report</Link>}>
      {report.summary}
    </Notice>
  );
}

/** What was found in one stage, query or instant. */
export function FoundHere({ findings }: { findings: Finding[] }) {
  return findings.map(({ key, severity, title }) => (
    <Notice key={key} level={severity}>
      {title}
    </Notice>
  ));
}
