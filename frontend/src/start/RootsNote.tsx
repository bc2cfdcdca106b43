import { useService } from '../api/client';

/** Where the service may read, for the description of a field that takes a path. */
export function RootsNote() {
  const roots = useService().data?.storageRoots;
  if (!roots) return null;
  return roots.length > 0
    ? `The service may read under ${roots.join(', ')}`
    : 'The service may not read any storage yet. Start it with LAKEDOCTOR_STORAGE_ROOTS set to the places that it may read.';
}
