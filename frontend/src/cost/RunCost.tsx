import type { Run } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { Muted, Panel, Stats } from '../design/layout';
import { figure, price } from './format';

interface Resource {
  name: string;
  paid?: number | null;
  used?: number | null;
  wasted?: number | null;
}

const known = (value?: number | null) => (value == null ? 'Unknown' : figure(value));

const COLUMNS: Column<Resource>[] = [
  { header: 'Resource', cell: ({ name }) => name },
  { header: 'Paid for', kind: 'number', cell: ({ paid }) => known(paid) },
  { header: 'Used', kind: 'number', cell: ({ used }) => known(used) },
  { header: 'Wasted', kind: 'number', cell: ({ wasted }) => known(wasted) },
];

/** What one attempt paid for, used and wasted. */
export function RunCost({ run: { cost } }: { run: Run }) {
  if (!cost)
    return <Panel id="cost" title="Cost" note="Unknown, because this report does not show the run's executors." />;
  const rows: Resource[] = [
    { name: 'Core-hours', paid: cost.paidCoreHours, used: cost.usedCoreHours, wasted: cost.wastedCoreHours },
    {
      name: 'GiB-hours',
      paid: cost.paidMemoryGibHours,
      used: cost.usedMemoryGibHours,
      wasted: cost.paidMemoryGibHours == null ? null : cost.wastedMemoryGibHours,
    },
  ];
  return (
    <Panel id="cost" title="Cost" note="Cores and memory over time. Waste is what fixing the findings could save.">
      <Stats
        items={[
          ['Price', price(cost.price, cost.currency)],
          ['Of that, wasted', price(cost.wastedPrice, cost.currency)],
        ]}
      />
      <DataTable label="Cost" columns={COLUMNS} rows={rows} />
      {cost.notes.length > 0 && <Muted>{cost.notes.join(' ')}</Muted>}
    </Panel>
  );
}
