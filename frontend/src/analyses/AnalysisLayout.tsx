import { ActionIcon, Button, Group, Loader, Menu, Modal, Progress, Stack, Text } from '@mantine/core';
import { useDisclosure, useDocumentTitle } from '@mantine/hooks';
import { DownloadIcon, TrashIcon } from '@primer/octicons-react';
import { useState } from 'react';
import { Link, NavLink, Outlet, useNavigate, useParams } from 'react-router';
import { useMayWrite } from '../access/session';
import { api, isInProgress, recheckSession, useAnalysis, type Analysis, type Report } from '../api/client';
import { Confirm } from '../design/Confirm';
import { Ago, Muted, Page } from '../design/layout';
import { Failure, LinkButton, Loaded } from '../design/states';
import { clip, percent } from '../design/format';
import { EvidenceForm } from '../start/EvidenceForm';
import type { AnalysisContext } from './context';

const DOWNLOADS = { html: 'HTML, for a ticket', markdown: 'Markdown', text: 'Text', json: 'JSON', junit: 'JUnit XML' };

export function AnalysisLayout() {
  const { id } = useParams();
  return (
    <Loaded query={useAnalysis(id)} what="this analysis">
      {(analysis) =>
        analysis.report ? (
          <Finished key={analysis.id} analysis={analysis} report={analysis.report} />
        ) : (
          <Page title={analysis.name} actions={!isInProgress(analysis) && <Delete id={analysis.id} />}>
            {isInProgress(analysis) ? (
              <InProgress analysis={analysis} />
            ) : (
              <Failure title="This could not be analysed" error={analysis.error}>
                <LinkButton to="/">Start a new analysis</LinkButton>
              </Failure>
            )}
          </Page>
        )
      }
    </Loaded>
  );
}

function InProgress({ analysis: { status, progress } }: { analysis: Analysis }) {
  const share = progress && progress.total > 0 ? progress.done / progress.total : null;
  return (
    <Stack className="panel" align="center" gap="xs" py={48}>
      <Loader size="sm" />
      <Text role="status" fw={600} ta="center">
        {status === 'queued' ? 'Waiting in the queue' : `Reading ${progress?.name ?? 'the evidence'}`}
      </Text>
      {share !== null && <Progress w="min(24rem, 100%)" value={share * 100} aria-label={`${percent(share)} read`} />}
      <Muted>You can leave this page. The report will be under Analyses.</Muted>
    </Stack>
  );
}

function Finished({ analysis, report }: { analysis: Analysis; report: Report }) {
  // Once opened, the form stays mounted, so that closing its dialog loses nothing that was pasted or dropped.
  const [begun, setBegun] = useState(false);
  const [adding, { open, close }] = useDisclosure(false, { onOpen: () => setBegun(true) });
  const mayWrite = useMayWrite();
  useDocumentTitle(`${analysis.name} · lakedoctor`);
  return (
    <Stack>
      <Group justify="space-between" gap="xs">
        <div style={{ flex: '1 1 14rem', minWidth: 0 }}>
          <Text fw={600} size="lg" truncate title={analysis.name}>
            {analysis.name}
          </Text>
          <Muted>
            Analysed <Ago time={analysis.finishedAt ?? analysis.createdAt} />
            {analysis.basedOn && (
              <>
                , adding to <Link to={`/analyses/${analysis.basedOn}`}>an earlier analysis</Link>
              </>
            )}
            {(analysis.tableId ?? analysis.jobId) && ' · '}
            {analysis.tableId && <Link to={`/tables/${analysis.tableId}`}>Table history</Link>}
            {analysis.tableId && analysis.jobId && ' · '}
            {analysis.jobId && <Link to={`/jobs/${analysis.jobId}`}>Job history</Link>}
          </Muted>
        </div>
        <Group gap="xs">
          {report.runs.length > 0 && <LinkButton to={`/compare?after=${analysis.id}`}>Compare</LinkButton>}
          {mayWrite && (
            <Button size="xs" variant="default" onClick={open}>
              Add evidence
            </Button>
          )}
          <Download id={analysis.id} />
          <Delete id={analysis.id} />
        </Group>
      </Group>
      {analysis.error && <Failure title="This report may be out of date" error={analysis.error} />}
      {report.runs.length + report.tables.length > 0 && (
        <nav className="links tabs" aria-label="This analysis">
          <NavLink to="." end>
            Report
          </NavLink>
          {report.runs.map((run, index) => (
            <NavLink key={index} to={`runs/${index}`}>
              {report.runs.length === 1 ? 'Run' : run.attemptId ? `Attempt ${run.attemptId}` : `Run ${index + 1}`}
            </NavLink>
          ))}
          {report.tables.map((table, index) => (
            <NavLink key={index} to={`tables/${index}`}>
              {report.tables.length === 1 ? 'Table' : `Table ${clip(table.name, 30)}`}
            </NavLink>
          ))}
        </nav>
      )}
      <Outlet context={{ analysis, report, addEvidence: mayWrite ? open : undefined } satisfies AnalysisContext} />
      <Modal keepMounted={begun} opened={adding} onClose={close} title="Add evidence to this analysis" size="lg">
        <EvidenceForm addTo={analysis.id} />
      </Modal>
    </Stack>
  );
}

function Download({ id }: { id: string }) {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button size="xs" variant="default" leftSection={<DownloadIcon size={14} />}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(DOWNLOADS).map(([format, name]) => (
          <Menu.Item
            key={format}
            component="a"
            href={`/api/v1/analyses/${id}/report?format=${format}`}
            download
            onClick={recheckSession}
          >
            {name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function Delete({ id }: { id: string }) {
  const navigate = useNavigate();
  const [deleting, { open, close }] = useDisclosure();
  const remove = api.useMutation('delete', '/api/v1/analyses/{id}', { onSuccess: () => navigate('/analyses') });
  if (!useMayWrite()) return null;
  return (
    <>
      <ActionIcon variant="default" size={30} aria-label="Delete" title="Delete" onClick={open}>
        <TrashIcon size={14} />
      </ActionIcon>
      <Confirm
        action="Delete this analysis"
        opened={deleting}
        state={remove}
        onClose={close}
        onConfirm={() => remove.mutate({ params: { path: { id } } })}
      >
        Its report is removed for everyone, and links to it stop working.
      </Confirm>
    </>
  );
}
