alter table jobs
    add owner      text,
    -- As JSON, what the owner rules look at in its latest run. It outlives the run's analysis.
    add submission text;
create index on jobs (owner);

alter table tables
    -- That of the first rule that matches, or else that of the jobs that write it.
    add owner      text,
    add rule_owner text;

drop view tables_with_findings;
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

alter table alerts
    -- With 'digest', the message is a digest, and its subject is an id of its own.
    add kind     text not null default 'chain',
    add chain_id uuid;
update alerts set chain_id = substring(message from '"chainId"\s*:\s*"([0-9a-f-]{36})"')::uuid;
create index on alerts (chain_id);
create index on alerts (destination, attempts, number) where state = 'pending';

create table alert_destinations (
    name              text primary key,
    -- The alert whose queued work is sending to it.
    sender            uuid,
    last_delivered_at timestamptz,
    failing_since     timestamptz,
    error             text
);

-- One row: the end of the period that the last digests covered.
create table digest_period (ended_at timestamptz not null);
insert into digest_period values (now());

alter table jobs
    -- When to see whether it has missed a run. Absent if only a new run can change that.
    add missed_check_at timestamptz,
    -- The start of the run after which it missed one, while that finding is open.
    add missed_after    timestamptz;
create index on jobs (missed_check_at) where missed_check_at is not null;
update jobs set missed_check_at = now();
create index watched_logs_by_application_id on watched_logs (application_id);

-- The folders of event logs that have been listed without a break, and since when.
create table unbroken_listings (
    folder     text primary key,
    since      timestamptz not null,
    checked_at timestamptz not null
);
