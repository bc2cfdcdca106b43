-- The writes of analysed runs, by which a table's commits are linked to them. A run with no write has one row without one.
create table run_writes (
    analysis_id        uuid    not null references analyses on delete cascade,
    run_index          integer not null,
    application_id     text,
    name               text    not null,
    operation_id       integer,
    format             text,
    -- The last part of the path, or else of the table's name, in lower case.
    folder             text,
    table_name         text,
    path               text,
    instant            text,
    start_ms           bigint,
    end_ms             bigint,
    may_have_committed boolean
);
create index on run_writes (analysis_id);
create index on run_writes using hash (application_id);
create index on run_writes using hash (instant) where instant is not null;
create index on run_writes (left(folder, 200), end_ms);
