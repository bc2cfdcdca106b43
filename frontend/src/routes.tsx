import { noop } from '@tanstack/react-query';
import { createBrowserRouter } from 'react-router';
import { TokensPage } from './access/TokensPage';
import { AlertsPage } from './alerts/AlertsPage';
import { AnalysesPage } from './analyses/AnalysesPage';
import { AnalysisLayout } from './analyses/AnalysisLayout';
import { analysisQuery, queryClient } from './api/client';
import { CatalogPage, EntryPage } from './catalog/CatalogPage';
import { ComparePage } from './compare/ComparePage';
import { WastePage } from './cost/WastePage';
import { Loading } from './design/states';
import { FleetPage } from './fleet/FleetPage';
import { JobsPage } from './jobs/JobsPage';
import { ReportPage } from './report/ReportPage';
import { ErrorPage, NotFound, Shell } from './Shell';
import { SmallFilesPage } from './smallfiles/SmallFilesPage';
import { StartPage } from './start/StartPage';

/** Pages with charts load when they are opened, so that the others do not wait for the chart library. */
export const router = createBrowserRouter([
  {
    Component: Shell,
    children: [
      {
        ErrorBoundary: ErrorPage,
        hydrateFallbackElement: <Loading what="the page" />,
        children: [
          { index: true, Component: StartPage },
          { path: 'analyses', Component: AnalysesPage },
          {
            path: 'analyses/:id',
            Component: AnalysisLayout,
            // Start fetching the report while the page's code loads.
            loader: ({ params }) => void queryClient.query(analysisQuery(params.id)).catch(noop),
            children: [
              { index: true, Component: ReportPage },
              { path: 'runs/:index', lazy: async () => ({ Component: (await import('./run/RunPage')).RunPage }) },
              {
                path: 'tables/:index',
                lazy: async () => ({ Component: (await import('./table/TablePage')).TablePage }),
              },
            ],
          },
          { path: 'compare', Component: ComparePage },
          { path: 'jobs', Component: JobsPage },
          { path: 'jobs/:id', lazy: async () => ({ Component: (await import('./jobs/JobPage')).JobPage }) },
          { path: 'tables', Component: FleetPage },
          {
            path: 'tables/:id',
            lazy: async () => ({ Component: (await import('./fleet/WatchedTablePage')).WatchedTablePage }),
          },
          { path: 'waste', Component: WastePage },
          { path: 'alerts', Component: AlertsPage },
          { path: 'tokens', Component: TokensPage },
          { path: 'small-files', Component: SmallFilesPage },
          { path: 'history', lazy: async () => ({ Component: (await import('./history/HistoryPage')).HistoryPage }) },
          { path: 'catalog', Component: CatalogPage },
          { path: 'catalog/*', Component: EntryPage },
          { path: '*', Component: NotFound },
        ],
      },
    ],
  },
]);
