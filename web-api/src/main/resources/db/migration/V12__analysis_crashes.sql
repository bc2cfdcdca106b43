alter table analyses
    -- The process that is running it. One that finds another's id here knows that the other died meanwhile.
    add column running_in uuid,
    -- How often a process died while running it.
    add column crashes    integer not null default 0;
