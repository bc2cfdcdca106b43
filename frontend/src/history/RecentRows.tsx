import { useMemo } from 'react';
import type { TableSummary } from '../api/client';
import { Panel } from '../design/layout';
import { LinkButton } from '../design/states';
import { historyLink } from './links';
import { RowsOverTime } from './RowsOverTime';

/** The rows after the commits that an analysis kept. `path` is given where the service can read the whole history. */
export function RecentRows({ table: { layout }, path }: { table: TableSummary; path?: string }) {
  const points = useMemo(
    () =>
      layout.commits
        .filter(({ lineage }) => lineage.standing === 'main')
        .map(({ id, time, rows }) => ({ commit: id, time, rows: rows.after, exact: rows.afterPrecision === 'exact' }))
        .sort((one, other) => Date.parse(one.time) - Date.parse(other.time)),
    [layout],
  );
  const drawn = points.filter(({ rows }) => rows != null).length > 1;
  return (
    (drawn || (path !== undefined && points.length > 0)) && (
      <Panel
        id="rows"
        title="Rows after the latest commits"
        note={!drawn && 'These commits give too few row counts to draw.'}
        actions={path && <LinkButton to={historyLink(path)}>Full history</LinkButton>}
      >
        {drawn && <RowsOverTime points={points} height={136} />}
      </Panel>
    )
  );
}
