alter table job_runs
    -- The value of the Spark property that names it, if one does.
    add given_name text,
    -- Its name without dates and ids, or what a pattern made of it.
    add short_name text not null default '';
update job_runs set short_name = jobs.name from jobs where jobs.id = job_id;

-- Which job gets the runs of a short name. A split divides a row in two, by a text that a run's name has or lacks.
create table job_assignments (
    number     bigint generated always as identity primary key,
    short_name text not null,
    -- JSON lists of texts.
    containing text not null default '[]',
    lacking    text not null default '[]',
    job_id     uuid not null references jobs on delete cascade
);
create index on job_assignments (short_name);
create index on job_assignments (job_id);
insert into job_assignments (short_name, job_id) select name, id from jobs order by last_run_at desc, id;

-- Links to a job that was merged lead to the job that took its runs.
create table merged_jobs (
    id     uuid primary key,
    job_id uuid not null references jobs on delete cascade
);
create index on merged_jobs (job_id);

-- A digest of the rules that the stored runs were named by. It has at most one row.
create table job_naming (digest uuid not null);

-- Of two chains that a merge made one, the second is announced as resolved with the first.
alter table open_chains add merged_into uuid;

-- A table keeps the health that its last scan found, even if that scan is deleted.
update tables set last_scan_id = null where not exists (select from analyses where id = last_scan_id);
alter table tables add foreign key (last_scan_id) references analyses on delete set null;
create index on tables (last_scan_id);
