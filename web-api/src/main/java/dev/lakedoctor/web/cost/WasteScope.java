package dev.lakedoctor.web.cost;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A period, and the jobs, tables and causes that are summed over it. What is absent restricts nothing. */
record WasteScope(
        Instant since,
        @Nullable Instant until,
        @Nullable String owner,
        @Nullable Boolean owned,
        @Nullable UUID job,
        @Nullable UUID table,
        @Nullable String findingId) {}
