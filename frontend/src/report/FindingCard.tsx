import { Divider, Group, Stack, Title } from '@mantine/core';
import { Link } from 'react-router';
import { useAnalysisContext } from '../analyses/context';
import type { Finding } from '../api/client';
import { FindingWaste } from '../cost/FindingWaste';
import { Code } from '../design/Code';
import { Stats, Muted, type Stat } from '../design/layout';
import { Prose } from '../design/Prose';
import { LinkButton } from '../design/states';
import { Status } from '../design/Status';
import { bytes, capitalised, dotted, duration, quantity, humanise } from '../design/format';
import { LANDED, Retry } from './DataLanded';
import { addressOf, placeOf, placesOf } from './links';
import { Remedies } from './Remedies';
import { Trace } from './Trace';

export const CATEGORIES: Record<Finding['category'], string> = {
  'input-config': 'Input or settings',
  sizing: 'Sizing',
  environment: 'Environment',
  defect: 'Defect',
  'not-a-failure': 'Not a failure',
  unclassified: 'Unclassified',
};

/** The answers that an on-call engineer needs first. */
export function keyStats(finding: Finding): Stat[] {
  const { dataLanded, retry, phase, operation, atStake } = finding;
  const placed = phase && phase !== 'unknown' && phase !== 'query';
  return [
    ['Did the data land?', dataLanded && LANDED[dataLanded]],
    ['If you rerun it', retry && <Retry retry={retry} />],
    ['Where', placed && humanise(phase) + (operation ? ` of ${operation}` : '')],
    ['Time affected', atStake.timeMs > 0 && duration(atStake.timeMs)],
    ['Data affected', atStake.bytes > 0 && bytes(atStake.bytes)],
    ['Waste', finding.waste && <FindingWaste finding={finding} />],
  ];
}

interface Props {
  finding: Finding;
}

/** The finding in the report's summary. Its remedies come first, unless the cause is uncertain. */
export function PrimaryFinding({ finding }: Props) {
  const guess =
    finding.id === 'unclassified' ? 'What is known' : finding.confidence === 'possible' && 'A possible cause';
  const remedies = finding.remedies.length > 0 && (
    <>
      <Title order={2}>{guess ? 'What to try' : 'What to do'}</Title>
      <Remedies remedies={finding.remedies} />
    </>
  );
  const cause = (
    <>
      <Group justify="space-between" gap="2px 12px">
        <Title order={2}>{guess || 'Root cause'}</Title>
        <FindingLabels finding={finding} />
      </Group>
      <Cause finding={finding} />
      <Evidence finding={finding} />
    </>
  );
  return (
    <Stack component="article" className="panel" gap="sm">
      {guess ? cause : remedies}
      {remedies && <Divider my={4} color="var(--line)" />}
      {guess ? remedies : cause}
    </Stack>
  );
}

/** Any other root cause, with the findings that it causes. */
export function FindingCard({ finding }: Props) {
  return (
    <Stack component="article" className="panel" gap="sm">
      <Group justify="space-between" gap="2px 12px">
        <Status level={finding.severity} />
        <FindingLabels finding={finding} />
        <Title order={2} w="100%">
          {finding.title}
        </Title>
      </Group>
      <Body finding={finding} />
    </Stack>
  );
}

/** A list of finding titles, each of which expands to the whole finding. */
export function CollapsedFindings({ findings }: { findings: Finding[] }) {
  return (
    <div className="collapsed">
      {findings.map((finding) => (
        <details key={finding.key}>
          <summary>
            <Status level={finding.severity} />
            {finding.title}
          </summary>
          <Stack gap="sm" pl="md" pb="xs">
            <FindingLabels finding={finding} />
            <Body finding={finding} />
          </Stack>
        </details>
      ))}
    </div>
  );
}

function FindingLabels({ finding: { id, confidence, category } }: Props) {
  return (
    <Muted>
      {dotted(capitalised(confidence), CATEGORIES[category])} ·{' '}
      <Link to={`/catalog/${id}`} style={{ display: 'inline-block' }}>
        {id}
      </Link>
    </Muted>
  );
}

function Body({ finding }: Props) {
  return (
    <>
      <Stats items={keyStats(finding)} />
      <Cause finding={finding} />
      {finding.remedies.length > 0 && (
        <>
          <Title order={3}>What to do</Title>
          <Remedies remedies={finding.remedies} />
        </>
      )}
      <Evidence finding={finding} />
    </>
  );
}

function Cause({ finding }: Props) {
  const { report } = useAnalysisContext();
  const places = placesOf(finding, report);
  const effects = report.findings.filter(({ causedBy }) => causedBy === finding.key);
  return (
    <>
      <Prose>{finding.explanation}</Prose>
      {effects.length > 0 && (
        <Stack className="effects" gap={6}>
          <Title order={3}>It causes</Title>
          <CollapsedFindings findings={effects} />
        </Stack>
      )}
      {places.length > 0 && (
        <Group gap="xs">
          {places.map((place) => (
            <LinkButton key={place.name} to={addressOf(place, report)}>
              See {place.name}
            </LinkButton>
          ))}
        </Group>
      )}
    </>
  );
}

function Evidence({ finding: { evidence, measurements, trace } }: Props) {
  const { report } = useAnalysisContext();
  return (
    evidence.length + measurements.length > 0 && (
      <details>
        <summary>Evidence</summary>
        <Stack gap="sm">
          <Stats
            items={measurements.map(({ name, value, unit, threshold }) => [
              capitalised(name),
              <>
                {quantity(value, unit)} {threshold != null && <small>threshold {quantity(threshold, unit)}</small>}
              </>,
            ])}
          />
          {trace && <Trace trace={trace} />}
          {evidence.map((citation, index) => {
            const place = placeOf(citation, report);
            return (
              <Stack key={index} gap={4}>
                <Muted>
                  {citation.source}
                  {citation.locator && ', '}
                  {place ? <Link to={addressOf(place, report)}>{citation.locator}</Link> : citation.locator}
                </Muted>
                {citation.excerpt && <Code>{citation.excerpt}</Code>}
              </Stack>
            );
          })}
        </Stack>
      </details>
    )
  );
}
