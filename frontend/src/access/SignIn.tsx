import { Button, Divider, PasswordInput, Stack } from '@mantine/core';
import { useSearchParams } from 'react-router';
import { api } from '../api/client';
import { submitted } from '../design/forms';
import { Page } from '../design/layout';
import { Failure } from '../design/states';

/** Replaces the requested page until the user has signed in. */
export function SignIn({ singleSignOn, ended }: { singleSignOn: string | undefined; ended: boolean }) {
  const [parameters] = useSearchParams();
  const signIn = api.useMutation('post', '/api/v1/session', { gcTime: 0 });
  return (
    <Stack className="panel" maw="26rem" mx="auto" mt="xl">
      <Page
        title="Sign in"
        note={ended && 'Your sign-in has expired or was revoked. Sign in again to return to this page.'}
      >
        {singleSignOn && (
          <>
            <Failure title="Single sign-on failed" error={parameters.get('signInError')} />
            <Button component="a" href={singleSignOn}>
              Use single sign-on
            </Button>
            <Divider label="or" />
          </>
        )}
        <form
          onSubmit={submitted((field) =>
            // A header can hold only ASCII, and a valid token has no other characters.
            signIn.mutate({ headers: { Authorization: `Bearer ${(field('token') ?? '').replace(/[^ -~]/g, '?')}` } }),
          )}
        >
          <Stack gap="sm">
            <PasswordInput
              name="token"
              label="Token"
              description="Ask an administrator for a token, or use the value of the lakedoctor.admin-token setting."
              autoComplete="current-password"
              required
              withAsterisk={false}
            />
            <Failure title="You were not signed in" error={signIn.error} />
            <Button type="submit" variant={singleSignOn ? 'default' : 'filled'} loading={signIn.isPending}>
              Sign in
            </Button>
          </Stack>
        </form>
      </Page>
    </Stack>
  );
}
