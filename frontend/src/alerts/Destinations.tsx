import { Button } from '@mantine/core';
import { useSession } from '../access/session';
import { api, type Schemas } from '../api/client';
import { DataTable, type Column } from '../design/DataTable';
import { capitalised, count, dotted, humanise } from '../design/format';
import { Ago, Muted, Panel } from '../design/layout';
import { Empty, Failure, Loaded } from '../design/states';
import { Notice, Status } from '../design/Status';
import { useDestinations } from './queries';

type Destination = Schemas['DestinationStatus'];

const failingFirst = (all: Destination[]) => all.toSorted((a, b) => Number(!a.error) - Number(!b.error));

function Health({ error, lastDeliveredAt }: Destination) {
  if (error) return <Status level="failed">Failing</Status>;
  return lastDeliveredAt ? <Status level="healthy">Working</Status> : <Status level="waiting">Not tried yet</Status>;
}

function takes({ owners, unowned, alerts, minSeverity, ids, exceptIds, fallback, digest }: Destination) {
  const whose = [...owners, ...(unowned ? ['no owner'] : [])];
  return dotted(
    whose.length > 0 ? `For ${whose.join(', ')}` : 'For all owners',
    alerts && (minSeverity === 'critical' ? 'critical alerts' : 'warning and critical alerts'),
    alerts && ids.length > 0 && `only ${ids.join(', ')}`,
    alerts && exceptIds.length > 0 && `except ${exceptIds.join(', ')}`,
    digest && 'weekly digest',
    fallback && 'only what no other destination takes',
  );
}

const COLUMNS: Column<Destination>[] = [
  { header: 'Status', width: '9rem', cell: (destination) => <Health {...destination} /> },
  {
    header: 'Destination',
    kind: 'text',
    cell: (destination) => (
      <>
        {destination.name}
        <Muted>{dotted(humanise(destination.format), takes(destination))}</Muted>
      </>
    ),
  },
  {
    header: 'Delivery',
    kind: 'text',
    cell: ({ error, failingSince, lastDeliveredAt, pending }) => (
      <>
        {error && capitalised(error)}
        {failingSince && (
          <Muted>
            First failed <Ago time={failingSince} />
          </Muted>
        )}
        {lastDeliveredAt && (
          <Muted>
            Last delivered <Ago time={lastDeliveredAt} />
          </Muted>
        )}
        {pending > 0 && <Muted>{count(pending, 'message')} waiting</Muted>}
      </>
    ),
  },
];

export function Destinations({ refreshMs }: { refreshMs: number }) {
  const destinations = useDestinations(refreshMs);
  const isAdmin = useSession().data?.role === 'admin';
  const test = api.useMutation('post', '/api/v1/test-messages');
  const tested = test.variables?.body.destination;
  const button: Column<Destination> = {
    header: 'Actions',
    kind: 'control',
    cell: ({ name }) => (
      <Button
        size="compact-xs"
        variant="default"
        aria-label={`Send a test message to ${name}`}
        loading={test.isPending && tested === name}
        onClick={() => test.mutate({ body: { destination: name } })}
      >
        Send a test
      </Button>
    ),
  };
  return (
    <Panel title="Destinations" note="They are set in the service's configuration.">
      <Failure title="The test message was not sent" error={test.error} />
      {test.data && (
        <Notice
          role="status"
          level={test.data.error ? 'failed' : 'healthy'}
          label={test.data.error ? 'The test failed' : 'Sent'}
        >
          {test.data.error ? `${tested ?? ''}: ${test.data.error}.` : `${tested ?? ''} accepted the test message.`}
        </Notice>
      )}
      <Loaded query={destinations} what="the destinations">
        {({ items }) =>
          items.length > 0 ? (
            <DataTable
              label="Destinations"
              columns={isAdmin ? [...COLUMNS, button] : COLUMNS}
              rows={failingFirst(items)}
              cards
            />
          ) : (
            <Empty title="No alert is sent">
              Add a webhook, a Slack channel or an email address to the configuration, and start the service again.
            </Empty>
          )
        }
      </Loaded>
    </Panel>
  );
}
