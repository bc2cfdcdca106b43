import { Select, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { Link } from 'react-router';
import { api, LIST, useAnalysis, type Schemas } from '../api/client';
import { SettingValue } from '../design/Code';
import { DataTable, type Column } from '../design/DataTable';
import { Bar, Stats, Muted, Page, Panel } from '../design/layout';
import { Empty, Failure, LinkButton, Loaded, Loading } from '../design/states';
import { Status, Tag, toneOf } from '../design/Status';
import { useParameters } from '../design/useParameters';
import { capitalised, clip, dotted, duration, utcTime, quantity } from '../design/format';
import { verdictOf, verdictText } from '../report/Verdict';
import { USUAL } from './links';

type Comparison = Schemas['Comparison'];

export function ComparePage() {
  const parameters = useParameters();
  const after = parameters.get('after');
  const withUsual = parameters.get('before') === USUAL;
  const slow = useAnalysis(withUsual ? after : null);
  const job = slow.data?.jobId;
  const usual = api.useQuery(
    'get',
    '/api/v1/jobs/{id}/usual-run',
    { params: { path: { id: job ?? '' }, query: { analysis: after ?? '' } } },
    { enabled: Boolean(job) },
  );
  const before = withUsual ? (usual.data?.analysisId ?? undefined) : parameters.get('before');
  const comparison = api.useQuery(
    'get',
    '/api/v1/analyses/{id}/compare/{other}',
    { params: { path: { id: before ?? '', other: after ?? '' } } },
    { enabled: Boolean(before && after) },
  );
  return (
    <Page title="Compare two runs" note="See what changed, and which change explains the difference.">
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Picker label="Before" id={before} onPick={(id) => parameters.set({ before: id })} />
        <Picker label="After" id={after} onPick={(id) => parameters.set({ before, after: id })} />
      </SimpleGrid>
      <Failure title="There is no usual run to compare with" error={slow.error ?? usual.error} />
      {slow.isLoading || usual.isLoading ? (
        <Loading what="a usual run" />
      ) : before && after ? (
        <Loaded query={comparison} what="the comparison">
          {(found) => <Differences comparison={found} before={before} after={after} />}
        </Loaded>
      ) : (
        <div className="panel">
          <Empty title="Choose both runs" action={<Suggestions after={after} />}>
            Choose a good run under Before, and the slow or failed run under After.
          </Empty>
        </div>
      )}
    </Page>
  );
}

function Suggestions({ after }: { after: string | undefined }) {
  const id = useAnalysis(after).data?.jobId ?? '';
  const params = { path: { id }, query: { size: 200 } };
  const runs = api.useQuery('get', '/api/v1/jobs/{id}/runs', { params }, { enabled: id !== '' }).data?.items ?? [];
  const at = runs.findIndex(({ analysisId }) => analysisId === after);
  const before = at < 0 ? undefined : runs[at + 1]?.analysisId;
  const parameters = useParameters();
  return (
    <>
      {before && (
        <LinkButton to={parameters.href({ before })} primary>
          Use this job&apos;s previous run
        </LinkButton>
      )}
      <LinkButton to="/">Analyse another event log</LinkButton>
    </>
  );
}

function Picker({ label, id, onPick }: { label: string; id?: string; onPick: (id: string | null) => void }) {
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed, 200);
  const chosen = useAnalysis(id).data;
  const found = api.useQuery('get', '/api/v1/analyses', { params: { query: { q, status: 'done', size: 30 } } }, LIST);
  const choices = [...(found.data?.items ?? []), ...(chosen ? [chosen] : [])];
  return (
    <Select
      label={label}
      placeholder="Search analyses"
      searchable
      allowDeselect={false}
      value={id ?? null}
      onChange={onPick}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onDropdownClose={() => setTyped('')}
      filter={({ options }) => options}
      nothingFoundMessage={found.error ? 'The analyses could not be loaded' : 'No analysis matches'}
      data={[...new Map(choices.map((each) => [each.id, each])).values()].map((each) => ({
        value: each.id,
        label: dotted(clip(each.name, 60), each.verdict && verdictText(verdictOf(each)), utcTime(each.createdAt)),
      }))}
    />
  );
}

const PACES = {
  slower: ['warning', 'Slower'],
  faster: ['info', 'Faster'],
  same: ['info', 'About as fast'],
  unknown: ['inconclusive', 'Times cannot be compared'],
} as const;

const change = (millis: number) => (millis === 0 ? '' : (millis > 0 ? '+' : '−') + duration(Math.abs(millis)));

const SETTINGS: Column<Comparison['settings'][number]>[] = [
  { header: 'Setting', kind: 'text', cell: ({ key }) => <code>{key}</code> },
  { header: 'Before', kind: 'text', cell: ({ before }) => <SettingValue value={before} none="Not set" /> },
  { header: 'After', kind: 'text', cell: ({ after }) => <SettingValue value={after} none="Not set" /> },
];

const VOLUMES: Column<Comparison['volumes'][number]>[] = [
  { header: 'Metric', kind: 'text', cell: ({ name }) => capitalised(name) },
  { header: 'Before', kind: 'number', cell: ({ before, unit }) => quantity(before, unit) },
  { header: 'After', kind: 'number', cell: ({ after, unit }) => quantity(after, unit) },
];

const STATES = { new: 'New', gone: 'Gone', kept: 'In both', unchecked: 'Not checked again' };

const FINDINGS: Column<Comparison['findings'][number]>[] = [
  { header: 'Change', cell: ({ state }) => <Tag tone={state === 'new' ? 'accent' : 'neutral'}>{STATES[state]}</Tag> },
  { header: 'Severity', cell: ({ severity }) => <Status level={severity} /> },
  { header: 'Finding', kind: 'text', cell: ({ title }) => title },
];

function RunLink({ id, side: { durationMs } }: { id: string; side: Comparison['before'] }) {
  const analysis = useAnalysis(id).data;
  return (
    <Link to={`/analyses/${id}`}>
      {dotted(durationMs != null && duration(durationMs), analysis && verdictText(verdictOf(analysis))) || 'The report'}
    </Link>
  );
}

function Differences({ comparison, before, after }: { comparison: Comparison; before: string; after: string }) {
  const { summary, pace, reasons, cautions, times, volumes, settings, findings } = comparison;
  const [level, word] = PACES[pace];
  const longest = Math.max(1, ...times.flatMap(({ beforeMs, afterMs }) => [beforeMs, afterMs]));
  const phases: Column<Comparison['times'][number]>[] = [
    {
      header: 'Part of the run',
      kind: 'text',
      cell: ({ name, phase }) => capitalised(phase ? name.replace(phase, phase.replaceAll('-', ' ')) : name),
    },
    { header: 'Change', kind: 'number', cell: ({ beforeMs, afterMs }) => <b>{change(afterMs - beforeMs)}</b> },
    { header: 'Before', kind: 'number', cell: ({ beforeMs }) => duration(beforeMs) },
    { header: 'After', kind: 'number', cell: ({ afterMs }) => duration(afterMs) },
    {
      header: 'Before (top) and after (bottom)',
      width: '36%',
      cell: ({ beforeMs, afterMs }) => (
        <Stack gap={2}>
          <Bar share={beforeMs / longest} colour="slate" />
          <Bar share={afterMs / longest} colour="blue" />
        </Stack>
      ),
    },
  ];
  return (
    <>
      <Stack className="verdict" data-tone={toneOf(level)} gap="xs" align="start">
        <Status level={level}>{word}</Status>
        <Title order={2} className="prose">
          {summary}
        </Title>
        <Stats
          items={[
            ['Before', <RunLink key={before} id={before} side={comparison.before} />],
            ['After', <RunLink key={after} id={after} side={comparison.after} />],
          ]}
        />
        {cautions.map((caution) => (
          <Text key={caution} size="sm">
            {caution}
          </Text>
        ))}
      </Stack>
      {reasons.some(({ text }) => !summary.includes(text)) && (
        <Panel title="Why">
          <ol className="steps">
            {reasons.map(({ text }) => (
              <li key={text}>{text}</li>
            ))}
          </ol>
        </Panel>
      )}
      {times.length > 0 && (
        <Panel title="Time by phase" note="The largest change comes first.">
          <DataTable label="Time by phase" columns={phases} rows={times} />
        </Panel>
      )}
      <Panel title="Settings that differ">
        {settings.length > 0 ? (
          <DataTable label="Settings" columns={SETTINGS} rows={settings} />
        ) : (
          <Muted>The evidence shows no difference in settings.</Muted>
        )}
      </Panel>
      <SimpleGrid cols={{ base: 1, md: findings.length > 0 && volumes.length > 0 ? 2 : 1 }}>
        {findings.length > 0 && (
          <Panel title="Findings">
            <DataTable label="Findings" columns={FINDINGS} rows={findings} cards />
          </Panel>
        )}
        {volumes.length > 0 && (
          <Panel title="Metrics">
            <DataTable label="Metrics" columns={VOLUMES} rows={volumes} />
          </Panel>
        )}
      </SimpleGrid>
    </>
  );
}
