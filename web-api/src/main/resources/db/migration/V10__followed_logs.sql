create table queue_logs (like queue_analyses including all);
create table queue_backlog (like queue_analyses including all);

-- Logs that were queued among the scans no longer hold those up.
with moved as (
    delete from queue_scans where not picked and task_instance in (
        select id::text from analyses where source = 'watch' and finished_at is null)
    returning *)
insert into queue_backlog select * from moved;

alter table watched_folders
    add listed boolean not null default true,
    add empty  boolean not null default false;

alter table watched_logs
    -- The names of its files or rolling folders, as JSON. There are none while it is missing from its folder.
    add entries    text        not null default '[]',
    add modified   timestamptz not null default 'epoch',
    add running    boolean     not null default false,
    -- It holds something that has not been read, and is looked at on every poll.
    add pending    boolean     not null default false,
    -- It was found with many others, and is not looked at until its turn comes.
    add deferred   boolean     not null default false,
    -- It was running when it was last queued, so the next reading updates that analysis.
    add followed   boolean     not null default false,
    -- The earliest that a running log is read again, and the latest for an unsettled one.
    add not_before timestamptz not null default 'epoch',
    add due_at     timestamptz not null default 'epoch';
update watched_logs set followed = true where unsettled;

create index on watched_logs (folder) where (pending or unsettled or running) and not deferred;
create index on watched_logs (folder, modified desc, application desc) where deferred;
create index on watched_logs (folder, application_id) where application_id <> application;
