import { useState } from 'react';
import { api } from '../api/client';
import { Panel } from '../design/layout';
import { Failure } from '../design/states';
import { Fixes } from './Fixes';
import { WasteTable } from './WasteTable';
import { WasteTotals } from './WasteTotals';

const SIZE = 5;

/** A job's fixes, cost and waste. */
export function JobCost({ id }: { id: string }) {
  const [page, onPage] = useState(0);
  const fixes = api.useQuery('get', '/api/v1/jobs/{id}/fixes', { params: { path: { id } } });
  return (
    <>
      <Failure title="Could not load the fixes" error={fixes.error} />
      <Fixes fixes={fixes.data?.items} />
      <Panel id="cost" title="Cost in the last 30 days">
        <WasteTotals query={{ job: id }} />
        <WasteTable by="remedy" query={{ job: id }} {...{ page, onPage }} size={SIZE} none="No waste was found." />
      </Panel>
    </>
  );
}

/** A table's fixes and wasted storage. Give it a new key for each scan. */
export function TableCost({ id }: { id: string }) {
  const [page, onPage] = useState(0);
  const fresh = { staleTime: 0 };
  const fixes = api.useQuery('get', '/api/v1/tables/{id}/fixes', { params: { path: { id } } }, fresh);
  const totals = api.useQuery('get', '/api/v1/waste/totals', { params: { query: { table: id } } }, fresh);
  return (
    <>
      <Failure title="Could not load the fixes and the waste" error={fixes.error ?? totals.error} />
      <Fixes fixes={fixes.data?.items} />
      {Boolean(totals.data?.waste.storedBytes) && (
        <Panel id="cost" title="Wasted storage">
          <WasteTable by="remedy" query={{ table: id }} {...{ page, onPage }} size={SIZE} none="No waste was found." />
        </Panel>
      )}
    </>
  );
}
