import { api } from '../api/client';

/** Who is signed in. It fails with status 401 while nobody is. */
export const useSession = () =>
  api.useQuery('get', '/api/v1/session', {}, { staleTime: 60_000, retryOnMount: false, refetchOnWindowFocus: false });

/** Whether to offer what changes something. The service has the last word. */
export const useMayWrite = () => useSession().data?.role !== 'read';
