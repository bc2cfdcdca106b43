import { Button, Stack, Text, Title } from '@mantine/core';
import { useDiagnosis } from '../analyses/AnalysisFrame';
import type { Finding, Report } from '../api/client';
import { Facts, Muted, Panel } from '../design/layout';
import { Status, toneOf } from '../design/Status';
import { capitalised, count, moment, number } from '../design/words';
import { FindingCard, particulars } from './FindingCard';

export function ReportPage() {
  const { analysis, report, addEvidence } = useDiagnosis();
  const keys = new Set(report.findings.map(({ key }) => key));
  const roots = report.findings.filter(({ causedBy }) => !causedBy || !keys.has(causedBy));
  const headline = report.findings[0]?.title === report.summary ? report.findings[0] : undefined;
  const unread = report.inputs.filter(({ status }) => status === 'unreadable');
  return (
    <>
      <Verdict report={report} headline={headline} />
      {unread.map(({ name, note }, index) => (
        <div key={index} className="notice" data-tone="warning">
          <Status level="warning">Not read</Status>
          <div>
            {name}: {note}
          </div>
        </div>
      ))}
      <div className="with-aside">
        <Stack>
          {roots.map((finding) => (
            <FindingCard
              key={finding.key}
              finding={finding}
              report={report}
              base={`/analyses/${analysis.id}`}
              headline={finding === headline}
            />
          ))}
          <Checks report={report} open={roots.length === 0} />
        </Stack>
        <Stack>
          <Gaps report={report} onAdd={addEvidence} />
          <Inputs report={report} />
        </Stack>
      </div>
    </>
  );
}

function Verdict({ report, headline }: { report: Report; headline: Finding | undefined }) {
  return (
    <Stack className="verdict" data-tone={toneOf(report.verdict)} gap="xs" align="start">
      <Status level={report.verdict} />
      <Title order={1}>{report.summary}</Title>
      {headline && <Facts items={particulars(headline)} />}
    </Stack>
  );
}

function Checks({ report, open }: { report: Report; open: boolean }) {
  const errored = report.checks.filter(({ outcome }) => outcome === 'errored');
  const clear = report.checks.filter(({ outcome }) => outcome === 'clear');
  const several = report.runs.length > 1 || report.tables.length > 1;
  const list = (checks: Report['checks']) => (
    <ul className="plain-list" style={{ gridTemplateColumns: 'repeat(auto-fill, minmax(15rem, 1fr))' }}>
      {checks.map(({ name, subject, outcome, detail }, index) => (
        <li key={index}>
          <Status level={outcome === 'clear' ? 'healthy' : 'inconclusive'}>{name}</Status>
          <Muted>{[several && subject, detail].filter(Boolean).join(': ')}</Muted>
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {errored.length > 0 && (
        <Panel title={`${count(errored.length, 'check')} could not finish`} note="What they look for may be there.">
          {list(errored)}
        </Panel>
      )}
      {clear.length > 0 && (
        <details className="panel" open={open}>
          <summary>{count(clear.length, 'check')} found nothing wrong</summary>
          {list(clear)}
        </details>
      )}
      {open && errored.length + clear.length === 0 && (
        <Panel title="Nothing could be checked">
          <Text size="sm">Add an event log, an error with its stack trace, or a table.</Text>
        </Panel>
      )}
    </>
  );
}

function Gaps({ report, onAdd }: { report: Report; onAdd: () => void }) {
  const lacking = new Map<string, Set<string>>();
  for (const { outcome, needs, name } of report.checks) {
    if (outcome === 'not-checked') lacking.set(needs ?? '', (lacking.get(needs ?? '') ?? new Set<string>()).add(name));
  }
  return (
    lacking.size + report.nextEvidence.length > 0 && (
      <Panel title={lacking.size > 0 ? 'Not checked' : 'To sharpen this answer'}>
        {lacking.size > 0 && (
          <ul className="plain-list">
            {[...lacking].map(([needs, names]) => (
              <li key={needs}>
                <details className="hanging">
                  <summary>
                    {count(names.size, 'check')} {names.size === 1 ? 'needs' : 'need'} {needs}
                  </summary>
                  <Muted>{[...names].join(', ')}</Muted>
                </details>
              </li>
            ))}
          </ul>
        )}
        {lacking.size > 0 && report.nextEvidence.length > 0 && <Title order={3}>To sharpen this answer</Title>}
        {report.nextEvidence.map((text) => (
          <Text key={text} size="sm">
            {text}
          </Text>
        ))}
        <Button variant="light" size="xs" onClick={onAdd}>
          Add that evidence
        </Button>
      </Panel>
    )
  );
}

const CLOCKS = {
  given: 'as asked',
  now: 'when the table was read',
  'newest-activity': 'the newest sign of activity in this copy. What happened since cannot show',
};

const MOST_INPUTS = 12;

function Inputs({ report: { inputs, asOf, asOfBasis } }: { report: Report }) {
  const ordered = inputs.toSorted((a, b) => Number(b.status === 'read') - Number(a.status === 'read'));
  return (
    <Panel title="What was recognised">
      <ul className="plain-list">
        {ordered.slice(0, MOST_INPUTS).map(({ name, status, kind, note }, index) => (
          <li key={index}>
            <Text size="sm" fw={550}>
              {capitalised(status === 'read' ? (kind ?? status) : status)}
            </Text>
            <Muted>{name}</Muted>
            {note && <Muted>{capitalised(note)}</Muted>}
          </li>
        ))}
      </ul>
      {inputs.length > MOST_INPUTS && (
        <Muted>And {number(inputs.length - MOST_INPUTS)} more, which the JSON download lists.</Muted>
      )}
      {asOf && asOfBasis && (
        <Muted>
          Ages were judged at {moment(asOf)}, {CLOCKS[asOfBasis]}.
        </Muted>
      )}
    </Panel>
  );
}
