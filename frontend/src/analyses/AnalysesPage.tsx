import { Group, NativeSelect } from '@mantine/core';
import { api, isWorking, LIST, PAGE_SIZE } from '../api/client';
import { Pager } from '../design/DataTable';
import { Page } from '../design/layout';
import { Search } from '../design/Search';
import { Empty, LinkButton, Loaded } from '../design/states';
import { useParameters } from '../design/useParameters';
import { spoken } from '../design/words';
import { AnalysisTable } from './AnalysisTable';

const VERDICTS = ['failed', 'degraded', 'healthy', 'inconclusive'] as const;

export function AnalysesPage() {
  const parameters = useParameters();
  const filters = { q: parameters.get('q'), verdict: parameters.choice('verdict', VERDICTS) };
  const list = api.useQuery(
    'get',
    '/api/v1/analyses',
    { params: { query: { ...filters, page: parameters.page, size: PAGE_SIZE } } },
    { ...LIST, refetchInterval: ({ state }) => (state.data?.items.some(isWorking) ? 1500 : false) },
  );
  return (
    <Page
      title="Analyses"
      note="Everything that was diagnosed here, newest first."
      actions={
        <>
          <LinkButton to="/compare">Compare two runs</LinkButton>
          <LinkButton to="/" primary>
            New analysis
          </LinkButton>
        </>
      }
    >
      <Group gap="xs">
        <Search label="Search analyses" />
        <NativeSelect
          aria-label="Verdict"
          value={filters.verdict ?? ''}
          data={[{ value: '', label: 'Any verdict' }, ...VERDICTS.map((value) => ({ value, label: spoken(value) }))]}
          onChange={(event) => parameters.set({ verdict: event.currentTarget.value, page: null })}
        />
      </Group>
      <div className="panel">
        <Loaded query={list} what="the analyses">
          {({ items, ...paging }) =>
            items.length > 0 ? (
              <>
                <AnalysisTable analyses={items} />
                <Pager {...paging} onPage={(page) => parameters.set({ page })} />
              </>
            ) : parameters.isEmpty ? (
              <Empty title="No analyses yet" action={<LinkButton to="/">Bring evidence, or try an example</LinkButton>}>
                Each diagnosis is kept here, so that you can come back to it or send its link.
              </Empty>
            ) : (
              <Empty title="No analysis matches" action={<LinkButton to="/analyses">Show all</LinkButton>}>
                Try fewer words, or another verdict.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </Page>
  );
}
