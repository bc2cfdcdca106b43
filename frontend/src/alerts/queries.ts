import { api } from '../api/client';

const ALL = { params: { query: { size: 1000 } } };

export const useDestinations = (refetchInterval: number) =>
  api.useQuery('get', '/api/v1/alert-destinations', ALL, { refetchInterval });

export const useFolders = (refetchInterval: number) =>
  api.useQuery('get', '/api/v1/event-log-folders', ALL, { refetchInterval });
