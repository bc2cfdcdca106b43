package dev.lakedoctor.table.snapshots;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.rule.Anchor;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.layout.DeletionRemedies;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Iceberg snapshots, or Delta's removed files, that are kept far past the table's retention. */
final class FindUnexpiredSnapshots extends SnapshotRule<SnapshotFacts.Retention> {
    private static final double LEAST_GRACE_MS = (double) Duration.ofDays(2).toMillis();
    private static final double MOST_GRACE_MS = (double) Duration.ofDays(30).toMillis();
    private static final Threshold GRACE = new Threshold(
            "lake.snapshots-not-expired.grace",
            1.5,
            "times",
            "How far past the retention is overdue, as a multiple of it: at least 2 days and at most 30");
    private static final Threshold FLOOR =
            new Threshold("lake.snapshots-not-expired.floor", 20, "count", "Overdue snapshots or removed files");
    private static final Threshold BYTES = new Threshold(
            "lake.snapshots-not-expired.bytes",
            10L << 30,
            Measurement.BYTES,
            "Overdue bytes that count whatever the number");

    FindUnexpiredSnapshots() {
        super("lake/snapshots-not-expired", SnapshotFacts::retention, List.of(GRACE, FLOOR, BYTES));
    }

    @Override
    Outcome judge(Table table, SnapshotFacts.Retention retention, Context context) {
        Instant clock = context.clock(table).orElse(null);
        if (clock == null) {
            return Outcome.notChecked("a time to measure ages at (--as-of)");
        }
        SnapshotDialect dialect = SnapshotTableFormat.of(table).dialect(table).namedAsIn(context.facts());
        String noun = dialect.terms().expired();
        double graceMs = Math.min(
                MOST_GRACE_MS, Math.max(LEAST_GRACE_MS, context.threshold(GRACE) * (double) retention.keepMs()));
        double overdueMs = (double) retention.keepMs() + graceMs;
        Tally overdue = olderThan(retention, clock, overdueMs);
        String kept = Words.duration(retention.keepMs()) + " ("
                + (retention.ownSetting() ? "the table's " : "the default of ") + retention.setting() + ")";
        Measurement measured =
                Measurement.of("overdue " + noun + "s", (double) overdue.files(), "count", context.threshold(FLOOR));
        if (!isMuch(overdue, context)) {
            return Outcome.clear(Words.count(overdue.files(), noun) + " far past the retention of " + kept, measured);
        }
        Tally past = olderThan(retention, clock, (double) retention.keepMs());
        Instant oldest = retention.waiting().get(0).since();
        long oldestMs = Duration.between(oldest, clock).toMillis();
        Draft draft = draft(
                        table,
                        table.name() + " keeps " + Words.count(past.files(), noun) + " past its retention of "
                                + Words.duration(retention.keepMs()),
                        "The oldest has waited " + Words.duration(oldestMs) + ", against " + kept + ". "
                                + dialect.terms().whyKept()
                                + (past.bytes() == 0
                                        ? ""
                                        : " They retain " + Words.bytes(past.bytes()) + " of data, beside "
                                                + Words.bytes(
                                                        table.layout().live().bytes()) + " that is live."))
                .bytesWasted(past.bytes())
                .measure(measured)
                .measure("age of the oldest", (double) oldestMs, Measurement.MILLIS, overdueMs)
                .cite(
                        table.source(),
                        dialect.terms().history(),
                        "the oldest " + noun + " dates from " + oldest.truncatedTo(ChronoUnit.SECONDS));
        List<Commit> commits = table.layout().commits();
        if (!commits.isEmpty()
                && !isMuch(olderThan(retention, commits.get(commits.size() - 1).time(), overdueMs), context)) {
            // Nothing was overdue while the table was still written, so its upkeep may have stopped with its writer.
            draft.followsFrom(Anchor.finding("ingest/stalled", table.name()));
        }
        return Outcome.fired(draft.remedy(DeletionRemedies.guard(table, dialect.expire()))
                .remedy(Remedy.safe(
                        "If the history is kept on purpose, raise the table property " + retention.setting() + ".")));
    }

    private static boolean isMuch(Tally overdue, Context context) {
        return overdue.files() > 0
                && (overdue.files() >= context.threshold(FLOOR) || overdue.bytes() >= context.threshold(BYTES));
    }

    private static Tally olderThan(SnapshotFacts.Retention retention, Instant clock, double ageMs) {
        return retention.waiting().stream()
                .filter(waiting -> Duration.between(waiting.since(), clock).toMillis() > ageMs)
                .map(waiting -> new Tally(waiting.count(), waiting.bytes()))
                .reduce(Tally.NONE, Tally::plus);
    }
}
