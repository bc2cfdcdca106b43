import { NativeSelect } from '@mantine/core';
import { api } from '../api/client';
import type { Column } from '../design/DataTable';
import { Muted } from '../design/layout';
import { useParameters } from '../design/useParameters';

const MOST_OWNERS = 500;

const useOwners = () =>
  api
    .useQuery('get', '/api/v1/owners', { params: { query: { size: MOST_OWNERS } } })
    .data?.items.map(({ name }) => name) ?? [];

export const OWNER_COLUMN: Column<{ owner?: string | null }> = {
  header: 'Owner',
  cell: ({ owner }) => owner ?? <Muted>No owner</Muted>,
};

/** The columns, without {@link OWNER_COLUMN} while nothing has an owner. */
export function useOwnerColumn<Row>(columns: Column<Row>[]) {
  return useOwners().length > 0 ? columns : columns.filter(({ header }) => header !== OWNER_COLUMN.header);
}

/** What {@link OwnerFilter} has chosen, as the parameters of a list. */
export function useOwnerQuery() {
  const parameters = useParameters();
  return { owner: parameters.get('owner'), owned: parameters.get('owned') === 'false' ? false : undefined };
}

/** A drop-down list that sets the URL parameter `owner`, or `owned=false`. It is hidden while nothing has an owner. */
export function OwnerFilter() {
  const parameters = useParameters();
  const { owner, owned } = useOwnerQuery();
  const names = [...new Set([...useOwners(), ...(owner ? [owner] : [])])];
  if (names.length === 0 && owned === undefined) return null;
  // An owner may have any name, so its value starts with a mark that the other two lack.
  return (
    <NativeSelect
      aria-label="Owner"
      maw="16rem"
      value={owner ? `=${owner}` : owned === false ? 'none' : 'any'}
      data={[
        { value: 'any', label: 'Any owner' },
        ...names.map((name) => ({ value: `=${name}`, label: name })),
        { value: 'none', label: 'No owner' },
      ]}
      onChange={({ currentTarget: { value } }) =>
        parameters.set({
          owner: value.startsWith('=') ? value.slice(1) : null,
          owned: value === 'none' ? 'false' : null,
          page: null,
        })
      }
    />
  );
}
