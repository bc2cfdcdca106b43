-- The logs whose runs a backfill has sent. Neither a second backfill nor a watched folder analyses one again.
create table backfilled_logs (
    id             uuid primary key,
    -- By the name of its log, and in the state that was read, both as in watched_logs.
    application    text        not null,
    state          text        not null,
    application_id text,
    analysis_id    uuid        not null,
    last_event_at  timestamptz not null,
    received_at    timestamptz not null default now()
);
create index on backfilled_logs (application);
create index on backfilled_logs (received_at);
create index on watched_logs (application);
