create table tables (
    id                uuid primary key,
    name              text        not null,
    path              text        not null,
    -- The path in a form that is the same however it was spelt.
    place             text        not null unique,
    schedule          text        not null,
    paused            boolean     not null default false,
    declared          boolean     not null default false,
    writer_properties text        not null,
    thresholds        text        not null,
    next_scan_at      timestamptz,
    health            text        not null default 'unknown',
    summary           text        not null default 'Not scanned yet',
    format            text,
    last_scan_id      uuid,
    last_scan_asked   timestamptz,
    last_scan_at      timestamptz
);
create index on tables (next_scan_at) where not paused;
alter table analyses add foreign key (table_id) references tables on delete cascade;

create table table_measurements (
    table_id     uuid        not null references tables on delete cascade,
    at           timestamptz not null,
    measurements text        not null,
    primary key (table_id, at)
);

create table jobs (
    id          uuid primary key,
    name        text        not null,
    runs        integer     not null default 0,
    last_run_at timestamptz not null,
    verdict     text        not null,
    slower      boolean     not null default false
);
create index on jobs (last_run_at desc, id);

create table job_runs (
    job_id         uuid        not null references jobs on delete cascade,
    application_id text        not null,
    analysis_id    uuid references analyses on delete set null,
    name           text        not null,
    started_at     timestamptz not null,
    duration_ms    bigint      not null,
    verdict        text        not null,
    -- Whether its duration says anything of the job's: it ran to its end, did not fail, and is no stream.
    comparable     boolean     not null,
    detail         text        not null,
    slower         text,
    recorded_at    timestamptz not null default now(),
    primary key (job_id, application_id)
);
create index on job_runs (job_id, started_at desc);
create index on job_runs (analysis_id);
create index on job_runs (recorded_at);

create table job_tables (
    place  text not null,
    job_id uuid not null references jobs on delete cascade,
    primary key (place, job_id)
);
create index on job_tables (job_id);

create table watched_folders (
    path      text primary key,
    listed_at timestamptz not null,
    error     text
);

create table watched_logs (
    folder      text        not null,
    application text        not null,
    first_seen  timestamptz not null default now(),
    seen_as     text        not null,
    read_as     text,
    read_at     timestamptz,
    analysis_id uuid unique,
    -- The last reading found the application still at work, or failed.
    unsettled   boolean     not null default false,
    failures    integer     not null default 0,
    backlog     boolean     not null default false,
    primary key (folder, application)
);

create table tracked_findings (
    id             uuid primary key,
    table_id       uuid references tables on delete cascade,
    job_id         uuid references jobs on delete cascade,
    subject_id     uuid generated always as (coalesce(table_id, job_id)) stored not null,
    subject        text        not null,
    key            text        not null,
    finding_id     text        not null,
    check_name     text        not null,
    title          text        not null,
    severity       text        not null,
    caused_by      text,
    analysis_id    uuid        not null,
    first_seen     timestamptz not null,
    last_seen      timestamptz not null,
    opened_at      timestamptz not null,
    resolved_at    timestamptz,
    recurrences    integer     not null default 0,
    silence        text,
    silence_reason text,
    silence_until  timestamptz,
    chain_id       uuid,
    -- Open before resolved, then the gravest, then causes before their consequences.
    rank           integer generated always as (
        (resolved_at is not null)::integer * 100
        + array_position(array['critical', 'warning', 'info'], severity) * 10
        + (caused_by is not null)::integer) stored
);
create index on tracked_findings (table_id, opened_at desc) where table_id is not null;
create index on tracked_findings (job_id, opened_at desc) where job_id is not null;
create index on tracked_findings (subject_id) where resolved_at is null;
create index on tracked_findings (opened_at desc, id);
create index on tracked_findings (rank, opened_at desc, id);
create index on tracked_findings (finding_id, opened_at desc);
create index on tracked_findings (severity, opened_at desc);
create index on tracked_findings using gin ((subject || ' ' || finding_id || ' ' || title) gin_trgm_ops);

create table finding_events (
    number     bigint generated always as identity primary key,
    tracked_id uuid        not null references tracked_findings on delete cascade,
    at         timestamptz not null default now(),
    kind       text        not null,
    severity   text        not null,
    note       text
);
create index on finding_events (tracked_id, number);

-- A chain of findings that was announced, and has not yet been announced as resolved.
create table open_chains (
    id         uuid primary key,
    table_id   uuid references tables on delete cascade,
    job_id     uuid references jobs on delete cascade,
    subject_id uuid generated always as (coalesce(table_id, job_id)) stored not null,
    severity   text not null,
    title      text not null
);
create index on open_chains (subject_id);

create table alerts (
    id          uuid primary key,
    number      bigint generated always as identity unique,
    destination text        not null,
    subject_id  uuid        not null,
    created_at  timestamptz not null default now(),
    message     text        not null,
    state       text        not null default 'pending',
    attempts    integer     not null default 0,
    error       text
);
create index on alerts (destination, subject_id, number) where state = 'pending';
create index on alerts (state, number);

create view tables_with_findings as
select tables.*,
    array_position(array['failed', 'degraded', 'unknown', 'inconclusive', 'healthy'], health) as rank,
    counted.*
from tables, lateral (
    select count(*) filter (where severity = 'critical') as critical,
        count(*) filter (where severity = 'warning') as warnings,
        count(*) filter (where severity <> 'info' and opened_at > now() - interval '1 day') as new_findings
    from tracked_findings
    where subject_id = tables.id and resolved_at is null
        and (silence is distinct from 'muted' or silence_until <= now())) counted;
