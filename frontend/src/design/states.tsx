import { Button, Group, Loader, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { hasStatus } from '../api/problem';
import { withoutHints } from './hints';
import { Notice } from './Status';

export function Loading({ what }: { what: string }) {
  return (
    <Group role="status" justify="center" gap="xs" py="xl">
      <Loader size="xs" />
      <Text size="sm" c="dimmed">
        Loading {what}…
      </Text>
    </Group>
  );
}

/** Says why there is nothing here, and what to do next. */
export function Empty({ title, children, action }: { title: string; children: ReactNode; action?: ReactNode }) {
  return (
    <Stack align="center" gap={6} py="xl" ta="center">
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw="34rem">
        {children}
      </Text>
      {action && <Group mt="xs">{action}</Group>}
    </Stack>
  );
}

export function Failure({ title, error, children }: { title: string; error: unknown; children?: ReactNode }) {
  return (
    error != null && (
      <Notice role="alert" level="failed" label={title} action={children}>
        {withoutHints(error instanceof Error ? error.message : typeof error === 'string' ? error : '')}
      </Notice>
    )
  );
}

export function LinkButton({ to, primary, children }: { to: string; primary?: boolean; children: ReactNode }) {
  return (
    <Button component={Link} to={to} size="xs" variant={primary ? 'filled' : 'default'}>
      {children}
    </Button>
  );
}

interface LoadedProps<T> {
  query: UseQueryResult<T, unknown>;
  what: string;
  children: (data: T) => ReactNode;
}

/** Shows a query's data, or its loading or error state. */
export function Loaded<T>({ query, what, children }: LoadedProps<T>) {
  if (query.isPending) return <Loading what={what} />;
  const gone = hasStatus(query.error, 404);
  return (
    <>
      <Failure title={`Could not load ${what}`} error={query.error}>
        {gone ? (
          <LinkButton to="/">Go to the start page</LinkButton>
        ) : (
          <Button size="xs" variant="default" onClick={() => void query.refetch()}>
            Try again
          </Button>
        )}
      </Failure>
      {query.data !== undefined && !gone && children(query.data)}
    </>
  );
}
