package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.findings.FixResult;
import dev.lakedoctor.web.findings.FixResult.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges what was done about a table's finding, from the table before and after. docs/cost.md gives the rules. */
final class TableFixJudge {
    private static final String LIVE_BYTES = "live bytes";
    private static final String RECLAIMABLE = "reclaimable bytes";

    /** The figures of any table that show what was done to it. */
    static final List<String> SIZES = List.of("live files", LIVE_BYTES, "change files", RECLAIMABLE);

    /** A table with less than this share of its data may have lost the finding with its rows. */
    private static final double SAME_DATA = 0.5;

    /** Freeing less than this share of the wasted bytes is the table's usual coming and going. */
    private static final double LEAST_FREED = 0.1;

    private final TableState before;
    private final TableState after;
    private final ReportedFinding finding;
    private final List<FixResult.Change> settings;

    TableFixJudge(TableState before, TableState after) {
        this.before = before;
        this.after = after;
        this.finding = Objects.requireNonNull(before.finding());
        this.settings = finding.changes(before.settings(), after.settings());
    }

    /** Nothing, unless something was done to the table. */
    Optional<FixResult> judge(String findingId, String key, Instant at) {
        return (after.finding() == null ? judgeAbsence() : judgePresence())
                .map(verdict -> new FixResult(
                        findingId,
                        key,
                        finding.title(),
                        verdict.outcome(),
                        at,
                        verdict.reason(),
                        Stream.concat(settings.stream(), figures().stream()).toList(),
                        verdict.freed() > 0
                                ? new FixResult.Saving(0, 0, 0, verdict.freed(), null, null, null, null)
                                : null));
    }

    private Optional<Judgement> judgeAbsence() {
        if (settings.isEmpty() && figures().isEmpty() && Objects.equals(before.lastCommit(), after.lastCommit())) {
            return Optional.empty();
        }
        if (thresholdMoved() && settings.isEmpty()) {
            return Optional.of(new Judgement(
                    Outcome.CANNOT_TELL_YET,
                    "The finding is gone, but the threshold of its check has also changed.",
                    0));
        }
        double kept = value(after, LIVE_BYTES) / value(before, LIVE_BYTES);
        boolean maintained = !Objects.equals(before.lastMaintenance(), after.lastMaintenance());
        if (kept == 0 || (kept < SAME_DATA && !maintained)) {
            return Optional.of(new Judgement(
                    Outcome.CANNOT_TELL_YET,
                    "The finding is gone, but the table also shrank to " + Words.percent(kept)
                            + " of its size. Check that it still has its rows.",
                    0));
        }
        // Orphan files are no part of what a table's own cleaning would reclaim.
        long freed = finding.check().equals("layout/orphan-files")
                ? before.wastedBytes()
                : Math.min(before.wastedBytes(), Math.round(value(before, RECLAIMABLE) - value(after, RECLAIMABLE)));
        String unfreed = before.wastedBytes() > 0 && freed <= 0 ? " No storage is seen to have been freed." : "";
        return Optional.of(
                new Judgement(Outcome.WORKED, "The check ran again, and the finding is gone." + unfreed, freed));
    }

    private Optional<Judgement> judgePresence() {
        long freed = before.wastedBytes() - after.wastedBytes();
        if (freed > 0 && freed >= LEAST_FREED * (double) before.wastedBytes()) {
            return Optional.of(new Judgement(
                    Outcome.DID_NOT_WORK,
                    "Some storage was freed, but the finding is still there, with " + Words.bytes(after.wastedBytes())
                            + ".",
                    freed));
        }
        if (settings.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                Objects.equals(before.lastMaintenance(), after.lastMaintenance())
                        ? new Judgement(
                                Outcome.CANNOT_TELL_YET,
                                "The finding is still there. A setting takes effect only as the table is written and maintained.",
                                0)
                        : new Judgement(
                                Outcome.DID_NOT_WORK,
                                "The table has been maintained since, and the finding is still there.",
                                0));
    }

    private boolean thresholdMoved() {
        return before.figures().stream()
                .anyMatch(figure -> after.figure(figure.name())
                        .filter(now -> now.threshold() != null
                                && figure.threshold() != null
                                && now.threshold().compareTo(figure.threshold()) != 0)
                        .isPresent());
    }

    private List<FixResult.Change> figures() {
        return before.figures().stream()
                .flatMap(figure -> after.figure(figure.name()).stream()
                        .map(now -> new FixResult.Change(figure.name(), words(figure), words(now), false)))
                .filter(change -> !Objects.equals(change.before(), change.after()))
                .distinct()
                .toList();
    }

    private static String words(Measurement figure) {
        return switch (figure.unit()) {
            case Measurement.BYTES -> Words.bytes(figure.value().longValue());
            case Measurement.MILLIS -> Words.duration(figure.value().longValue());
            default -> Words.number(figure.value().doubleValue());
        };
    }

    /** Not a number where the scan did not measure it. */
    private static double value(TableState state, String name) {
        return state.figure(name).map(figure -> figure.value().doubleValue()).orElse(Double.NaN);
    }

    private record Judgement(Outcome outcome, String reason, long freed) {}
}
