-- The databases, or namespaces, whose tables are all watched.
create table watched_databases (
    id           uuid primary key,
    catalog      text        not null,
    database     text        not null,
    -- Of the tables that it adds.
    schedule     text        not null,
    next_list_at timestamptz not null,
    -- Of the last listing that was whole.
    listed_at    timestamptz,
    error        text,
    failures     integer     not null default 0,
    -- As JSON, the first of the tables that the last listing could not watch, each with its reason.
    skipped      text        not null default '[]',
    unique (catalog, database)
);

alter table tables
    add catalog       text,
    add table_name text,
    add database_id   uuid references watched_databases on delete set null,
    -- When its catalog was found to have dropped it.
    add retired_at    timestamptz,
    add unique (catalog, table_name);
create index on tables (database_id);

drop view tables_with_findings;
create view tables_with_findings as
select tables.*, table_name as "table",
    case when retired_at is null
        then array_position(array['failed', 'degraded', 'unknown', 'inconclusive', 'healthy'], health) end as rank,
    counted.*
from tables, lateral (
    select count(*) filter (where severity = 'critical') as critical,
        count(*) filter (where severity = 'warning') as warnings,
        count(*) filter (where severity <> 'info' and opened_at > now() - interval '1 day') as new_findings
    from tracked_findings
    where subject_id = tables.id and resolved_at is null
        and (silence is distinct from 'muted' or silence_until <= now())) counted;
