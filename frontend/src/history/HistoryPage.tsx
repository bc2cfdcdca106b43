import { Button, Group, TextInput } from '@mantine/core';
import { Link } from 'react-router';
import { api, type Schemas } from '../api/client';
import { DataTable, Pager } from '../design/DataTable';
import { count, dotted, humanise } from '../design/format';
import { submitted } from '../design/forms';
import { Muted, Page, Panel } from '../design/layout';
import { Empty, Loaded } from '../design/states';
import { useParameters } from '../design/useParameters';
import { StorageRoots } from '../start/StorageRoots';
import { COLUMNS } from './columns';
import { RowsOverTime } from './RowsOverTime';

const FIELDS = ['path', 'since', 'until', 'partition', 'file'];

/** A time field has no zone, and this page is in UTC. */
const inUtc = (time?: string) => time && `${time}Z`;

export function HistoryPage() {
  const parameters = useParameters();
  const [path, since, until, partition, file] = FIELDS.map(parameters.get);
  const analysis = parameters.get('analysis');
  const query = { path: path ?? '', since: inUtc(since), until: inUtc(until), partition, file, analysis };
  // Reading a long history is costly, so it is read again only when asked for.
  const found = api.useQuery(
    'get',
    '/api/v1/history',
    { params: { query: { ...query, page: parameters.page, size: 25 } } },
    { enabled: Boolean(path), staleTime: Infinity },
  );
  return (
    <Page
      title={found.data ? `History of ${found.data.name}` : 'Table history'}
      note="What each commit did to the table's rows, and which run made it."
    >
      <form
        key={JSON.stringify(query)}
        className="panel"
        onSubmit={submitted((field) => {
          if (FIELDS.every((name) => field(name) === parameters.get(name))) void found.refetch();
          else parameters.set({ ...Object.fromEntries(FIELDS.map((name) => [name, field(name)])), page: null });
        })}
      >
        <Group align="end" gap="sm" mb={6}>
          <TextInput
            name="path"
            label="Table"
            placeholder="s3a://lake/warehouse/orders"
            defaultValue={path}
            required
            withAsterisk={false}
            flex="1 1 100%"
          />
          <TextInput name="since" label="From (UTC)" type="datetime-local" defaultValue={since} flex="1 1 12rem" />
          <TextInput name="until" label="To (UTC)" type="datetime-local" defaultValue={until} flex="1 1 12rem" />
          <TextInput name="partition" label="Partition" placeholder="Any" defaultValue={partition} flex="1 1 9rem" />
          <TextInput name="file" label="Data file" placeholder="Any" defaultValue={file} flex="1 1 9rem" />
          <Button type="submit" loading={found.isFetching}>
            Show history
          </Button>
        </Group>
        <Muted>
          {analysis ? (
            <>
              Only the commits of <Link to={`/analyses/${encodeURIComponent(analysis)}`}>one run</Link> are shown.{' '}
              <Link to={parameters.href({ analysis: null, page: null })}>Show all commits</Link>
            </>
          ) : (
            <StorageRoots />
          )}
        </Muted>
      </form>
      {path ? (
        <Loaded query={found} what="the history">
          {(history) => <History history={history} onPage={(page) => parameters.set({ page })} />}
        </Loaded>
      ) : (
        <Empty title="Enter the path of a table">Hudi, Iceberg and Delta tables record a history.</Empty>
      )}
    </Page>
  );
}

interface Props {
  history: Schemas['HistoryRoutesPagedHistory'];
  onPage: (page: number) => void;
}

function History({ history: { format, commits, rowsOverTime, notes }, onPage }: Props) {
  const { items, ...paging } = commits;
  if (paging.total === 0) {
    return (
      <Empty title="No commit was found">
        {['The table records none that fits what was asked for.', ...notes].join(' ')}
      </Empty>
    );
  }
  return (
    <>
      <Panel id="rows" title="Rows over time">
        <RowsOverTime points={rowsOverTime} />
      </Panel>
      <Panel
        id="commits"
        title="Commits"
        note={dotted(humanise(format), count(paging.total, 'commit'), 'newest first')}
      >
        <div>
          <DataTable label="Commits" columns={COLUMNS} rows={items} pageSize={Infinity} cards />
          <Pager {...paging} onPage={onPage} />
        </div>
        <Muted>
          {['The figures count rows. A ~ marks an estimate, and a ? what is not recorded.', ...notes].join(' ')}
        </Muted>
      </Panel>
    </>
  );
}
