import { api, LIST, type Schemas } from '../api/client';
import { count, number, percent } from '../design/format';
import { Muted, Stats } from '../design/layout';
import { Loaded } from '../design/states';
import { Notice } from '../design/Status';
import { amounts, figure, monthlyParts, periodParts, price } from './format';
import type { WasteQuery } from './WasteTable';

type Totals = Schemas['WasteTotals'];

function lines([first, ...rest]: (string | false | undefined)[]) {
  return (
    first && (
      <>
        {first}
        {rest.map((part) => part && <Muted key={part}>{part}</Muted>)}
      </>
    )
  );
}

function usedMemory({ usedMemoryGibHours, runsWithMemoryUse, runs }: Totals) {
  if (usedMemoryGibHours == null) return 'Memory unknown';
  const part = runsWithMemoryUse < runs ? `, in the ${count(runsWithMemoryUse, 'run')} with peaks` : '';
  return `${figure(usedMemoryGibHours)} GiB-hours${part}`;
}

/** What the figures leave out, in sentences. */
const gaps = ({ pendingRuns, uncostedRuns, partialRuns, runsWithoutMemory }: Totals) =>
  [
    pendingRuns > 0 && `The cost of ${count(pendingRuns, 'run')} from before the upgrade is still being worked out.`,
    uncostedRuns > 0 &&
      `These figures leave out ${count(uncostedRuns, 'run')} whose log shows no executors, or whose analysis expired before costs were kept.`,
    partialRuns > 0 && `They count only the logged part of ${count(partialRuns, 'run')} with an incomplete log.`,
    runsWithoutMemory > 0 && `They leave out the memory of ${count(runsWithoutMemory, 'run')} of unknown size.`,
  ].filter(Boolean);

/** What the runs of a period paid for, used and wasted. */
export function WasteTotals({ query }: { query: WasteQuery }) {
  const totals = api.useQuery('get', '/api/v1/waste/totals', { params: { query } }, LIST);
  return (
    <Loaded query={totals} what="the totals">
      {(all) => {
        const { runs, paidCoreHours, usedCoreHours, waste } = all;
        const paid = [price(all.price, waste.currency) ?? '', ...amounts(paidCoreHours, all.paidMemoryGibHours)];
        const share = waste.coreHours > 0 && `${percent(waste.coreHours / paidCoreHours)} of the core-hours`;
        return (
          <>
            <Stats
              items={[
                ['Runs', number(runs)],
                ['Paid for', runs > 0 && lines(paid.filter(Boolean))],
                ['Used', runs > 0 && lines([`${figure(usedCoreHours)} core-hours`, usedMemory(all)])],
                ['Wasted', runs > 0 && (lines([...periodParts(waste), share]) || 'None found')],
                ['Waste in a month', lines(monthlyParts(waste))],
              ]}
            />
            {waste.basis && <Muted>{waste.basis}</Muted>}
            {gaps(all).length > 0 && (
              <Notice level="info" label="Not all is counted">
                {gaps(all).join(' ')}
              </Notice>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
