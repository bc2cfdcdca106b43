package dev.lakedoctor.core.internal.rules.failure;

import dev.lakedoctor.core.facts.log.Log;
import dev.lakedoctor.core.facts.log.LogEntry.Line;
import dev.lakedoctor.core.internal.derive.phases.RunPhases;
import dev.lakedoctor.core.report.DataLanded;
import dev.lakedoctor.core.report.Retry;
import dev.lakedoctor.core.report.RunSummary.WrittenTable;
import dev.lakedoctor.core.report.run.TableOperation;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a failed attempt left in each table that it wrote, and what running the whole application again would do. */
final class TableWriteOutcomes {
    private static final int MOST_NAMED = 8;
    /** What most argues against a retry comes first. */
    private static final List<Retry> CAUTION = List.of(Retry.UNSAFE, Retry.FAILS_AGAIN, Retry.UNKNOWN, Retry.SAFE);

    private final ApplicationAttempt attempt;
    private final Optional<WriteOutcome> own;
    private final @Nullable TableOperation failedWrite;
    private final Retry ofCause;
    private final boolean writesKnown;
    private final boolean writesOmitted;
    private final List<TableOutcome> tables = new ArrayList<>();

    /**
     * One table.
     *
     * @param landed null where the run only ran services on the table
     * @param others what became of its writes other than the one that failed
     * @param repeat what repeating those would do
     */
    private record TableOutcome(
            TableWrites table,
            @Nullable DataLanded landed,
            @Nullable Retry retry,
            List<DataLanded> others,
            Retry repeat) {
        boolean committed() {
            return others.contains(DataLanded.YES);
        }
    }

    /**
     * Judges every write of the attempt.
     *
     * @param own what the error says of the write that it failed, which is {@code failedWrite} if the event log shows it
     * @param ofCause whether the error would come again
     */
    TableWriteOutcomes(
            ApplicationAttempt attempt,
            Optional<WriteOutcome> own,
            @Nullable TableOperation failedWrite,
            Retry ofCause,
            Context context) {
        this.attempt = attempt;
        this.own = own;
        this.failedWrite = own.isPresent() ? failedWrite : null;
        this.ofCause = own.map(WriteOutcome::retry).orElse(ofCause);
        this.writesKnown =
                attempt.run == null || RunPhases.orUnknown(attempt.run, context).isKnown();
        this.writesOmitted = attempt.run != null && attempt.run.coverage().omitsWrites();
        if (attempt.run != null && writesKnown) {
            RunWrites writes = new RunWrites(attempt.run, context);
            writes.tables().forEach(table -> tables.add(judge(table, writes)));
        }
    }

    static TableWriteOutcomes withoutError(ApplicationAttempt attempt, Context context) {
        return new TableWriteOutcomes(attempt, Optional.empty(), null, Retry.UNKNOWN, context);
    }

    private TableOutcome judge(TableWrites table, RunWrites writes) {
        List<DataLanded> all = new ArrayList<>();
        List<DataLanded> others = new ArrayList<>();
        List<WriteEffect> committed = new ArrayList<>();
        List<Retry> ofFailed = new ArrayList<>();
        boolean mayHaveAdded = writesOmitted;
        for (TableOperation write : table.operations()) {
            boolean failedHere = failedWrite != null && write.id() == failedWrite.id();
            if (write.mode() != TableOperation.Mode.WRITE || (!failedHere && !writes.isRepeatedByRetry(write))) {
                continue;
            }
            if (!failedHere && isOtherWriter(write, table) && writes.effect(write) == WriteEffect.UPSERTS) {
                continue;
            }
            DataLanded landed = failedHere ? own.orElseThrow().landed() : writes.landed(write);
            all.add(landed);
            if (failedHere) {
                ofFailed.add(ofCause);
            } else {
                others.add(landed);
            }
            if (landed == DataLanded.YES && writes.isRepeatedByRetry(write)) {
                committed.add(writes.effect(write));
            } else if (landed == DataLanded.UNKNOWN && !failedHere) {
                mayHaveAdded |= WriteEffect.ofRepeating(List.of(writes.effect(write))) != Retry.SAFE;
            }
        }
        Retry repeat =
                mostCautious(Stream.of(WriteEffect.ofRepeating(committed), mayHaveAdded ? Retry.UNKNOWN : Retry.SAFE));
        return all.isEmpty()
                ? ofCheckpointed(table, writes)
                : new TableOutcome(
                        table,
                        unlessOmitted(together(all)),
                        mostCautious(Stream.concat(ofFailed.stream(), Stream.of(repeat))),
                        others,
                        repeat);
    }

    /** A stream's finished batches stay, and a restart goes on after them. */
    private static TableOutcome ofCheckpointed(TableWrites table, RunWrites writes) {
        List<DataLanded> batches = table.operations().stream()
                .filter(write -> write.mode() == TableOperation.Mode.WRITE)
                .map(writes::landed)
                .toList();
        return batches.isEmpty()
                ? new TableOutcome(table, null, null, List.of(), Retry.SAFE)
                : new TableOutcome(table, together(batches), Retry.SAFE, List.of(), Retry.SAFE);
    }

    /** A write that ran beside the failed one on the same table is another writer's, and no earlier step of this one. */
    private boolean isOtherWriter(TableOperation write, TableWrites table) {
        return failedWrite != null
                && write.startMs() < failedWrite.endMs()
                && failedWrite.startMs() < write.endMs()
                && table.operations().contains(failedWrite);
    }

    private static Retry mostCautious(Stream<Retry> retries) {
        return retries.min(Comparator.comparingInt(CAUTION::indexOf)).orElseThrow();
    }

    private static DataLanded together(List<DataLanded> writes) {
        if (writes.contains(DataLanded.YES)) {
            return writes.stream().allMatch(DataLanded.YES::equals) ? DataLanded.YES : DataLanded.PARTLY;
        }
        return writes.contains(DataLanded.UNKNOWN) ? DataLanded.UNKNOWN : DataLanded.NO;
    }

    /** A write that the facts leave out may have committed. */
    private DataLanded unlessOmitted(DataLanded landed) {
        return writesOmitted && landed == DataLanded.NO ? DataLanded.UNKNOWN : landed;
    }

    /** Whether the error would come again. */
    Retry ofCause() {
        return ofCause;
    }

    List<WrittenTable> summaries() {
        return tables.stream()
                .filter(outcome -> outcome.table().isNamed())
                .map(outcome -> outcome.table().summary(outcome.landed(), outcome.retry()))
                .toList();
    }

    /** For the application as a whole. Empty where it is not seen to have written anything, or tried to. */
    Optional<WriteOutcome> overall() {
        return ofListedWrites()
                .map(outcome -> !writesOmitted
                        ? outcome
                        : new WriteOutcome(
                                unlessOmitted(outcome.landed()),
                                mostCautious(Stream.of(outcome.retry(), Retry.UNKNOWN)),
                                (outcome.because()
                                                + " The run is too long to keep all of its writes in detail, so check its tables before running it again.")
                                        .strip()));
    }

    private Optional<WriteOutcome> ofListedWrites() {
        if (!writesKnown) {
            return Optional.of(new WriteOutcome(
                    DataLanded.UNKNOWN,
                    Retry.UNKNOWN,
                    "Its writes could not be worked out, so check its tables before running it again."));
        }
        if (attempt.run == null) {
            return byDriverLog().or(() -> own);
        }
        List<TableOutcome> judged =
                tables.stream().filter(outcome -> !outcome.others().isEmpty()).toList();
        boolean committed = judged.stream().anyMatch(TableOutcome::committed);
        boolean doubt = judged.stream().anyMatch(outcome -> outcome.others().contains(DataLanded.UNKNOWN));
        Retry retry =
                mostCautious(Stream.concat(Stream.of(ofCause), tables.stream().map(TableOutcome::repeat)));
        if (judged.isEmpty() || (own.isPresent() && !committed && !doubt)) {
            return own.map(known -> new WriteOutcome(known.landed(), retry, known.because()));
        }
        List<DataLanded> all = new ArrayList<>();
        judged.forEach(outcome -> all.addAll(outcome.others()));
        // A job that failed between its writes may have had more to do.
        all.add(own.map(WriteOutcome::landed).orElse(DataLanded.NO));
        List<String> sentences = new ArrayList<>();
        own.ifPresent(known -> sentences.add(known.because()));
        addSentence(
                sentences,
                TableOutcome::committed,
                "Before it failed, the application committed to ",
                ", and that data stays.");
        addSentence(
                sentences,
                outcome -> outcome.others().contains(DataLanded.UNKNOWN),
                "This evidence does not show whether its write to ",
                " committed.");
        addSentence(
                sentences,
                outcome -> !outcome.others().isEmpty() && outcome.landed() == DataLanded.NO,
                "Its write to ",
                " did not commit.");
        addSentence(
                sentences,
                outcome -> outcome.repeat() == Retry.UNSAFE,
                "Running the whole application again would store the rows of ",
                " twice, so run only the writes that did not commit.");
        addSentence(
                sentences,
                outcome -> outcome.repeat() == Retry.UNKNOWN,
                "Before running it again, check that its writes to ",
                " can be repeated.");
        addSentence(
                sentences,
                outcome -> outcome.committed() && outcome.repeat() == Retry.SAFE,
                "Its writes to ",
                " can be repeated.");
        sentences.removeIf(String::isEmpty);
        return Optional.of(new WriteOutcome(together(all), retry, String.join(" ", sentences)));
    }

    private void addSentence(List<String> sentences, Predicate<TableOutcome> which, String before, String after) {
        List<String> names = tables.stream()
                .filter(which)
                .map(outcome -> outcome.table().name())
                .distinct()
                .toList();
        if (!names.isEmpty()) {
            sentences.add(before + Words.list(names, MOST_NAMED) + after);
        }
    }

    /** A driver's log shows that writes committed, but not whether they added rows or replaced them. */
    private Optional<WriteOutcome> byDriverLog() {
        boolean ownLanded =
                own.filter(known -> known.landed() == DataLanded.YES).isPresent();
        Optional<Log> log = attempt.texts.stream()
                .max(Comparator.comparingInt(text -> text.commits().size()));
        List<Line> commits = log.map(Log::commits).orElse(List.of());
        if (commits.size() <= (ownLanded ? 1 : 0)) {
            return Optional.empty();
        }
        List<String> lines =
                commits.stream().map(line -> String.valueOf(line.number())).toList();
        String because = own.map(WriteOutcome::because).orElse("")
                + " Before it failed, the application made other commits, which stay ("
                + (lines.size() == 1 ? "line " : "lines ") + Words.list(lines, MOST_NAMED) + " of "
                + log.orElseThrow().source()
                + "). If those appended or inserted rows, running it again would store them twice. Its event log would tell for each table.";
        return Optional.of(new WriteOutcome(
                ownLanded ? DataLanded.YES : DataLanded.PARTLY,
                ofCause == Retry.UNSAFE ? Retry.UNSAFE : Retry.UNKNOWN,
                because.strip()));
    }
}
