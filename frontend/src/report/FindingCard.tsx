import { Group, Stack, Text, Title } from '@mantine/core';
import { Link } from 'react-router';
import type { Finding, Report } from '../api/client';
import { Code } from '../design/Code';
import { Facts, Muted, type Fact } from '../design/layout';
import { LinkButton } from '../design/states';
import { Status } from '../design/Status';
import { bytes, capitalised, dotted, duration, quantity, spoken } from '../design/words';
import { placeOf, placesOf } from './places';
import { Remedies } from './Remedies';
import { Trace } from './Trace';

export const CATEGORIES: Record<Finding['category'], string> = {
  'input-config': 'Input or settings',
  sizing: 'Sizing',
  environment: 'Environment',
  defect: 'A defect',
  'not-a-failure': 'Not a failure',
  unclassified: 'Unclassified',
};

const LANDED = { yes: 'Yes', no: 'No', partly: 'Partly', unknown: 'Cannot tell' };
const RETRY = { safe: 'Safe', 'fails-again': 'Fails the same way', unsafe: 'Not safe', unknown: 'Cannot tell' };

/** What someone who was paged asks first. */
export function particulars({ dataLanded, retry, phase, operation, atStake }: Finding): Fact[] {
  return [
    ['Did the data land?', dataLanded && LANDED[dataLanded]],
    ['Running it again', retry && RETRY[retry]],
    ['Where', phase && phase !== 'unknown' && spoken(phase) + (operation ? ` of ${operation}` : '')],
    ['Time at stake', atStake.timeMs > 0 && duration(atStake.timeMs)],
    ['Data at stake', atStake.bytes > 0 && bytes(atStake.bytes)],
  ];
}

interface Props {
  finding: Finding;
  report: Report;
  /** The address of the analysis. */
  base: string;
  /** Whether the verdict above has already given its title and particulars. */
  headline?: boolean;
}

/** A root cause, with all that follows from it. */
export function FindingCard(props: Props) {
  const { finding, headline } = props;
  const cause = finding.confidence === 'possible' ? 'A possible cause' : 'Root cause';
  return (
    <Stack component="article" className="panel" gap="sm">
      <Group justify="space-between" gap="2px 12px">
        {headline ? (
          <Title order={2}>{finding.id === 'unclassified' ? 'What is known' : cause}</Title>
        ) : (
          <Status level={finding.severity} />
        )}
        <Identity finding={finding} severity={headline} />
        {!headline && (
          <Title order={2} w="100%">
            {finding.title}
          </Title>
        )}
      </Group>
      <Body {...props} />
    </Stack>
  );
}

function Identity({ finding, severity }: { finding: Finding; severity?: boolean }) {
  const { id, confidence, category } = finding;
  return (
    <Muted>
      {dotted(severity && capitalised(finding.severity), capitalised(confidence), CATEGORIES[category])} ·{' '}
      <Link to={`/catalog/${id}`} style={{ display: 'inline-block' }}>
        {id}
      </Link>
    </Muted>
  );
}

function Body({ finding, report, base, headline }: Props) {
  const places = placesOf(finding, report);
  const effects = report.findings.filter(({ causedBy }) => causedBy === finding.key);
  return (
    <>
      <Text className="prose">{finding.explanation}</Text>
      {!headline && <Facts items={particulars(finding)} />}
      {places.length > 0 && (
        <Group gap="xs">
          {places.map(({ name, to }) => (
            <LinkButton key={to} to={`${base}/${to}`}>
              See {name}
            </LinkButton>
          ))}
        </Group>
      )}
      {effects.length > 0 && (
        <>
          <Title order={3} mt={6} mb={-4}>
            It causes
          </Title>
          <div className="effects">
            {effects.map((effect) => (
              <details key={effect.key}>
                <summary>
                  <Status level={effect.severity} />
                  {effect.title}
                </summary>
                <Stack gap="sm">
                  <Identity finding={effect} />
                  <Body finding={effect} report={report} base={base} />
                </Stack>
              </details>
            ))}
          </div>
        </>
      )}
      <Remedies remedies={finding.remedies} />
      <Evidence finding={finding} report={report} base={base} />
    </>
  );
}

function Evidence({ finding: { evidence, measurements, trace }, report, base }: Props) {
  return (
    evidence.length + measurements.length > 0 && (
      <details>
        <summary>Evidence</summary>
        <Stack gap="sm">
          <Facts
            items={measurements.map(({ name, value, unit, threshold }) => [
              capitalised(name),
              <>
                {quantity(value, unit)} {threshold != null && <small>threshold {quantity(threshold, unit)}</small>}
              </>,
            ])}
          />
          {evidence.map((citation, index) => {
            const place = placeOf(citation, report);
            return (
              <Stack key={index} gap={4}>
                <Muted>
                  {citation.source}
                  {citation.locator && ', '}
                  {place ? <Link to={`${base}/${place.to}`}>{citation.locator}</Link> : citation.locator}
                </Muted>
                {citation.excerpt && <Code>{citation.excerpt}</Code>}
              </Stack>
            );
          })}
          {trace && <Trace trace={trace} />}
        </Stack>
      </details>
    )
  );
}
