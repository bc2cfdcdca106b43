import type { Schemas } from '../api/client';
import { Status } from '../design/Status';

export type WatchedTable = Schemas['WatchedTable'];

export const HEALTHS = ['failed', 'degraded', 'unknown', 'inconclusive', 'healthy'] as const;

export function Health({ health }: { health: WatchedTable['health'] }) {
  return health === 'unknown' ? <Status level="waiting">Not scanned</Status> : <Status level={health} />;
}
