import { Button, Group, Stack, TextInput } from '@mantine/core';
import { api, queryClient, recheckSession, type Schemas } from '../api/client';
import { Code } from '../design/Code';
import { DataTable, numberColumn, type Column } from '../design/DataTable';
import { submitted } from '../design/forms';
import { Bar, Stats, Muted, Page, Panel } from '../design/layout';
import { Prose } from '../design/Prose';
import { Empty, Loaded } from '../design/states';
import { Notice } from '../design/Status';
import { useParameters } from '../design/useParameters';
import { bytes, dotted, number, humanise } from '../design/format';
import { Snippets } from '../report/Snippets';
import { StorageRoots } from '../start/StorageRoots';
import { CatalogField } from '../tablecatalogs/catalogs';

type SmallFiles = Schemas['SmallFilesReport'];

const FIELDS = ['path', 'depth', 'smallBelow', 'target', 'catalog'];

export function SmallFilesPage() {
  const parameters = useParameters();
  const [path, depth, smallBelow, target, catalog] = FIELDS.map(parameters.get);
  const query = { path: path ?? '', depth: depth ? Number(depth) : undefined, smallBelow, target, catalog };
  // Listing a large table is costly, so it is done only when asked for. Files change, so no result is kept.
  const found = api.useQuery(
    'get',
    '/api/v1/small-files',
    { params: { query } },
    { enabled: Boolean(path), staleTime: Infinity, gcTime: 0 },
  );
  return (
    <Page title="Small files" note="Find the small files in a table or folder, see what wrote them, and plan a merge.">
      <form
        key={JSON.stringify(query)}
        className="panel"
        onSubmit={submitted((field) => {
          if (FIELDS.every((name) => field(name) === parameters.get(name)))
            void queryClient.resetQueries({ queryKey: ['get', '/api/v1/small-files'] });
          else parameters.set(Object.fromEntries(FIELDS.map((name) => [name, field(name)])));
        })}
      >
        <Group align="end" gap="sm" mb={6}>
          <CatalogField orPath defaultValue={catalog} />
          <TextInput
            name="path"
            label="Table or folder"
            placeholder="s3a://lake/warehouse/orders"
            defaultValue={path}
            required
            withAsterisk={false}
            flex="1 1 20rem"
          />
          <TextInput name="depth" label="Depth" type="number" min={0} placeholder="1" defaultValue={depth} w="5rem" />
          <TextInput
            name="smallBelow"
            label="Small below"
            placeholder="Automatic"
            defaultValue={smallBelow}
            w="6.5rem"
          />
          <TextInput name="target" label="Target size" placeholder="Automatic" defaultValue={target} w="6.5rem" />
          <Button type="submit" loading={found.isFetching}>
            Find small files
          </Button>
        </Group>
        <Muted>
          <StorageRoots />
        </Muted>
      </form>
      {path ? (
        <Loaded query={found} what="the files">
          {(report) => (
            <Steps report={report} csv={`/api/v1/small-files/report${parameters.href({ format: 'csv' })}`} />
          )}
        </Loaded>
      ) : (
        <Empty title="Enter the path of a table or folder">
          Hudi, Iceberg, Delta and plain folders are supported. Enter sizes such as 32MiB, or leave them empty to use
          the table&apos;s settings.
        </Empty>
      )}
    </Page>
  );
}

const WRITERS: Column<SmallFiles['why']['makers'][number]>[] = [
  {
    header: 'Written by',
    kind: 'text',
    cell: ({ name, examples }) => (
      <>
        {name}
        <Muted>{examples.join(', ')}</Muted>
      </>
    ),
  },
  numberColumn('Commits', ({ commits }) => commits),
  numberColumn('Small files', ({ smallFiles }) => smallFiles),
  numberColumn('Their size', ({ smallBytes }) => smallBytes, bytes),
];

const STEPS: Column<SmallFiles['plan']['steps'][number]>[] = [
  { header: 'Rewrite', kind: 'text', cell: ({ path }) => path || 'The top folder' },
  numberColumn('Files read', ({ filesRead }) => filesRead),
  numberColumn('Files written', ({ filesWritten }) => filesWritten),
  numberColumn('Bytes rewritten', ({ bytesRewritten }) => bytesRewritten, bytes),
];

function Steps({ report, csv }: { report: SmallFiles; csv: string }) {
  const { total, directories, moreDirectories, why, plan } = report;
  const most = directories[0]?.smallFiles ?? 1;
  const columns: Column<SmallFiles['total']>[] = [
    { header: 'Directory', kind: 'text', sortBy: ({ path }) => path, cell: ({ path }) => path || 'The top folder' },
    numberColumn('Small files', ({ smallFiles }) => smallFiles),
    {
      header: 'As a bar',
      kind: 'bar',
      width: '20%',
      cell: ({ smallFiles }) => <Bar share={smallFiles / most} colour="blue" />,
    },
    numberColumn('Their size', ({ smallBytes }) => smallBytes, bytes),
    numberColumn('All files', ({ files }) => files),
    numberColumn('Files saved', ({ filesSaved }) => filesSaved),
  ];
  return (
    <>
      <Panel
        title="1. Where the small files are"
        note={dotted(
          humanise(report.format),
          `directories at depth ${report.depth}`,
          ...report.notes.filter((note) => note !== plan.refusal),
        )}
        actions={
          <Button component="a" href={csv} download onClick={recheckSession} size="xs" variant="default">
            Download as CSV
          </Button>
        }
      >
        <Stats
          items={[
            [`Files under ${bytes(report.smallBelow)}`, `${number(total.smallFiles)} of ${number(total.files)}`],
            ['Their size', `${bytes(total.smallBytes)} of ${bytes(total.bytes)}`],
            ['Target size', bytes(report.target.bytes)],
            ['Files saved by merging', !plan.refusal && number(total.filesSaved)],
          ]}
        />
        {directories.length > 0 && <DataTable label="Directories" columns={columns} rows={directories} pageSize={10} />}
        {moreDirectories > 0 && <Muted>{number(moreDirectories)} more directories hold fewer small files.</Muted>}
      </Panel>
      <Panel title="2. What wrote them">
        <Prose>{why.explanation}</Prose>
        {why.makers.length > 0 && <DataTable label="Writers" columns={WRITERS} rows={why.makers} pageSize={5} />}
        {why.settings.map(({ text, snippets }) => (
          <Stack key={text} gap={6}>
            <Prose>{text}</Prose>
            <Snippets snippets={snippets} />
          </Stack>
        ))}
      </Panel>
      <Panel
        title="3. Merge plan"
        note={
          plan.script
            ? `The most useful rewrites come first. Review this ${plan.language === 'sql' ? 'Spark SQL' : 'PySpark'} script and run it yourself.`
            : !plan.refusal && 'No files here are worth merging.'
        }
      >
        {plan.refusal && (
          <Notice level="warning" label="No plan is given">
            {plan.refusal}
          </Notice>
        )}
        {plan.steps.length > 0 && <DataTable label="Rewrites" columns={STEPS} rows={plan.steps} pageSize={5} />}
        {plan.moreSteps > 0 && <Muted>{number(plan.moreSteps)} smaller rewrites remain. Plan again after these.</Muted>}
        {plan.script && <Code copy="the plan">{plan.script}</Code>}
      </Panel>
    </>
  );
}
