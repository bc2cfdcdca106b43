import { Button, Group, Modal, MultiSelect, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { useMayWrite } from '../access/session';
import { api, LIST, type Schemas } from '../api/client';
import { submitted } from '../design/forms';
import { Muted } from '../design/layout';
import { Failure } from '../design/states';
import { clip, count } from '../design/format';

type Job = Schemas['Job'];

/** The buttons that merge other jobs into a job, and split runs off it. */
export function Grouping({ job, runs }: { job: Job; runs: Schemas['JobRun'][] }) {
  const [dialog, setDialog] = useState<'merge' | 'split' | null>(null);
  const close = () => setDialog(null);
  if (!useMayWrite()) return null;
  return (
    <>
      <Button size="xs" variant="default" onClick={() => setDialog('merge')}>
        Merge jobs
      </Button>
      <Button size="xs" variant="default" disabled={job.runs < 2} onClick={() => setDialog('split')}>
        Split job
      </Button>
      <Modal opened={dialog === 'merge'} onClose={close} title={`Merge jobs into ${job.name}`} size="lg">
        <Merge job={job} onDone={close} />
      </Modal>
      <Modal opened={dialog === 'split'} onClose={close} title={`Split ${job.name}`} size="lg">
        <Split job={job} names={[...new Set(runs.map(({ name }) => name))]} onDone={close} />
      </Modal>
    </>
  );
}

function Merge({ job, onDone }: { job: Job; onDone: () => void }) {
  const [chosen, setChosen] = useState<Job[]>([]);
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed, 200);
  const found = api.useQuery('get', '/api/v1/jobs', { params: { query: { q, size: 30 } } }, LIST);
  const merge = api.useMutation('post', '/api/v1/jobs/{id}/merges', { onSuccess: onDone });
  const choices = new Map([...(found.data?.items ?? []), ...chosen].map((each) => [each.id, each]));
  choices.delete(job.id);
  return (
    <form
      onSubmit={submitted(() =>
        merge.mutate({ params: { path: { id: job.id } }, body: { jobs: chosen.map(({ id }) => id) } }),
      )}
    >
      <Stack gap="sm">
        <Text size="sm">
          Their runs, findings and silences move to this job, and so do their later runs. To undo it, split the job.
        </Text>
        <MultiSelect
          label="Jobs to merge"
          placeholder="Search jobs"
          searchable
          hidePickedOptions
          searchValue={typed}
          onSearchChange={setTyped}
          filter={({ options }) => options}
          nothingFoundMessage={found.error ? 'The jobs could not be loaded' : 'No other job matches'}
          data={[...choices.values()].map(({ id, name, runs }) => ({
            value: id,
            label: `${clip(name, 80)} (${count(runs, 'run')})`,
          }))}
          value={chosen.map(({ id }) => id)}
          onChange={(ids) => setChosen(ids.flatMap((id) => choices.get(id) ?? []))}
          comboboxProps={{ position: 'bottom-start', width: 'min(24rem, 55vw)' }}
        />
        <Failure title="Nothing was merged" error={merge.error} />
        <Group justify="end">
          <Button type="submit" disabled={chosen.length === 0} loading={merge.isPending}>
            Merge
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

const NAMES_SHOWN = 6;

function Split({ job, names, onDone }: { job: Job; names: string[]; onDone: () => void }) {
  const navigate = useNavigate();
  const [containing, setContaining] = useState('');
  const split = api.useMutation('post', '/api/v1/jobs/{id}/splits', {
    onSuccess: ({ id }) => {
      onDone();
      void navigate(`/jobs/${id}`);
    },
  });
  const matching = names.filter((name) => name.includes(containing));
  return (
    <form
      onSubmit={submitted((field) =>
        split.mutate({ params: { path: { id: job.id } }, body: { containing, name: field('name') } }),
      )}
    >
      <Stack gap="sm">
        <Text size="sm">The matching runs become a new job, with their findings. Later runs that match join it.</Text>
        <TextInput
          label="Runs whose name contains"
          value={containing}
          onChange={(event) => setContaining(event.currentTarget.value)}
          required
          data-autofocus
        />
        <Muted>
          {matching.length === 0 ? 'No application name of a recent run contains it.' : 'Recent runs are named:'}
          {matching.slice(0, NAMES_SHOWN).map((name) => (
            <div key={name}>{clip(name, 120)}</div>
          ))}
          {matching.length > NAMES_SHOWN && `and ${count(matching.length - NAMES_SHOWN, 'other name')}`}
        </Muted>
        <TextInput name="name" label="Name of the new job" placeholder="Automatic" />
        <Failure title="Nothing was split" error={split.error} />
        <Group justify="end">
          <Button type="submit" loading={split.isPending}>
            Split
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
