create extension if not exists pg_trgm;

create table analyses (
    id          uuid primary key,
    name        text        not null,
    source      text        not null,
    status      text        not null default 'queued',
    request     text        not null,
    attempts    integer     not null default 0,
    created_at  timestamptz not null default clock_timestamp(),
    started_at  timestamptz,
    finished_at timestamptz,
    progress    text,
    verdict     text,
    summary     text,
    error       text,
    -- The kind of problem, if it failed for its evidence.
    refusal     text,
    based_on    uuid,
    table_id    uuid,
    job_id      uuid
);
create index on analyses (created_at desc, id) where source <> 'scan';
create index on analyses (source, created_at desc);
create index on analyses (table_id, created_at desc) where table_id is not null;
create index on analyses (job_id, created_at desc) where job_id is not null;
create index on analyses (source, table_id) where finished_at is null;
create index on analyses (status, verdict);
create index on analyses using gin ((name || ' ' || coalesce(summary, '')) gin_trgm_ops);

-- JSON as text: jsonb would reorder its keys, and cannot hold every character that a log can.
create table analysis_results (
    id     uuid primary key references analyses on delete cascade,
    report text not null,
    facts  text not null
);

create table findings (
    number      bigint generated always as identity primary key,
    analysis_id uuid        not null references analyses on delete cascade,
    found_at    timestamptz not null default now(),
    id          text        not null,
    key         text        not null,
    severity    text        not null,
    category    text        not null,
    confidence  text        not null,
    title       text        not null,
    caused_by   text
);
create index on findings (analysis_id);
create index on findings (id, number);
create index on findings (severity, number);
create index on findings (category, severity, number);

-- db-scheduler's table, once for each lane of work.
create table queue_analyses (
    task_name            text        not null,
    task_instance        text        not null,
    task_data            bytea,
    execution_time       timestamptz not null,
    picked               boolean     not null,
    picked_by            text,
    last_success         timestamptz,
    last_failure         timestamptz,
    consecutive_failures integer,
    last_heartbeat       timestamptz,
    version              bigint      not null,
    priority             smallint,
    primary key (task_name, task_instance)
);
create index on queue_analyses (execution_time);
create index on queue_analyses (last_heartbeat);
create table queue_scans (like queue_analyses including all);
create table queue_alerts (like queue_analyses including all);
create table queue_chores (like queue_analyses including all);
