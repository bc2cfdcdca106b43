package dev.lakedoctor.web.cost;

import dev.lakedoctor.web.api.Paging;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import dev.lakedoctor.web.findings.FixResult;
import dev.lakedoctor.web.findings.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** One owner's waste and fixes in a period, for a digest. */
@Component
public final class OwnerCosts {
    private final Database database;
    private final FleetWaste waste;
    private final Fixes fixes;

    OwnerCosts(Database database, FleetWaste waste, Fixes fixes) {
        this.database = database;
        this.waste = waste;
        this.fixes = fixes;
    }

    /**
     * Sums the period.
     *
     * @param owner null for the jobs and tables that have none
     * @param most the number of remedies to give
     */
    public Period of(@Nullable String owner, Instant from, Instant to, int most) {
        WasteScope scope = new WasteScope(from, to, owner, owner != null, null, null, null);
        List<SubjectFix> changed = new ArrayList<>();
        for (Subject subject : database.list("""
                select 'job' as kind, id, name from jobs where owner is not distinct from ?::text and last_run_at >= ?
                union all
                select 'table', id, name from tables where owner is not distinct from ?::text
                    and id in (select table_id from table_findings where fix is not null)
                order by name, id""", Row.as(Subject.class), owner, from, owner)) {
            (subject.kind() == Subject.Kind.JOB ? fixes.ofJob(subject.id()) : fixes.ofTable(subject.id()))
                    .stream()
                            .filter(fix -> !fix.changedAt().isBefore(from)
                                    && fix.changedAt().isBefore(to))
                            .forEach(fix -> changed.add(new SubjectFix(subject, fix)));
        }
        return new Period(
                waste.totals(scope),
                waste.rank(scope, WasteGrouping.REMEDY, new Paging(0, most)).items(),
                changed);
    }

    /**
     * An owner's period.
     *
     * @param remedies the one that would save most first
     * @param fixes the changes that were made in it
     */
    public record Period(WasteTotals totals, List<WasteRow> remedies, List<SubjectFix> fixes) {}

    /** A fix, and the job or table that it was made to. */
    public record SubjectFix(Subject subject, FixResult fix) {}
}
