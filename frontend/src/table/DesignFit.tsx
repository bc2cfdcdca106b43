import { Stack } from '@mantine/core';
import { Link } from 'react-router';
import type { TableSummary } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { capitalised, humanise, quantity } from '../design/format';
import { Panel, Stats } from '../design/layout';
import { Status } from '../design/Status';

type Design = NonNullable<TableSummary['design']>;

const LEVELS = { fits: 'suitable', 'does-not-fit': 'info', 'cannot-be-told': 'inconclusive' } as const;

const CHOICES: Column<Design['choices'][number]>[] = [
  {
    header: 'Choice',
    cell: ({ name, check, fit }) => (
      <Stack gap={2} align="start">
        <Link to={`/catalog/${check}`}>{name}</Link>
        <Status level={LEVELS[fit]}>{humanise(fit)}</Status>
      </Stack>
    ),
  },
  { header: 'Why', kind: 'text', cell: ({ detail }) => detail },
];

/** A table's workload, and whether its type, index, partitioning, file size and service cadence fit that. */
export function DesignFit({ design: { workload, figures, choices } }: { design: Design }) {
  return (
    <Panel id="design" title="Workload and design" note={workload}>
      <Stats items={figures.map(({ name, value, unit }) => [capitalised(name), quantity(value, unit)])} />
      <DataTable cards label="Design choices" columns={CHOICES} rows={choices} />
    </Panel>
  );
}
