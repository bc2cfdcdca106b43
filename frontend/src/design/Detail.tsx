import { Drawer, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useParameters, type Changes } from './useParameters';

interface Props {
  /** The parameter of the URL that holds it open. */
  parameter: string;
  /** Undefined while nothing is chosen. */
  title: string | undefined;
  wide?: boolean;
  children: ReactNode;
}

/** The detail of one chosen thing, beside the page. */
export function Detail({ parameter, title, wide, children }: Props) {
  const parameters = useParameters();
  return (
    <Drawer
      opened={title !== undefined}
      onClose={() => parameters.set({ [parameter]: null })}
      title={title}
      position="right"
      size={wide ? '56rem' : '36rem'}
      overlayProps={{ backgroundOpacity: 0.25 }}
      transitionProps={{ exitDuration: 0 }}
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      <Stack>{children}</Stack>
    </Drawer>
  );
}

/** A link that opens a detail, and leaves the page where it is. */
export function DetailLink({ to, children }: { to: Changes; children: ReactNode }) {
  return (
    <Link to={useParameters().href(to)} preventScrollReset>
      {children}
    </Link>
  );
}
