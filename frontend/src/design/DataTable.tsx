import { Group, Pagination, Table, UnstyledButton, VisuallyHidden } from '@mantine/core';
import {
  createPaginatedRowModel,
  createSortedRowModel,
  rowPaginationFeature,
  rowSortingFeature,
  sortFn_basic,
  tableFeatures,
  useTable,
  type ColumnDef,
} from '@tanstack/react-table';
import { useEffect, useMemo, type ReactNode } from 'react';
import { Muted } from './layout';
import { number } from './format';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable. */
  sortBy?: (row: Row) => number | string;
  /** Text wraps, numbers are right-aligned, and the header of a control or a bar is for screen readers only. */
  kind?: 'text' | 'number' | 'control' | 'bar';
  width?: string;
}

/** A sortable column of numbers. */
export function numberColumn<Row>(
  header: string,
  of: (row: Row) => number,
  format: (value: number) => ReactNode = number,
): Column<Row> {
  return { header, kind: 'number', sortBy: of, cell: (row) => format(of(row)) };
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  pageSize?: number;
  /** The header of the column that is sorted initially, in descending order. */
  sortedBy?: string;
  /** Shows the rows as cards, without headers, on a phone. */
  cards?: boolean;
}

const features = tableFeatures({
  rowSortingFeature,
  rowPaginationFeature,
  sortedRowModel: createSortedRowModel(),
  paginatedRowModel: createPaginatedRowModel(),
});

/** A table that sorts and pages the rows that it is given. */
export function DataTable<Row extends object>({ label, columns, rows, pageSize = 15, sortedBy, cards }: Props<Row>) {
  const definitions = useMemo(
    () =>
      columns.map((column): ColumnDef<typeof features, Row> => ({
        id: column.header,
        accessorFn: column.sortBy ?? (() => 0),
        enableSorting: column.sortBy !== undefined,
        sortFn: sortFn_basic,
      })),
    [columns],
  );
  const table = useTable({
    features,
    columns: definitions,
    data: rows,
    autoResetPageIndex: false,
    initialState: {
      pagination: { pageIndex: 0, pageSize: Math.min(pageSize, Number.MAX_SAFE_INTEGER) },
      sorting: sortedBy ? [{ id: sortedBy, desc: true }] : [],
    },
  });
  const last = lastPage(rows.length, pageSize);
  useEffect(() => {
    if (table.state.pagination.pageIndex > last) table.setPageIndex(last);
  }, [table, last]);
  return (
    <div>
      <div className="data" data-cards={cards} role="group" aria-label={label} tabIndex={0}>
        <Table aria-label={label} verticalSpacing={cards ? 'xs' : 6}>
          <Table.Thead>
            <Table.Tr>
              {columns.map(({ header, kind, width, sortBy }) => {
                const column = table.getColumn(header);
                const order = column?.getIsSorted();
                return (
                  <Table.Th
                    key={header}
                    w={width}
                    data-kind={kind}
                    aria-sort={order ? (order === 'asc' ? 'ascending' : 'descending') : undefined}
                  >
                    {sortBy ? (
                      <UnstyledButton
                        onClick={() => {
                          column?.toggleSorting();
                          table.setPageIndex(0);
                        }}
                      >
                        {header}
                        <span aria-hidden>{order && (order === 'asc' ? ' ↑' : ' ↓')}</span>
                      </UnstyledButton>
                    ) : kind === 'control' || kind === 'bar' ? (
                      <VisuallyHidden>{header}</VisuallyHidden>
                    ) : (
                      header
                    )}
                  </Table.Th>
                );
              })}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {table.getRowModel().rows.map((row) => (
              <Table.Tr key={row.id}>
                {columns.map(({ header, kind, cell }) => (
                  <Table.Td key={header} data-kind={kind}>
                    {cell(row.original)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      <Pager page={table.state.pagination.pageIndex} size={pageSize} total={rows.length} onPage={table.setPageIndex} />
    </div>
  );
}

export const lastPage = (total: number, size: number) => Math.max(0, Math.ceil(total / size) - 1);

interface PagerProps {
  /** Counted from 0. */
  page: number;
  size: number;
  total: number;
  onPage: (page: number) => void;
}

export function Pager({ page, size, total, onPage }: PagerProps) {
  return (
    (total > size || page > 0) && (
      <Group justify="space-between" mt="sm">
        <Muted>
          {number(Math.min(total, page * size + 1))} to {number(Math.min(total, (page + 1) * size))} of {number(total)}
        </Muted>
        <Pagination
          size="sm"
          value={page + 1}
          total={Math.ceil(total / size)}
          onChange={(next) => onPage(next - 1)}
          getControlProps={(control) => ({ 'aria-label': `${control} page` })}
        />
      </Group>
    )
  );
}
