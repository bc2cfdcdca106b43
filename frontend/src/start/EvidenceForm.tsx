import { Button, Checkbox, Group, Progress, SimpleGrid, Stack, Tabs, Textarea, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import { useMayWrite } from '../access/session';
import { api, useService } from '../api/client';
import { upload } from '../api/upload';
import { textOf } from '../design/forms';
import { Muted } from '../design/layout';
import { Empty, Failure } from '../design/states';
import { bytes, count, percent } from '../design/format';
import { CatalogField, useTableCatalogs } from '../tablecatalogs/catalogs';
import { optionsOf, EXIT_STATUS } from './analysisOptions';
import { FileDrop, sizeOf, type Dropped } from './FileDrop';
import { StorageRoots } from './StorageRoots';

const MONO = { input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: '0.8125rem' } };

/** Submits evidence for a new analysis, or adds it to the analysis `addTo`, and opens the result. */
export function EvidenceForm({ addTo }: { addTo?: string }) {
  const navigate = useNavigate();
  const service = useService().data;
  const hasCatalog = useTableCatalogs().length > 0;
  const [tab, setTab] = useState<string | null>('files');
  const [dropped, setDropped] = useState<Dropped[]>([]);
  const [sent, setSent] = useState<number | null>(null);
  const cancel = useRef<AbortController>(null);
  const create = api.useMutation('post', '/api/v1/analyses');
  const add = api.useMutation('post', '/api/v1/analyses/{id}/evidence');

  async function send(form: FormData) {
    const field = (name: string) => textOf(form, name).trim();
    const options = optionsOf(form);
    const post = (evidence: {
      text?: string;
      paths?: string[];
      applicationId?: string;
      catalog?: string;
      table?: string;
    }) => {
      const body = { ...evidence, ...options };
      return addTo ? add.mutateAsync({ params: { path: { id: addTo } }, body }) : create.mutateAsync({ body });
    };

    if (tab === 'history') return post({ applicationId: field('applicationId') });
    if (tab === 'name') return post({ catalog: field('catalog'), table: field('table') });
    if (tab === 'storage') return post({ paths: field('paths').split(/\s*\n\s*/) });
    const text = textOf(form, 'text');
    if (dropped.length === 0) {
      if (text.trim()) return post({ text });
      if (!addTo) throw new Error('Drop a file or paste some text first.');
      if ((options.exitStatus ?? options.asOf ?? options.timezone) !== undefined) return post({});
      throw new Error('Drop a file, paste some text, or give an exit status, a time or a time zone first.');
    }
    const uploads = dropped.flatMap((item) => item.uploads);
    if (text.trim()) uploads.push({ path: 'pasted text', file: new File([text], 'pasted text') });
    if (service && (sizeOf(uploads) > service.uploadLimitBytes || uploads.length > service.uploadLimitFiles)) {
      throw new Error(
        `This is ${bytes(sizeOf(uploads))} in ${count(uploads.length, 'file')}. The service accepts at most ` +
          `${bytes(service.uploadLimitBytes)} in ${count(service.uploadLimitFiles, 'file')}. ` +
          "Upload an archive or only the table's metadata folder, or enter a storage path.",
      );
    }
    cancel.current = new AbortController();
    setSent(0);
    return upload(addTo ? `/api/v1/analyses/${addTo}/evidence` : '/api/v1/analyses', uploads, options, {
      onProgress: setSent,
      signal: cancel.current.signal,
    }).finally(() => setSent(null));
  }
  const submit = useMutation({ mutationFn: send, onSuccess: ({ id }) => navigate(`/analyses/${id}`) });

  if (!useMayWrite()) {
    return <Empty title="Your role can only read">Ask an administrator for the write role to run analyses.</Empty>;
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate(new FormData(event.currentTarget));
      }}
    >
      <Stack gap="sm">
        <Tabs value={tab} onChange={setTab} keepMountedMode="display-none">
          <Tabs.List mb="md">
            <Tabs.Tab value="files">Files and text</Tabs.Tab>
            <Tabs.Tab value="storage">Storage path</Tabs.Tab>
            {hasCatalog && <Tabs.Tab value="name">Table in a catalog</Tabs.Tab>}
            {service?.historyServer && <Tabs.Tab value="history">History Server</Tabs.Tab>}
          </Tabs.List>
          <Tabs.Panel value="files">
            <Stack gap="sm">
              <FileDrop
                dropped={dropped}
                onChange={(change) => {
                  setDropped(change);
                  setTab('files');
                }}
              />
              <Textarea
                name="text"
                label="Paste an error, a log or settings"
                placeholder="org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time …"
                rows={4}
                resize="vertical"
                spellCheck={false}
                styles={MONO}
              />
            </Stack>
          </Tabs.Panel>
          <Tabs.Panel value="storage">
            <Textarea
              name="paths"
              label="Paths of tables or event logs, one per line"
              description={<StorageRoots />}
              placeholder="s3a://lake/warehouse/orders"
              required={tab === 'storage'}
              withAsterisk={false}
              rows={3}
              spellCheck={false}
              styles={MONO}
            />
          </Tabs.Panel>
          <Tabs.Panel value="name">
            <Group align="end" gap="sm">
              <CatalogField />
              <TextInput
                name="table"
                label="Table"
                placeholder="sales.orders"
                required={tab === 'name'}
                withAsterisk={false}
                flex="1 1 14rem"
              />
            </Group>
          </Tabs.Panel>
          <Tabs.Panel value="history">
            <TextInput
              name="applicationId"
              label="Application id"
              placeholder="application_1700000000000_0042"
              required={tab === 'history'}
              withAsterisk={false}
            />
          </Tabs.Panel>
        </Tabs>
        <details open={Boolean(addTo)}>
          <summary>Options</summary>
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
            <TextInput {...EXIT_STATUS} description="0 means success. Event logs do not record it." />
            <TextInput name="asOf" label="Measure ages at" description="For example, 2026-03-01T08:00:00Z" />
            <TextInput name="timezone" label="Writer time zone" description="It is inferred if left empty." />
            <TextInput name="name" label="Name" description="It appears in the list of analyses." />
            <TextInput name="app" label="Application" description="Enter its id if a folder holds several logs." />
            <TextInput name="since" label="Period from" description="Reads only a part of a long run." />
            <TextInput name="until" label="Period until" description="For example, 2026-03-01T09:00:00Z" />
            <TextInput
              name="keyColumns"
              label="Key columns"
              description="Checks them for duplicates. Separate by commas."
            />
            <Checkbox name="verifyFiles" label="Check the footer of every Parquet file (slower)" />
            <Checkbox name="verifyKeys" label="Read every record key to find duplicates (slower)" />
          </SimpleGrid>
        </details>
        <Failure title="Nothing was analysed" error={submit.error} />
        <Group gap="sm">
          <Button type="submit" loading={submit.isPending}>
            {addTo ? 'Diagnose again' : 'Diagnose'}
          </Button>
          {sent !== null && (
            <>
              <Progress flex={1} value={sent * 100} aria-label="Upload progress" />
              <Muted>{percent(sent)} uploaded</Muted>
              <Button variant="default" size="xs" onClick={() => cancel.current?.abort()}>
                Cancel
              </Button>
            </>
          )}
        </Group>
      </Stack>
    </form>
  );
}
