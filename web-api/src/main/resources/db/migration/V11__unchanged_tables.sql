-- The facts of a table as JSON, kept once for all the scans that found it unchanged.
create table unchanged_tables (
    id          uuid primary key,
    table_id    uuid not null references tables on delete cascade,
    table_facts text not null
);
create index on unchanged_tables (table_id);

alter table analysis_results
    add unchanged_table uuid references unchanged_tables deferrable initially deferred,
    add unchanged_at    timestamptz;
create index on analysis_results (unchanged_table) where unchanged_table is not null;

-- When the wait for the table's next full read began. It is absent until the table has been scanned.
alter table tables add full_read_at timestamptz;
create index on tables (full_read_at) where not paused;
