import { keepPreviousData, MutationCache, QueryCache, QueryClient, useQuery } from '@tanstack/react-query';
import createClient from 'openapi-fetch';
import createHooks from 'openapi-react-query';
import type { components, paths } from '../../target/generated/api';
import { hasStatus, Problem } from './problem';

export type Schemas = components['schemas'];
export type Analysis = Schemas['Analysis'];
export type Report = Schemas['Report'];
export type Finding = Schemas['Finding'];
export type Run = Schemas['RunSummary'];
export type TableSummary = Schemas['TableSummary'];

const client = createClient<paths>();
client.use({
  async onResponse({ response }) {
    if (!response.ok) throw Problem.from(response.status, await response.json().catch(() => null));
  },
  onError: ({ request }) => (request.signal.aborted ? undefined : Problem.unreachable()),
});

/** Hooks for every route of docs/openapi.json. A request that fails throws a {@link Problem}. */
export const api = createHooks(client);

const SESSION = '/api/v1/session';

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The service often runs on this machine, so send requests even when the browser is offline.
    queries: { retry: false, staleTime: 5000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  queryCache: new QueryCache({ onError: (error, { queryKey }) => queryKey[1] !== SESSION && checkSession(error) }),
  mutationCache: new MutationCache({ onSuccess: () => void queryClient.invalidateQueries(), onError: checkSession }),
});

/** A session can end at any time. Fetching it again shows the sign-in form. A download must ask, since it fails unseen. */
export function recheckSession() {
  void queryClient.invalidateQueries({
    queryKey: ['get', SESSION],
    predicate: ({ state }) => !hasStatus(state.error, 401),
  });
}

function checkSession(error: unknown) {
  if (hasStatus(error, 401)) recheckSession();
}

export const PAGE_SIZE = 25;

/** Query options for a list, which keep the current rows visible while the next ones load. */
export const LIST = { placeholderData: keepPreviousData };

export const isInProgress = (analysis?: Analysis) => analysis?.status === 'queued' || analysis?.status === 'running';

/** Polls an analysis until it has finished, and then keeps it cached. */
export const analysisQuery = (id: string | null | undefined) =>
  api.queryOptions(
    'get',
    '/api/v1/analyses/{id}',
    { params: { path: { id: id ?? '' } } },
    {
      enabled: Boolean(id),
      staleTime: Infinity,
      structuralSharing: false,
      refetchInterval: ({ state }) => isInProgress(state.data) && (state.dataUpdateCount < 10 ? 300 : 1000),
    },
  );

export const useAnalysis = (id: string | null | undefined) => useQuery(analysisQuery(id));

export const useService = () => api.useQuery('get', '/api/v1/service', {}, { staleTime: Infinity });
