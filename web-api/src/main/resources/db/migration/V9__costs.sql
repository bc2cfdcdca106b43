-- What a run paid for, over all its attempts. A run has no row while its cost is unknown.
create table run_costs (
    job_id                uuid             not null,
    application_id        text             not null,
    started_at            timestamptz      not null,
    ended_at              timestamptz      not null,
    paid_core_hours       double precision not null,
    used_core_hours       double precision not null,
    paid_memory_gib_hours double precision,
    used_memory_gib_hours double precision,
    partial               boolean          not null,
    primary key (job_id, application_id),
    foreign key (job_id, application_id) references job_runs on update cascade on delete cascade
);
create index on run_costs (job_id, started_at);
create index on run_costs (ended_at);

-- A run's findings by id, each with the hours that are counted under it. No hour is in two rows.
create table run_findings (
    job_id           uuid             not null,
    application_id   text             not null,
    finding_id       text             not null,
    started_at       timestamptz      not null,
    ended_at         timestamptz      not null,
    core_hours       double precision not null,
    memory_gib_hours double precision not null,
    primary key (job_id, application_id, finding_id),
    foreign key (job_id, application_id) references job_runs on update cascade on delete cascade
);
create index on run_findings (job_id, finding_id, started_at);
create index on run_findings (ended_at);

-- As JSON, what tells whether a fix worked. It is apart from the figures, so that summing them reads little.
create table run_states (
    job_id         uuid not null,
    application_id text not null,
    state          text not null,
    primary key (job_id, application_id),
    foreign key (job_id, application_id) references job_runs on update cascade on delete cascade
);

-- A table's findings, with the stored bytes that are counted under each. The baseline and the fix are JSON.
create table table_findings (
    table_id     uuid        not null references tables on delete cascade,
    key          text        not null,
    finding_id   text        not null,
    title        text        not null,
    remedy       text,
    stored_bytes bigint      not null,
    last_seen    timestamptz not null,
    -- The table as it was before anything was done about the finding. Absent once the finding has gone.
    baseline     text,
    fix          text,
    -- What was scanned. It changes if the table is moved, is replaced or gets another format.
    scanned      text        not null,
    primary key (table_id, key)
);

-- The reports stored so far hold no cost.
insert into outdated_reports
select id from analysis_results
where id in (select analysis_id from job_runs union select last_scan_id from tables)
on conflict do nothing;
