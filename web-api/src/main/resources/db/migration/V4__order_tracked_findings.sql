-- Open before resolved, then the gravest, then causes before their consequences.
alter table tracked_findings add column rank integer generated always as (
    (resolved_at is not null)::integer * 100
    + array_position(array['critical', 'warning', 'info'], severity) * 10
    + (caused_by is not null)::integer) stored;
create index on tracked_findings (rank, opened_at desc, id);
drop index tracked_findings_opened_at_id_idx1;
