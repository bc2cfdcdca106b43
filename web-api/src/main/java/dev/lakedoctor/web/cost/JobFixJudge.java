package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.findings.FixResult;
import dev.lakedoctor.web.findings.FixResult.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a change of settings by the runs on each side of it. docs/cost.md gives the rules. */
final class JobFixJudge {
    /** The runs of each side whose median is taken, and the clean runs that end a finding which came and went. */
    private static final int RUNS = 5;

    /** An input that is under this share of the other side's is not the same work. */
    private static final double SAME_INPUT = 0.8;

    /** A smaller gain is within what runs differ by anyway. */
    private static final double LEAST_GAIN = 0.05;

    /** A setting with this many values in a few runs is filled in for each run. */
    private static final int VALUES_OF_A_PARAMETER = 3;

    /** Their remedies work by reading less. */
    private static final List<String> READ_TOO_MUCH =
            List.of("run/unpruned-scan", "run/recomputed", "run/schema-inference", "index/", "write/amplification");

    private final String id;
    private final List<CostedRun> runs;
    private final int last;
    private final ReportedFinding finding;

    private JobFixJudge(String id, List<CostedRun> runs, int last) {
        this.id = id;
        this.runs = runs;
        this.last = last;
        this.finding = Objects.requireNonNull(runs.get(last).state().findings().get(id));
    }

    /** Nothing, unless settings changed after a run that had the finding. The runs are a job's, oldest first. */
    static Optional<FixResult> judge(String findingId, List<CostedRun> runs) {
        for (int at = runs.size() - 1; at >= 0; at--) {
            if (runs.get(at).has(findingId)) {
                JobFixJudge judge = new JobFixJudge(findingId, runs, at);
                return judge.changeAfterIt().or(judge::changeBeforeIt);
            }
        }
        return Optional.empty();
    }

    /** The finding was last seen before the change. If it went before anything changed, no fix was made. */
    private Optional<FixResult> changeAfterIt() {
        CostedRun seen = runs.get(last);
        for (int at = last + 1; at < runs.size(); at++) {
            CostedRun run = runs.get(at);
            if (!changes(seen, run).isEmpty()) {
                List<CostedRun> after = runs.subList(at, runs.size()).stream()
                        .filter(later -> !changes(seen, later).isEmpty())
                        .toList();
                return Optional.of(judgeAbsence(seen, after));
            }
            if (couldShowIt(run) && isSteady()) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The finding was seen on both sides of the change. */
    private Optional<FixResult> changeBeforeIt() {
        CostedRun seen = runs.get(last);
        for (int at = last - 1; at >= 0; at--) {
            CostedRun earlier = runs.get(at);
            if (earlier.has(id) && !changes(earlier, seen).isEmpty()) {
                List<CostedRun> after = runs.subList(at + 1, last + 1).stream()
                        .filter(run -> changes(run, seen).isEmpty())
                        .toList();
                return Optional.of(judgePresence(earlier, after));
            }
        }
        return Optional.empty();
    }

    private FixResult judgeAbsence(CostedRun seen, List<CostedRun> after) {
        List<CostedRun> before = like(seen, last);
        List<CostedRun> able = after.stream().filter(this::couldShowIt).toList();
        List<CostedRun> asLarge =
                able.stream().filter(run -> !readsLess(before, run)).toList();
        List<CostedRun> clean =
                (asLarge.isEmpty() ? able : asLarge).stream().limit(RUNS).toList();
        CostedRun first = after.get(0);
        if (clean.isEmpty()) {
            return result(seen, first, Outcome.CANNOT_TELL_YET, whyUnproved(after.get(after.size() - 1)), null);
        }
        CostedRun changed = clean.get(0);
        if ((!isSteady() || takesTurns(changed)) && clean.size() < RUNS) {
            String reason = "The finding also came and went before the change, so it takes " + RUNS
                    + " runs without it to tell. So far there "
                    + (clean.size() == 1 ? "is 1." : "are " + clean.size() + ".");
            return result(seen, changed, Outcome.CANNOT_TELL_YET, reason, null);
        }
        String gone = (isFailure() ? "The job got past the failure in " : "The finding is gone from ")
                + Words.count(clean.size(), "run") + " since the change";
        double input = inputRatio(before, clean);
        if (asLarge.isEmpty()) {
            String reason = gone + ", but the input also shrank to " + Words.percent(input)
                    + " of what it was. A run with the earlier amount will tell.";
            return result(seen, changed, Outcome.CANNOT_TELL_YET, reason, null);
        }
        if (isFailure() || !finding.wastes() || seen.state().stream() || !seen.isWhole()) {
            return result(seen, changed, Outcome.WORKED, gone + "." + unadvised(seen, changed), null);
        }
        FixResult.Saving saving = saving(before, clean);
        boolean grew = input > 1 / SAME_INPUT;
        if (!isGain(saving, before) && !grew) {
            return result(
                    seen,
                    changed,
                    Outcome.CANNOT_TELL_YET,
                    gone + ", but the job is neither faster nor cheaper.",
                    null);
        }
        String reason = gone + ". " + times(before, clean)
                + (grew ? " Its input grew to " + Words.percent(input) + ", which the saving does not allow for." : "")
                + (Double.isNaN(input) ? " The logs do not show whether the input stayed the same." : "")
                + unadvised(seen, changed);
        return result(seen, changed, Outcome.WORKED, reason, isGain(saving, before) ? saving : null);
    }

    private FixResult judgePresence(CostedRun earlier, List<CostedRun> after) {
        List<CostedRun> before = like(earlier, runs.indexOf(earlier));
        List<CostedRun> still = after.stream().filter(run -> run.has(id)).toList();
        CostedRun first = after.get(0);
        String remains = "The finding is still there in " + Words.count(still.size(), "run") + " since the change";
        double input = inputRatio(before, still);
        if (input > 1 / SAME_INPUT) {
            String reason = remains + ", but the input also grew to " + Words.percent(input) + " of what it was.";
            return result(earlier, first, Outcome.CANNOT_TELL_YET, reason, null);
        }
        boolean comparable = !(input < SAME_INPUT)
                && Stream.concat(before.stream(), still.stream())
                        .allMatch(run -> run.isWhole() && !run.state().stream());
        FixResult.Saving saving = comparable ? saving(before, still) : null;
        String reason = remains + "." + (comparable ? " " + times(before, still) : "") + unadvised(earlier, first);
        return result(
                earlier, first, Outcome.DID_NOT_WORK, reason, saving != null && isGain(saving, before) ? saving : null);
    }

    /** Whether the finding would be in the run if its cause were still there. */
    private boolean couldShowIt(CostedRun run) {
        CostedRun seen = runs.get(last);
        if (seen.open().contains(id) || run.state().unchecked().contains(finding.check())) {
            return false;
        }
        boolean resolved = seen.resolved().contains(id) && run.outcome() != RunOutcome.FAILED;
        if (isFailure()) {
            return run.outcome() == RunOutcome.SUCCEEDED || (resolved && (run.isWhole() || run.state().stream()));
        }
        return run.isWhole() || (resolved && run.state().stream());
    }

    private String whyUnproved(CostedRun latest) {
        if (latest.outcome() == RunOutcome.FAILED) {
            return "The latest run with the change failed" + (isFailure() ? " for another cause." : ".");
        }
        if (!latest.state().finished()) {
            return "No run with the change has reached its end.";
        }
        if (latest.state().unchecked().contains(finding.check())) {
            return "The evidence of the runs with the change does not allow the same check.";
        }
        return isFailure()
                ? "Nothing proves that a run with the change succeeded. Add its driver log or its exit status."
                : "No run with the change has done the work that the finding is about.";
    }

    /** Whether the finding was in each of the last three whole runs with the earlier settings, or in all if fewer. */
    private boolean isSteady() {
        CostedRun seen = runs.get(last);
        List<CostedRun> same = runs.subList(0, last + 1).stream()
                .filter(run ->
                        (run.has(id) || run.isWhole()) && changes(run, seen).isEmpty())
                .toList();
        return same.stream().skip(Math.max(0, same.size() - 3)).allMatch(run -> run.has(id));
    }

    /** Whether the job has had these settings between two runs with the finding, as when it has two kinds of run. */
    private boolean takesTurns(CostedRun changed) {
        return runs.subList(0, last).stream()
                .dropWhile(run -> !run.has(id))
                .anyMatch(run -> !run.has(id) && changes(run, changed).isEmpty());
    }

    /** The latest runs up to that place which had the finding, with the same settings and as whole as that run. */
    private List<CostedRun> like(CostedRun run, int upTo) {
        List<CostedRun> alike = runs.subList(0, upTo + 1).stream()
                .filter(other -> other.has(id)
                        && other.isWhole() == run.isWhole()
                        && changes(other, run).isEmpty())
                .toList();
        return alike.subList(Math.max(0, alike.size() - RUNS), alike.size());
    }

    private List<FixResult.Change> changes(CostedRun before, CostedRun after) {
        return finding.changes(before.state().settings(), after.state().settings()).stream()
                .filter(change -> change.advised() || !isParameter(change.name()))
                .toList();
    }

    private boolean isParameter(String key) {
        return runs.stream()
                        .map(run -> run.state().settings().get(key))
                        .distinct()
                        .count()
                >= VALUES_OF_A_PARAMETER;
    }

    private String unadvised(CostedRun before, CostedRun after) {
        return changes(before, after).stream().anyMatch(FixResult.Change::advised)
                ? ""
                : " No remedy names a setting that changed, and a change to the job's code would not show here.";
    }

    private boolean isFailure() {
        return finding.check().equals("job/failure") || finding.check().equals("write/outcome-unknown");
    }

    /** Where the remedy works by reading less, writing as much as before shows that the work is the same. */
    private boolean readsLess(List<CostedRun> before, CostedRun run) {
        boolean byDesign = READ_TOO_MUCH.stream().anyMatch(id::startsWith)
                && ratio(before, List.of(run), each -> (double) each.state().outputBytes()) >= SAME_INPUT;
        return inputRatio(before, List.of(run)) < SAME_INPUT && !byDesign;
    }

    /** In records, or else in bytes, and for a stream in each second. Not a number if the logs show neither. */
    private static double inputRatio(List<CostedRun> before, List<CostedRun> after) {
        boolean records = median(before, run -> (double) run.state().inputRecords()) > 0;
        return ratio(
                before,
                after,
                run -> (double)
                                (records
                                        ? run.state().inputRecords()
                                        : run.state().inputBytes())
                        / (run.state().stream() ? Math.max(1, run.durationMs()) : 1));
    }

    private static FixResult.Saving saving(List<CostedRun> before, List<CostedRun> after) {
        boolean memory = Stream.concat(before.stream(), after.stream()).allMatch(run -> run.memoryGibHours() != null);
        ToDoubleFunction<CostedRun> gibHours = run -> memory ? Objects.requireNonNull(run.memoryGibHours()) : 0;
        return new FixResult.Saving(
                Math.round(median(before, CostedRun::durationMs) - median(after, CostedRun::durationMs)),
                median(before, CostedRun::coreHours) - median(after, CostedRun::coreHours),
                median(before, gibHours) - median(after, gibHours),
                0,
                null,
                null,
                null,
                null);
    }

    private static boolean isGain(FixResult.Saving saving, List<CostedRun> before) {
        return saving.durationMs() > LEAST_GAIN * median(before, CostedRun::durationMs)
                || saving.coreHours() > LEAST_GAIN * median(before, CostedRun::coreHours)
                || saving.memoryGibHours()
                        > LEAST_GAIN * median(before, run -> Objects.requireNonNullElse(run.memoryGibHours(), 0.0));
    }

    private static String times(List<CostedRun> before, List<CostedRun> after) {
        return "A run takes " + Words.duration(Math.round(median(after, CostedRun::durationMs))) + ", against "
                + Words.duration(Math.round(median(before, CostedRun::durationMs))) + " in "
                + Words.count(before.size(), "run") + " before.";
    }

    private static double ratio(List<CostedRun> before, List<CostedRun> after, ToDoubleFunction<CostedRun> figure) {
        double earlier = median(before, figure);
        return earlier > 0 ? median(after, figure) / earlier : Double.NaN;
    }

    private static double median(List<CostedRun> some, ToDoubleFunction<CostedRun> figure) {
        double[] sorted = some.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private FixResult result(
            CostedRun before, CostedRun after, Outcome outcome, String reason, FixResult.@Nullable Saving saving) {
        String title = Objects.requireNonNull(before.state().findings().get(id)).title();
        return new FixResult(id, id, title, outcome, after.startedAt(), reason, changes(before, after), saving);
    }
}
