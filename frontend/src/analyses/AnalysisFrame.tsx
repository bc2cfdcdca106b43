import { Button, Group, Loader, Menu, Modal, Progress, Stack, Text } from '@mantine/core';
import { useDisclosure, useDocumentTitle } from '@mantine/hooks';
import { KebabHorizontalIcon } from '@primer/octicons-react';
import { Link, NavLink, Outlet, useNavigate, useOutletContext, useParams } from 'react-router';
import { api, isWorking, useAnalysis, type Analysis, type Report } from '../api/client';
import { Confirm } from '../design/Confirm';
import { Ago, Muted, Page } from '../design/layout';
import { Failure, LinkButton, Loaded } from '../design/states';
import { clip, percent } from '../design/words';
import { EvidenceForm } from '../start/EvidenceForm';

export interface Diagnosis {
  analysis: Analysis;
  report: Report;
  addEvidence: () => void;
}

/** The finished analysis that a page within the frame shows. */
export const useDiagnosis = () => useOutletContext<Diagnosis>();

const DOWNLOADS = { html: 'HTML, for a ticket', markdown: 'Markdown', text: 'Text', json: 'JSON', junit: 'JUnit XML' };

export function AnalysisFrame() {
  const { id } = useParams();
  return (
    <Loaded query={useAnalysis(id)} what="this analysis">
      {(analysis) =>
        analysis.report ? (
          <Finished key={analysis.id} analysis={analysis} report={analysis.report} />
        ) : (
          <Page title={analysis.name} actions={!isWorking(analysis) && <More analysis={analysis} />}>
            {isWorking(analysis) ? (
              <Working analysis={analysis} />
            ) : (
              <Failure title="This could not be analysed" error={analysis.error}>
                <LinkButton to="/">Bring other evidence</LinkButton>
              </Failure>
            )}
          </Page>
        )
      }
    </Loaded>
  );
}

function Working({ analysis: { status, progress } }: { analysis: Analysis }) {
  const share = progress && progress.total > 0 ? progress.done / progress.total : null;
  return (
    <Stack className="panel" align="center" gap="xs" py={48}>
      <Loader size="sm" />
      <Text role="status" fw={600} ta="center">
        {status === 'queued' ? 'Waiting for its turn' : `Reading ${progress?.name ?? 'the evidence'}`}
      </Text>
      {share !== null && <Progress w="min(24rem, 100%)" value={share * 100} aria-label={`${percent(share)} read`} />}
      <Muted>You can leave this page. The report will be under Analyses.</Muted>
    </Stack>
  );
}

function Finished({ analysis, report }: { analysis: Analysis; report: Report }) {
  const [adding, { open, close }] = useDisclosure();
  useDocumentTitle(`${analysis.name} · lakedoctor`);
  return (
    <Stack>
      <Group justify="space-between" gap="xs">
        <div style={{ flex: '1 1 14rem' }}>
          <Text fw={600} size="lg">
            {analysis.name}
          </Text>
          <Muted>
            Analysed <Ago time={analysis.createdAt} />
            {analysis.basedOn && (
              <>
                , adding to <Link to={`/analyses/${analysis.basedOn}`}>an earlier analysis</Link>
              </>
            )}
          </Muted>
        </div>
        <Group gap="xs">
          {analysis.tableId && <LinkButton to={`/tables/${analysis.tableId}`}>Table history</LinkButton>}
          {analysis.jobId && <LinkButton to={`/jobs/${analysis.jobId}`}>Job history</LinkButton>}
          {report.runs.length > 0 && <LinkButton to={`/compare?after=${analysis.id}`}>Compare</LinkButton>}
          <Button size="xs" variant="default" onClick={open}>
            Add evidence
          </Button>
          <More analysis={analysis} />
        </Group>
      </Group>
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
      <Outlet context={{ analysis, report, addEvidence: open } satisfies Diagnosis} />
      <Modal opened={adding} onClose={close} title="Add evidence to this analysis" size="lg">
        <EvidenceForm addTo={analysis.id} />
      </Modal>
    </Stack>
  );
}

function More({ analysis: { id, report } }: { analysis: Analysis }) {
  const navigate = useNavigate();
  const [deleting, { open, close }] = useDisclosure();
  const remove = api.useMutation('delete', '/api/v1/analyses/{id}', { onSuccess: () => navigate('/analyses') });
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button size="xs" variant="default" px={8} aria-label="Download or delete">
            <KebabHorizontalIcon />
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {report &&
            Object.entries(DOWNLOADS).map(([format, name]) => (
              <Menu.Item key={format} component="a" href={`/api/v1/analyses/${id}/report?format=${format}`} download>
                Download as {name}
              </Menu.Item>
            ))}
          <Menu.Item c="var(--critical)" onClick={open}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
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
