import { Button, Text, Title } from '@mantine/core';
import type { Report } from '../api/client';
import { withoutHints } from '../design/hints';
import { Muted, Panel } from '../design/layout';
import { Prose } from '../design/Prose';
import { Status } from '../design/Status';
import { capitalised, count, utcTime, number } from '../design/format';

export function Checks({ report }: { report: Report }) {
  const open = report.findings.length === 0;
  const errored = report.checks.filter(({ outcome }) => outcome === 'errored');
  const clear = report.checks.filter(({ outcome }) => outcome === 'clear');
  const several = report.runs.length > 1 || report.tables.length > 1;
  const list = (checks: Report['checks']) => (
    <ul className="plain-list" style={{ gridTemplateColumns: 'repeat(auto-fill, minmax(15rem, 1fr))' }}>
      {checks.map(({ name, subject, outcome, detail }, index) => (
        <li key={index}>
          <Status level={outcome === 'clear' ? 'healthy' : 'inconclusive'}>
            <Text span size="sm" c="var(--text)">
              {name}
            </Text>
          </Status>
          <Muted>{[several && subject, detail && withoutHints(detail)].filter(Boolean).join(': ')}</Muted>
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {errored.length > 0 && (
        <Panel title={`${count(errored.length, 'check')} could not finish`} note="A problem may have been missed.">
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

const NOT_CHECKED = 'Checks that need more evidence';

export function MissingEvidence({ report, onAdd }: { report: Report; onAdd: (() => void) | undefined }) {
  const missing = new Map<string, Set<string>>();
  for (const { outcome, needs, name } of report.checks) {
    if (outcome === 'not-checked') missing.set(needs ?? '', (missing.get(needs ?? '') ?? new Set<string>()).add(name));
  }
  return (
    missing.size + report.nextEvidence.length > 0 && (
      <Panel title={report.nextEvidence.length > 0 ? 'Evidence that would help' : NOT_CHECKED}>
        {report.nextEvidence.map((text) => (
          <Prose key={text} size="sm">
            {text}
          </Prose>
        ))}
        {missing.size > 0 && report.nextEvidence.length > 0 && <Title order={3}>{NOT_CHECKED}</Title>}
        {missing.size > 0 && (
          <ul className="plain-list">
            {[...missing]
              .sort(([, a], [, b]) => b.size - a.size)
              .map(([needs, names]) => (
                <li key={needs}>
                  <details className="hanging">
                    <summary>
                      {capitalised(withoutHints(needs))} <small>{count(names.size, 'check')}</small>
                    </summary>
                    <Muted>{[...names].join(', ')}</Muted>
                  </details>
                </li>
              ))}
          </ul>
        )}
        {onAdd && (
          <Button variant="light" size="xs" onClick={onAdd}>
            Add this evidence
          </Button>
        )}
      </Panel>
    )
  );
}

const AS_OF_BASES = {
  given: 'as you requested',
  now: 'when the evidence was read',
  'newest-activity': 'the time of the latest activity in this copy. Later changes are not visible',
};

const MAX_INPUTS = 12;

export function Inputs({ report: { inputs, asOf, asOfBasis } }: { report: Report }) {
  const ordered = inputs.toSorted((a, b) => Number(b.status === 'read') - Number(a.status === 'read'));
  return (
    <Panel title="Analysed inputs">
      <ul className="plain-list">
        {ordered.slice(0, MAX_INPUTS).map(({ name, status, kind, note }, index) => (
          <li key={index}>
            <Text size="sm" fw={550}>
              {capitalised(status === 'read' ? (kind ?? status) : status)}
            </Text>
            <Muted>{name}</Muted>
            {note && <Muted>{capitalised(withoutHints(note))}</Muted>}
          </li>
        ))}
      </ul>
      {inputs.length > MAX_INPUTS && <Muted>The JSON download lists {number(inputs.length - MAX_INPUTS)} more.</Muted>}
      {asOf && asOfBasis && (
        <Muted>
          Ages were measured at {utcTime(asOf)}, {AS_OF_BASES[asOfBasis]}.
        </Muted>
      )}
    </Panel>
  );
}
