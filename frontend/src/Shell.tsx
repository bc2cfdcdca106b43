import {
  ActionIcon,
  Box,
  Button,
  Container,
  Group,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { MoonIcon, SunIcon } from '@primer/octicons-react';
import { useRef } from 'react';
import { Link, NavLink, Outlet, ScrollRestoration, useLocation, useRouteError } from 'react-router';
import { Account } from './access/Account';
import { useSession } from './access/session';
import { SignIn } from './access/SignIn';
import { ServiceWarnings } from './alerts/ServiceWarnings';
import { hasStatus } from './api/problem';
import { Page } from './design/layout';
import { Empty, Failure, LinkButton, Loaded } from './design/states';
import { Notice } from './design/Status';

const NAV_LINKS = [
  ['/', 'Start'],
  ['/analyses', 'Analyses'],
  ['/jobs', 'Jobs'],
  ['/tables', 'Tables'],
  ['/waste', 'Waste'],
  ['/alerts', 'Alerts'],
  ['/small-files', 'Small files'],
  ['/catalog', 'Catalog'],
] as const;

export function Shell() {
  const main = useRef<HTMLDivElement>(null);
  const session = useSession();
  const error: unknown = session.error;
  const signedOut = hasStatus(error, 401);
  const { pathname } = useLocation();
  // Move the focus to the new page, as a page load would, for keyboards and screen readers.
  useDidUpdate(() => main.current?.focus({ preventScroll: true }), [pathname]);
  return (
    <>
      <header className="top">
        <a className="skip" href="#main">
          Skip to the content
        </a>
        <Container size="xl" className="top-row">
          <Link className="brand" to="/">
            <img src="/icon.svg" alt="" width={24} height={24} />
            lakedoctor
          </Link>
          <nav className="links" aria-label="Main">
            {!signedOut &&
              NAV_LINKS.map(([to, name]) => (
                <NavLink key={to} to={to}>
                  {name}
                </NavLink>
              ))}
          </nav>
          <Group ml="auto" gap="xs">
            <ThemeSwitch />
            {!signedOut && <Account />}
          </Group>
        </Container>
      </header>
      <Container component="main" id="main" ref={main} tabIndex={-1} size="xl" pt="lg" pb={64}>
        {signedOut ? (
          <SignIn singleSignOn={error.singleSignOn} ended={session.data !== undefined} />
        ) : (
          <Loaded query={session} what="the dashboard">
            {({ warning }) => (
              <>
                {warning && (
                  <Box mb="md">
                    <Notice role="alert" level="critical" label="Open to anyone">
                      {warning}
                    </Notice>
                  </Box>
                )}
                <ServiceWarnings />
                <Outlet />
              </>
            )}
          </Loaded>
        )}
      </Container>
      <ScrollRestoration />
    </>
  );
}

function ThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme('light') === 'dark' ? 'light' : 'dark';
  return (
    <ActionIcon variant="default" aria-label={`Use the ${other} theme`} onClick={() => setColorScheme(other)}>
      {other === 'dark' ? <MoonIcon /> : <SunIcon />}
    </ActionIcon>
  );
}

export function NotFound() {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address" action={<LinkButton to="/">Go to the start page</LinkButton>}>
        The link may be incomplete, or it may belong to another installation.
      </Empty>
    </Page>
  );
}

export function ErrorPage() {
  return (
    <Page title="This page could not be shown">
      <Failure title="If the service was just upgraded, reload the page" error={useRouteError()}>
        <Button size="xs" variant="default" onClick={() => location.reload()}>
          Reload
        </Button>
      </Failure>
    </Page>
  );
}
