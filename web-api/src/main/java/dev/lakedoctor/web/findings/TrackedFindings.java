package dev.lakedoctor.web.findings;

import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.web.api.Page;
import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.api.Sorting;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Filter;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The findings of watched tables and jobs, as other features read them. */
@Component
public final class TrackedFindings {
    private static final Map<String, String> SORTABLE = Map.of(
            "subject", "lower(subject)", "firstSeen", "first_seen", "lastSeen", "last_seen", "openedAt", "opened_at");

    private final Database database;
    private final FixResults fixes;

    TrackedFindings(Database database, FixResults fixes) {
        this.database = database;
        this.fixes = fixes;
    }

    /** Sorted by state (open first), severity, causes before consequences, and then the most recently opened. */
    public Page<TrackedFinding> list(TrackedFindingQuery query, Sorting sorting, Paging paging) {
        Filter filter = new Filter()
                .searching("(subject || ' ' || finding_id || ' ' || title)", query.q())
                .where("table_id = ?", query.table())
                .where("job_id = ?", query.job())
                .when(query.state() == TrackedFinding.State.OPEN, "rank < 100")
                .when(query.state() == TrackedFinding.State.RESOLVED, "rank >= 100")
                .where("severity = ?", query.severity())
                .where("finding_id = ?", query.id())
                .where("opened_at >= ?", query.since());
        Page<TrackedFinding> page = database.page(
                "tracked_findings",
                filter,
                sorting.order("rank, opened_at desc, id", SORTABLE),
                paging,
                TrackedFinding::read);
        return new Page<>(page.items().stream().map(this::withFix).toList(), page.page(), page.size(), page.total());
    }

    public TrackedFinding get(UUID id) {
        return database.one("select * from tracked_findings where id = ?", TrackedFinding::read, id)
                .map(this::withFix)
                .orElseThrow(() -> Problem.NOT_FOUND.because("There is no tracked finding " + id + "."));
    }

    private TrackedFinding withFix(TrackedFinding finding) {
        return fixes.of(finding).map(finding::with).orElse(finding);
    }

    void note(UUID id, FindingEvent.Kind kind, Severity severity, @Nullable String note) {
        database.update(
                "insert into finding_events (tracked_id, kind, severity, note) values (?, ?, ?, ?)",
                id,
                kind,
                severity,
                note);
    }
}
