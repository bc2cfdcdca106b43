import type { Schemas } from '../api/client';
import { Status } from '../design/Status';

export type WatchedTable = Schemas['WatchedTable'];

export const HEALTHS = ['failed', 'degraded', 'unknown', 'inconclusive', 'healthy'] as const;

/** A failed scan is shown as a warning. A table that is waiting for its first scan is not. */
export function Health({ table: { health, lastScanAt, retiredAt } }: { table: WatchedTable }) {
  if (retiredAt) return <Status level="waiting">Retired</Status>;
  if (health !== 'unknown') return <Status level={health} />;
  return lastScanAt ? <Status level="warning">Scan failed</Status> : <Status level="waiting">Not scanned</Status>;
}
