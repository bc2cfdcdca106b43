-- Grows one scanned table into 1,000, with 1,000,000 findings in 200,000 analyses, 100,000 tracked findings (a tenth of
-- them open), 100,000 runs of 2,000 jobs, 100,000 alerts, and 500 scans' measurements for the worst table.
-- Checking references and growing indexes row by row would take longer than the benchmark.
set session_replication_role = replica;
set work_mem = '64MB';
create temporary table put_aside as
select indexname, indexdef from pg_indexes
where tablename in ('analyses', 'findings', 'tracked_findings', 'job_runs') and indexname not like '%pkey';
do $$ declare name text; begin
    for name in select indexname from put_aside loop execute format('drop index %I', name); end loop;
end $$;

insert into tables (id, name, path, place, schedule, writer_properties, thresholds, health, summary, format, last_scan_at)
select gen_random_uuid(), 'trips-' || i, path || i, place || i, 'manual', '{}', '{}', health, summary, format, last_scan_at
from tables, generate_series(1, 999) i;
create temporary table numbered as select id, name, place, row_number() over () - 1 as n from tables;

insert into jobs select md5('job' || n)::uuid, 'job-' || n, 50, now() - n * interval '1 minute', 'degraded', false
from generate_series(0, 1999) n;
insert into job_tables select place, md5('job' || n)::uuid from numbered;

insert into analyses (id, name, source, status, request, created_at, finished_at, verdict, summary, table_id, job_id)
select md5('analysis' || i)::uuid,
    case when i % 2 = 0 then name else 'job-' || i / 2 % 2000 end,
    case when i % 2 = 0 then 'scan' else 'watch' end,
    'done', '{}', now() - i * interval '1 second', now(),
    case when i % 21 = 0 then 'failed' else 'degraded' end,
    'Compaction of ' || name || ' is behind by ' || i % 500 || ' commits',
    case when i % 2 = 0 then id end,
    case when i % 2 = 1 then md5('job' || i / 2 % 2000)::uuid end
from generate_series(1, 200000) i join numbered on n = i / 2 % 1000;

insert into findings (analysis_id, id, key, severity, category, confidence, title)
select md5('analysis' || i / 5 + 1)::uuid, 'kind/' || i % 120, 'kind/' || i % 120 || '@trips',
    (array['critical', 'warning', 'warning', 'warning', 'info', 'info', 'info'])[i % 7 + 1],
    (array['input-config', 'sizing', 'environment'])[i % 3 + 1], 'confirmed',
    'Compaction of trips is behind by ' || i % 500 || ' commits'
from generate_series(0, 999999) i;

insert into tracked_findings (id, table_id, subject, key, finding_id, check_name, title, severity, analysis_id,
    first_seen, last_seen, opened_at, resolved_at)
select gen_random_uuid(), id, name, 'key' || i, 'kind/' || i % 120, 'check',
    'Compaction of ' || name || ' is behind by ' || i % 500 || ' commits',
    (array['critical', 'warning', 'warning', 'warning', 'info', 'info', 'info'])[i % 7 + 1], id,
    now() - i * interval '1 minute', now(), now() - i * interval '1 minute', case when i / 1000 % 10 > 0 then now() end
from generate_series(1, 100000) i join numbered on n = i % 1000;
insert into finding_events (tracked_id, kind, severity) select id, 'opened', severity from tracked_findings;

insert into job_runs (job_id, application_id, analysis_id, name, started_at, duration_ms, verdict, comparable, detail)
select job_id, id, id, name, created_at, 60000, verdict, true,
    '{"phases": {"data-write": 60000}, "tables": [{"name": "trips", "path": "/lake/trips"}]}'
from analyses where job_id is not null;

insert into alerts (id, destination, subject_id, state, message)
select gen_random_uuid(), 'hook', id, 'delivered', json_build_object(
    'event', 'opened', 'chainId', id, 'at', '2026-01-01T00:00:00Z', 'severity', severity, 'title', title, 'analysisId', id,
    'subject', json_build_object('kind', 'table', 'id', table_id, 'name', subject))
from tracked_findings limit 100000;

do $$ declare definition text; begin
    for definition in select indexdef from put_aside loop execute definition; end loop;
end $$;

insert into table_measurements
select (select id from tables_with_findings order by rank, critical desc, warnings desc, name limit 1),
    at - i * interval '15 minutes', measurements
from table_measurements, generate_series(1, 500) i;
