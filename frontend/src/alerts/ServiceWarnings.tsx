import { Stack } from '@mantine/core';
import { Link, useLocation } from 'react-router';
import { count } from '../design/format';
import { Notice } from '../design/Status';
import { useDestinations, useFolders } from './queries';

const REFRESH_MS = 30_000;

/** Shown above every page while the service cannot see new runs, or cannot tell anyone of them. */
export function ServiceWarnings() {
  const folders = useFolders(REFRESH_MS).data?.items.filter(({ listed, error }) => !listed && error) ?? [];
  const failing = useDestinations(REFRESH_MS).data?.items.filter(({ error }) => error) ?? [];
  const link = useLocation().pathname !== '/alerts' && (
    <Link to="/alerts" style={{ textDecoration: 'underline' }}>
      See why
    </Link>
  );
  const [folder] = folders;
  const [destination] = failing;
  if (!folder && !destination) return null;
  return (
    <Stack gap="xs" mb="md">
      {folder && (
        <Notice role="alert" level="critical" label="Runs may go unseen">
          {folders.length > 1 ? count(folders.length, 'watched folder') : `The watched folder ${folder.path}`} cannot be
          listed. {link}
        </Notice>
      )}
      {destination && (
        <Notice role="alert" level="critical" label="Alerts are not arriving">
          {failing.length > 1
            ? `${count(failing.length, 'destination')} are failing.`
            : `The destination ${destination.name} is failing.`}{' '}
          {link}
        </Notice>
      )}
    </Stack>
  );
}
