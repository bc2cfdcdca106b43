import { Button, Group } from '@mantine/core';
import { PAGE_SIZE } from '../api/client';
import { Filter } from '../design/filters';
import { Page, Panel } from '../design/layout';
import { LinkButton } from '../design/states';
import { useParameters } from '../design/useParameters';
import { OwnerFilter, useOwnerQuery } from '../owners/owners';
import { GROUPINGS, search, WasteTable } from './WasteTable';
import { WasteTotals } from './WasteTotals';

const PERIODS = { '7': 'Last 7 days', '': 'Last 30 days', '90': 'Last 90 days', '365': 'Last 365 days' };

export function WastePage() {
  const parameters = useParameters();
  const by = parameters.choice('by', GROUPINGS) ?? 'remedy';
  const days = parameters.choice('days', Object.keys(PERIODS));
  const query = { ...useOwnerQuery(), days: days ? Number(days) : undefined, id: parameters.get('id') };
  return (
    <Page
      title="Waste"
      note="What jobs and tables waste, with the fix that would save most first. Amounts are estimates, and no hour is counted twice."
      actions={
        <Button
          component="a"
          href={`/api/v1/waste/export?${search({ ...query, by })}`}
          download
          size="xs"
          variant="default"
        >
          Download CSV
        </Button>
      }
    >
      <Group>
        <Filter
          label="Rank by"
          parameter="by"
          choices={{ '': 'By remedy', owner: 'By owner', job: 'By job or table', cause: 'By cause' }}
        />
        <Filter label="Period" parameter="days" choices={PERIODS} />
        <OwnerFilter />
        {query.id && <LinkButton to={parameters.href({ id: null, page: null })}>Show all causes</LinkButton>}
      </Group>
      <Panel title="Totals" note={query.id && `The waste is that of ${query.id} alone.`}>
        <WasteTotals query={query} />
      </Panel>
      <Panel title="Ranking">
        <WasteTable
          key={by}
          by={by}
          query={query}
          page={parameters.page}
          size={PAGE_SIZE}
          none="No waste was found in this period. It comes from the runs of jobs and the scans of watched tables."
        />
      </Panel>
    </Page>
  );
}
