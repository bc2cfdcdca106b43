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
