import { Button, Group, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useState } from 'react';
import { api, LIST, PAGE_SIZE, type Schemas } from '../api/client';
import { Code } from '../design/Code';
import { Confirm } from '../design/Confirm';
import type { Column } from '../design/DataTable';
import { PagedTable } from '../design/PagedTable';
import { daysFromNow, submitted } from '../design/forms';
import { Muted, Page, Panel } from '../design/layout';
import { Empty, Failure } from '../design/states';
import { Status } from '../design/Status';
import { useParameters } from '../design/useParameters';
import { ago, capitalised, dotted, moment } from '../design/words';
import { useSession } from './session';

type Token = Schemas['Token'];

const ROLES = [
  { value: 'read', label: 'Read' },
  { value: 'write', label: 'Read and write' },
  { value: 'admin', label: 'Administer' },
] as const;

const LIVES = [
  { value: '30', label: 'In 30 days' },
  { value: '90', label: 'In 90 days' },
  { value: '365', label: 'In a year' },
  { value: '', label: 'Never' },
];

export function TokensPage() {
  const session = useSession().data;
  return (
    <Page title="Tokens" note="For people to sign in with, and for scripts to send as a bearer token.">
      {!session?.loginRequired ? (
        <Empty title="This service asks for no sign-in">
          To require tokens, start it with LAKEDOCTOR_ADMIN_TOKEN set to a long random secret, and sign in with that.
        </Empty>
      ) : session.role === 'admin' ? (
        <>
          <NewToken />
          <Tokens />
        </>
      ) : (
        <Empty title="Only an administrator manages tokens">Ask one, or sign in with an admin token.</Empty>
      )}
    </Page>
  );
}

function NewToken() {
  const create = api.useMutation('post', '/api/v1/tokens', { gcTime: 0 });
  return (
    <Panel title="Make a token">
      <form
        key={create.data?.token.id}
        onSubmit={submitted((field) => {
          const days = field('days');
          const role = ROLES.find(({ value }) => value === field('role'))?.value ?? 'read';
          create.mutate({ body: { name: field('name') ?? '', role, expiresAt: days && daysFromNow(days) } });
        })}
      >
        <Group align="end" gap="sm">
          <TextInput name="name" label="Name" placeholder="airflow" required withAsterisk={false} flex="1 1 14rem" />
          <NativeSelect name="role" label="Role" data={ROLES} />
          <NativeSelect name="days" label="Expires" data={LIVES} defaultValue="90" />
          <Button type="submit" loading={create.isPending}>
            Make the token
          </Button>
        </Group>
      </form>
      <Failure title="No token was made" error={create.error} />
      {create.data && (
        <Stack role="status" gap={6}>
          <Status level="info">Copy it now: it is not shown again</Status>
          <Code copy="the token">{create.data.secret}</Code>
        </Stack>
      )}
    </Panel>
  );
}

function Tokens() {
  const parameters = useParameters();
  const [revoking, setRevoking] = useState<Token | null>(null);
  const query = { page: parameters.page, size: PAGE_SIZE };
  const tokens = api.useQuery('get', '/api/v1/tokens', { params: { query } }, LIST);
  const revoke = api.useMutation('delete', '/api/v1/tokens/{id}', { onSuccess: () => setRevoking(null) });
  const columns: Column<Token>[] = [
    {
      header: 'Token',
      kind: 'text',
      cell: ({ name, createdAt, lastUsedAt, expiresAt }) => (
        <>
          {name}
          <Muted>
            {dotted(
              `Made ${ago(createdAt)}`,
              lastUsedAt ? `last used ${ago(lastUsedAt)}` : 'never used',
              expiresAt ? `valid until ${moment(expiresAt)}` : 'never expires',
            )}
          </Muted>
        </>
      ),
    },
    { header: 'Role', cell: ({ role }) => capitalised(role) },
    {
      header: 'Actions',
      kind: 'control',
      width: '1%',
      cell: (token) => (
        <Button
          size="compact-xs"
          variant="default"
          aria-label={`Revoke ${token.name}`}
          onClick={() => setRevoking(token)}
        >
          Revoke
        </Button>
      ),
    },
  ];
  return (
    <div className="panel">
      <PagedTable label="Tokens" query={tokens} columns={columns}>
        <Empty title="No tokens yet">Make one for each person or script, so that each can be revoked alone.</Empty>
      </PagedTable>
      <Confirm
        action="Revoke this token"
        opened={revoking !== null}
        state={revoke}
        onClose={() => setRevoking(null)}
        onConfirm={() => revoke.mutate({ params: { path: { id: revoking?.id ?? '' } } })}
      >
        Whoever uses {revoking?.name} is refused from now on.
      </Confirm>
    </div>
  );
}
