import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, LIST, type Schemas } from '../api/client';
import type { Column } from '../design/DataTable';
import { count, dotted } from '../design/format';
import { Muted } from '../design/layout';
import { PagedTable } from '../design/PagedTable';
import { monthlyParts, periodParts } from './format';

type Row = Schemas['WasteRow'];

export const GROUPINGS = ['remedy', 'owner', 'job', 'cause'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export interface WasteQuery {
  days?: number;
  owner?: string;
  owned?: boolean;
  job?: string;
  table?: string;
  id?: string;
}

/** The query as the parameters of a URL. */
export const search = (query: WasteQuery & { by?: Grouping }) =>
  new URLSearchParams(
    Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  ).toString();

const subjectLink = ({ jobId, tableId, subject }: Row) => (
  <Link to={jobId ? `/jobs/${jobId}` : `/tables/${tableId ?? ''}`}>{subject}</Link>
);

function name(row: Row, by: Grouping, query: WasteQuery): ReactNode {
  const remedies = (narrower: WasteQuery) => `/waste?${search({ ...query, ...narrower })}`;
  const found = row.runs > 0 && `found ${count(row.runs, 'time')}`;
  const subjects = row.subjects === 1 ? '1 job or table' : `${row.subjects} jobs and tables`;
  switch (by) {
    case 'owner':
      return (
        <>
          <Link to={remedies(row.owner ? { owner: row.owner } : { owned: false })}>{row.owner ?? 'No owner'}</Link>
          <Muted>{subjects}</Muted>
        </>
      );
    case 'job':
      return (
        <>
          {subjectLink(row)}
          <Muted>{dotted(row.tableId && 'Table', row.owner, row.basis)}</Muted>
        </>
      );
    case 'cause':
      return (
        <>
          <Link to={remedies({ id: row.findingId ?? undefined })}>{row.title}</Link>
          <Muted>{dotted(row.findingId, subjects, found)}</Muted>
        </>
      );
    case 'remedy':
      return (
        <>
          {!query.job && !query.table && <b>{subjectLink(row)}: </b>}
          {row.analysisId ? <Link to={`/analyses/${row.analysisId}`}>{row.title}</Link> : row.title}
          <div>{row.remedy}</div>
          <Muted>{dotted(row.owner, row.findingId, found, row.basis)}</Muted>
        </>
      );
  }
}

/** The first part stands out. The label shows on a phone, where the table has no headers. */
function Amount({ label, parts, otherwise }: { label: string; parts: string[]; otherwise?: string }) {
  const [first = otherwise, ...rest] = parts;
  return (
    first && (
      <div className="amount">
        <span className="amount-label">{label}</span>
        {parts.length > 0 ? <b>{first}</b> : <Muted>{first}</Muted>}
        {rest.map((part) => (
          <Muted key={part}>{part}</Muted>
        ))}
      </div>
    )
  );
}

const HEADERS = { remedy: 'Finding and remedy', owner: 'Owner', job: 'Job or table', cause: 'Cause' };

interface Props {
  by: Grouping;
  query: WasteQuery;
  page: number;
  size: number;
  onPage?: (page: number) => void;
  /** The text for an empty list. */
  none: string;
}

/** A ranking of waste, with what would save most in a month first. */
export function WasteTable({ by, query, page, size, onPage, none }: Props) {
  const rows = api.useQuery('get', '/api/v1/waste', { params: { query: { ...query, by, page, size } } }, LIST);
  const period = `Last ${count(query.days ?? 30, 'day')}`;
  const columns: Column<Row>[] = [
    { header: HEADERS[by], kind: 'text', cell: (row) => name(row, by, query) },
    {
      header: 'In a month',
      kind: 'number',
      width: '10rem',
      cell: (row) => <Amount label="In a month" parts={monthlyParts(row)} otherwise="Not known yet" />,
    },
    {
      header: period,
      kind: 'number',
      width: '10rem',
      cell: (row) => <Amount label={period} parts={periodParts(row)} />,
    },
  ];
  return (
    <PagedTable label="Waste" query={rows} columns={query.table ? columns.slice(0, 2) : columns} onPage={onPage}>
      <Text size="sm" c="dimmed">
        {none}
      </Text>
    </PagedTable>
  );
}
