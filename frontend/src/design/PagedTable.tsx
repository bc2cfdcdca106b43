import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { DataTable, lastPage, Pager, type Column } from './DataTable';
import { Loaded } from './states';
import { useParameters } from './useParameters';

interface Props<Row> {
  label: string;
  query: UseQueryResult<{ items: Row[]; page: number; size: number; total: number }, unknown>;
  columns: Column<Row>[];
  /** If omitted, the page number is kept in the URL. */
  onPage?: (page: number) => void;
  /** Shown while the list is empty. */
  children: ReactNode;
}

/** A list that the service pages. On a phone its rows are cards. */
export function PagedTable<Row extends object>({ label, query, columns, onPage, children }: Props<Row>) {
  const parameters = useParameters();
  const turnTo = onPage ?? ((page: number) => parameters.set({ page }));
  // An old link, or rows that have gone since, can ask for a page past the end.
  const list = query.isPlaceholderData ? undefined : query.data;
  const last =
    list && list.page > 0 && list.items.length === 0
      ? Math.min(list.page - 1, lastPage(list.total, list.size))
      : undefined;
  const turnBack = useEffectEvent(turnTo);
  useEffect(() => {
    if (last !== undefined) turnBack(last);
  }, [last]);
  return (
    <Loaded query={query} what={`the ${label.toLowerCase()}`}>
      {({ items, ...paging }) =>
        paging.total > 0 ? (
          <div>
            <DataTable label={label} columns={columns} rows={items} pageSize={Infinity} cards />
            <Pager {...paging} onPage={turnTo} />
          </div>
        ) : (
          children
        )
      }
    </Loaded>
  );
}
