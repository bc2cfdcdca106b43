package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.KeyCheck.Cause;
import dev.lakedoctor.core.facts.table.KeyCheck.CauseCount;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Draft;
import dev.lakedoctor.core.rule.Outcome;
import dev.lakedoctor.core.rule.Scope;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.format.TableRule;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Keys that more than one live row has. It judges only a table whose keys the user asked to have read. */
final class FindDuplicateKeys extends TableRule {
    private static final Threshold SNAPSHOT_SHARE = new Threshold(
            "key.stored-twice.snapshot-share",
            0.8,
            "share",
            "The share of rows with their key in another partition from which a table may hold snapshots");

    FindDuplicateKeys() {
        super(
                "key/stored-twice",
                Scope.tables(
                        Scope.TABLE.needs(),
                        table -> table.keys() != null
                                || (table.loss() == null
                                        && TableFormats.of(table).hasRecordKeys())),
                List.of(SNAPSHOT_SHARE));
    }

    @Override
    public Outcome check(Table table, Context context) {
        KeyCheck check = table.keys();
        if (check == null) {
            return Outcome.notChecked("the option to read every record key (--verify-keys)");
        }
        KeyCheck.Counts counts = check.counts();
        if (counts == null) {
            return Outcome.undecided(
                    "The keys of " + table.name() + " could not be checked.",
                    String.valueOf(check.needs()),
                    "The check of the keys of " + table.name() + " needs " + check.needs() + ".");
        }
        if (counts.rows() == 0 && counts.nullKeys() > 0) {
            return Outcome.undecided(
                    "No row of " + table.name() + " has a key.",
                    "key columns that hold values",
                    "Every row of " + table.name() + " has a null in " + columns(counts) + ". Name other key columns.");
        }
        if (counts.duplicateKeys() == 0) {
            return Outcome.clear(
                    "no two of " + Words.count(counts.rows(), "row") + " share their " + columns(counts)
                            + (counts.nullKeys() == 0 ? "" : ", apart from " + nullKeys(counts)),
                    Measurement.of("duplicate keys", 0, "keys"));
        }
        return Outcome.fired(finding(table, counts, context));
    }

    private Draft finding(Table table, KeyCheck.Counts counts, Context context) {
        KeyDialect dialect = (KeyDialect) TableFormats.of(table).dialect(table, context);
        List<CauseCount> causes = counts.causes().stream()
                .sorted(Comparator.comparing((CauseCount each) -> !each.cause().isWithinPartition())
                        .thenComparing(each -> -each.keys()))
                .toList();
        Cause leading = causes.get(0).cause();
        Optional<String> design = byDesign(table, counts, leading, context);

        StringBuilder explanation = new StringBuilder("Of " + Words.count(counts.rows(), "row") + ", "
                + Words.number((double) (counts.duplicateKeys() + counts.extraRows())) + " share their "
                + columns(counts) + " with another, so a count of rows is " + Words.number((double) counts.extraRows())
                + " more than a count of keys. These counts are exact"
                + (counts.nullKeys() == 0 ? "." : ", and leave out " + nullKeys(counts) + "."));
        for (CauseCount each : causes) {
            explanation.append(" " + keysAre(each.keys()) + " "
                    + dialect.advice(each.cause(), counts).description() + example(each) + ".");
        }
        design.ifPresent(reason -> explanation.append(" This may be by design: " + reason + "."));
        boolean mayBeLocal = design.isEmpty() && !leading.isWithinPartition();
        if (mayBeLocal) {
            explanation.append(" No partition repeats a key. A table whose keys are meant to be unique only within a"
                    + " partition looks the same, and then nothing is wrong.");
        }

        Draft draft = draft(
                        table,
                        keysAre(counts.duplicateKeys()) + " stored "
                                + (leading.isWithinPartition()
                                        ? "more than once in "
                                        : "in more than one partition of ")
                                + table.name() + (design.isPresent() ? ", which may be by design" : ""),
                        explanation.toString())
                .severity(
                        design.isPresent()
                                ? Severity.INFO
                                : counts.recordKey() && leading.isWithinPartition()
                                        ? Severity.CRITICAL
                                        : Severity.WARNING)
                .confidence(
                        design.isPresent()
                                ? Confidence.POSSIBLE
                                : leading.isWithinPartition() ? Confidence.CONFIRMED : Confidence.LIKELY)
                .measure("duplicate keys", (double) counts.duplicateKeys(), "keys")
                .measure("extra rows", (double) counts.extraRows(), "rows")
                .measure("rows checked", (double) counts.rows(), "rows");
        cite(draft, table, "partition", counts.partitions());
        cite(draft, table, "commit", counts.commits());

        draft.remedy(dialect.listingDuplicates(
                Remedy.safe("List the keys, which this report never shows. The query changes nothing."), counts));
        if (design.isPresent()) {
            draft.remedy(Remedy.safe("If the table is meant to hold a key more than once, do nothing."));
        } else if (mayBeLocal) {
            draft.remedy(Remedy.safe("Compare the copies of a few keys. If they are different things that share a key,"
                    + " and not an old and a new version of one, do nothing."));
        }
        causes.stream()
                .map(each -> dialect.advice(each.cause(), counts).prevention())
                .distinct()
                .forEach(prevention -> draft.remedy(Remedy.explainOnly(prevention)));
        return draft.remedy(Remedy.explainOnly(
                "The copies that are stored stay until you remove them, and only you know which one is right. A delete by"
                        + " key can remove every copy. So write the rows that you keep to a new table, compare the two,"
                        + " and only then move readers and writers to it."));
    }

    /** Why the table may be meant to repeat its keys. */
    private static Optional<String> byDesign(Table table, KeyCheck.Counts counts, Cause leading, Context context) {
        if (leading == Cause.KEY_ENCODING) {
            return Optional.empty();
        }
        if (!leading.isWithinPartition()) {
            double share = (double) (counts.duplicateKeys() + counts.extraRows()) / (double) counts.rows();
            if (share >= context.threshold(SNAPSHOT_SHARE)) {
                return Optional.of("no partition repeats a key, and " + Words.percent(share)
                        + " of the rows have their key in another, as in a table of daily snapshots");
            }
            if (counts.causes().stream().allMatch(each -> each.cause() == Cause.SEVERAL_PARTITIONS)) {
                return Optional.of("no partition repeats a key, and a key may be unique only within its partition");
            }
        }
        List<CommitKind> kinds =
                table.layout().history().stream().map(Commit::kind).toList();
        boolean appendOnly = kinds.contains(CommitKind.APPEND)
                && kinds.stream()
                        .noneMatch(kind -> kind == CommitKind.MERGE
                                || kind == CommitKind.DELETE
                                || kind == CommitKind.OVERWRITE_OR_MERGE
                                || kind == CommitKind.UNKNOWN);
        return appendOnly
                ? Optional.of(
                        "none of the table's recent commits updates or deletes rows, and a table of events may repeat a key")
                : Optional.empty();
    }

    private static void cite(Draft draft, Table table, String noun, KeyCheck.Spread spread) {
        if (spread.total() == 0) {
            return;
        }
        long unnamed = spread.total() - spread.largest().size();
        String named = spread.largest().stream()
                .map(copies -> noun + " " + copies.name() + " (" + Words.count(copies.rows(), "row") + ")")
                .collect(Collectors.joining(", "));
        draft.cite(
                table.source(),
                "copies in " + Words.count(spread.total(), noun),
                named.isEmpty()
                        ? "They are not named, since their names hold values of key columns."
                        : named + (unnamed == 0 ? "" : ", and " + Words.number((double) unnamed) + " more"));
    }

    private static String example(CauseCount cause) {
        if (cause.laterCommit() == null) {
            return "";
        }
        return cause.earlierCommit() == null || cause.earlierCommit().equals(cause.laterCommit())
                ? " (most recently commit " + cause.laterCommit() + ")"
                : " (most recently commits " + cause.earlierCommit() + " and " + cause.laterCommit() + ")";
    }

    private static String keysAre(long keys) {
        return Words.count(keys, "key") + (keys == 1 ? " is" : " are");
    }

    private static String nullKeys(KeyCheck.Counts counts) {
        return Words.count(counts.nullKeys(), "row") + " with a null in the key";
    }

    private static String columns(KeyCheck.Counts counts) {
        return Words.list(
                counts.columns().stream().map(path -> String.join(".", path)).toList(), 10);
    }
}
