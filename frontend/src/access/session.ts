import { api } from '../api/client';
import { hasStatus } from '../api/problem';

/** The signed-in user. The query fails with status 401 while nobody is signed in. */
export const useSession = () =>
  api.useQuery(
    'get',
    '/api/v1/session',
    {},
    {
      staleTime: 60_000,
      retryOnMount: false,
      // Asking again while nobody is signed in would clear the form.
      refetchOnWindowFocus: ({ state }) => !hasStatus(state.error, 401) && 'always',
    },
  );

/** Whether to show controls that change data. The service still checks the role on every request. */
export const useMayWrite = () => useSession().data?.role !== 'read';
