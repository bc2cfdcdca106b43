import { Group } from '@mantine/core';
import { Link } from 'react-router';
import type { Report } from '../api/client';
import { Status, toneOf } from '../design/Status';

/** The verdict on one line, above a page of detail. */
export function Headline({ report, to }: { report: Report; to: string }) {
  return (
    <Group className="notice" data-tone={toneOf(report.verdict)} gap="4px 12px">
      <Status level={report.verdict} />
      <span style={{ flex: '1 1 16rem' }}>{report.summary}</span>
      <Link to={to}>Read the report</Link>
    </Group>
  );
}
