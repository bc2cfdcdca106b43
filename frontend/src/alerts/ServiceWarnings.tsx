import { Stack } from '@mantine/core';
import { useLocation } from 'react-router';
import { count } from '../design/format';
import { LinkButton } from '../design/states';
import { Notice } from '../design/Status';
import { useDestinations, useFolders } from './queries';

const REFRESH_MS = 30_000;

/** Shown above every page while the service cannot see new runs, or cannot tell anyone of them. */
export function ServiceWarnings() {
  const folders = useFolders(REFRESH_MS).data?.items.filter(({ error }) => error) ?? [];
  const failing = useDestinations(REFRESH_MS).data?.items.filter(({ error }) => error) ?? [];
  const action = useLocation().pathname !== '/alerts' && <LinkButton to="/alerts">See why</LinkButton>;
  const [folder] = folders;
  const [destination] = failing;
  if (!folder && !destination) return null;
  return (
    <Stack gap="xs" mb="md">
      {folder && (
        <Notice role="alert" level="critical" label="Runs may go unseen" action={action}>
          {folders.length > 1 ? count(folders.length, 'watched folder') : `The watched folder ${folder.path}`} cannot be
          read.
        </Notice>
      )}
      {destination && (
        <Notice role="alert" level="critical" label="Alerts are not arriving" action={action}>
          {failing.length > 1
            ? `${count(failing.length, 'destination')} are failing.`
            : `The destination ${destination.name} is failing.`}
        </Notice>
      )}
    </Stack>
  );
}
