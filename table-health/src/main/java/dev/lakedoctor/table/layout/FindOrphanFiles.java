package dev.lakedoctor.table.layout;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.OrphanFiles;
import dev.lakedoctor.core.facts.table.layout.Tally;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.format.TableRule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Files that no commit refers to, and that are too old to be a running write's. */
final class FindOrphanFiles extends TableRule {
    private static final Threshold AGE = new Threshold(
            "layout.orphan-files.age", 24, "hours", "Time since a write's last file, after which it counts as dead");
    private static final Threshold FILES = new Threshold(
            "layout.orphan-files.floor", 10, "files", "Orphans that make a warning; fewer are only noted");
    private static final Threshold BYTES = new Threshold(
            "layout.orphan-files.bytes",
            1 << 30,
            Measurement.BYTES,
            "Their size that makes a warning whatever their number");

    FindOrphanFiles() {
        super("layout/orphan-files", AGE, FILES, BYTES);
    }

    @Override
    public Outcome check(Table table, Context context) {
        Layout layout = table.layout();
        Optional<String> unseen = layout.needs(LayoutPart.ORPHANS).or(() -> layout.needs(LayoutPart.LIVE_FILES));
        if (unseen.isPresent()) {
            return Outcome.notChecked(unseen.get());
        }
        Instant clock = context.clock(table).orElse(null);
        long ageMs = Math.round(context.threshold(AGE) * Duration.ofHours(1).toMillis());
        List<OrphanFiles> dead = new ArrayList<>();
        long youngestMs = Long.MAX_VALUE;
        long young = 0;
        for (OrphanFiles group : layout.leftovers()) {
            if (group.newest() == null || clock == null) {
                return Outcome.notChecked(
                        "modification times, to tell a running write's files from a dead one's, such as "
                                + group.example(),
                        "Give the table's path on storage, or give it as a tar archive, which keeps the files' times.");
            }
            long sinceMs = Duration.between(group.newest(), clock).toMillis();
            if (sinceMs >= ageMs) {
                dead.add(group);
                youngestMs = Math.min(youngestMs, sinceMs);
            } else {
                young += group.size().files();
            }
        }
        Tally total = dead.stream().map(OrphanFiles::size).reduce(Tally.NONE, Tally::plus);
        Measurement measured =
                Measurement.of("orphan files", (double) total.files(), "files", context.threshold(FILES));
        if (dead.isEmpty()) {
            return Outcome.clear(
                    young == 0
                            ? "no file is left over"
                            : Words.count(young, "uncommitted file") + ", recent enough for a running write",
                    measured);
        }
        dead.sort(Comparator.<OrphanFiles>comparingLong(group -> group.size().files())
                .reversed());
        boolean many = total.files() >= context.threshold(FILES) || total.bytes() >= context.threshold(BYTES);
        Draft draft = describe(table, dead, total, youngestMs, context)
                .severity(many ? Severity.WARNING : Severity.INFO)
                .measure(measured)
                .measure("age of the newest", (double) youngestMs, Measurement.MILLIS, (double) ageMs);
        return Outcome.fired(draft);
    }

    private Draft describe(Table table, List<OrphanFiles> dead, Tally total, long youngestMs, Context context) {
        boolean folder = !TableFormats.keepsMetadata(table);
        String writes = Words.list(dead.stream().map(OrphanFiles::write).toList(), 3);

        Draft draft = draft(
                        table,
                        table.name() + " holds " + Words.count(total.files(), "file") + " ("
                                + Words.bytes(total.bytes()) + ") "
                                + (folder
                                        ? "left in " + writes + " by a job that never committed"
                                        : "that no commit refers to"),
                        (folder ? "They are in " : "They come from ") + writes + ". The newest is "
                                + Words.duration(youngestMs) + " old, too old for a write that is still running. "
                                + Dialect.of(table).orphanEffect())
                .bytesWasted(total.bytes());
        dead.stream()
                .limit(5)
                .forEach(group -> draft.cite(
                        table.source(),
                        group.example(),
                        "one of " + Words.count(group.size().files(), "file") + " of " + group.write()));
        DeletionRemedies.guard(
                        table, Dialect.of(table).namedAsIn(context.facts()).removeOrphans(dead))
                .forEach(draft::remedy);
        return draft;
    }
}
