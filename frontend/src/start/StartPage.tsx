import { SimpleGrid, Stack, Text, UnstyledButton } from '@mantine/core';
import { Link, useNavigate } from 'react-router';
import { AnalysisTable } from '../analyses/AnalysisTable';
import { api } from '../api/client';
import { Page, Panel } from '../design/layout';
import { Failure, Loaded } from '../design/states';
import { EvidenceForm } from './EvidenceForm';
import { WhereToFind } from './WhereToFind';

export function StartPage() {
  const recent = api.useQuery('get', '/api/v1/analyses', { params: { query: { size: 5 } } });
  return (
    <Page
      title="What went wrong?"
      note="Bring what you have about one job or table. It is only read, and it goes nowhere else."
    >
      <div className="with-aside">
        <Stack>
          <div className="panel">
            <EvidenceForm />
          </div>
          <Loaded query={recent} what="recent analyses">
            {({ items }) => (
              <>
                {items.every(({ source }) => source === 'example') && <Examples />}
                {items.length > 0 && (
                  <Panel
                    title="Recent"
                    actions={
                      <Text component={Link} to="/analyses" size="sm" c="var(--accent)">
                        All analyses
                      </Text>
                    }
                  >
                    <AnalysisTable analyses={items} />
                  </Panel>
                )}
              </>
            )}
          </Loaded>
        </Stack>
        <WhereToFind />
      </div>
    </Page>
  );
}

function Examples() {
  const navigate = useNavigate();
  const examples = api.useQuery('get', '/api/v1/examples');
  const open = api.useMutation('post', '/api/v1/examples/{name}/analyses', {
    onSuccess: ({ id }) => navigate(`/analyses/${id}`),
  });
  return (
    <Panel title="Nothing at hand? Try an example" note="Each is real evidence that Spark and Hudi wrote.">
      <Loaded query={examples} what="the examples">
        {({ items }) => (
          <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
            {items.map(({ name, title, description }) => (
              <UnstyledButton
                key={name}
                className="panel"
                disabled={open.isPending}
                onClick={() => open.mutate({ params: { path: { name } } })}
              >
                <Text span display="block" fw={600} c="var(--accent)">
                  {title}
                </Text>
                <Text span size="sm" c="dimmed">
                  {description}
                </Text>
              </UnstyledButton>
            ))}
          </SimpleGrid>
        )}
      </Loaded>
      <Failure title="Could not open the example" error={open.error} />
    </Panel>
  );
}
