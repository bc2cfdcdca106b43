package dev.lakedoctor.cli;

import dev.lakedoctor.cli.ExitStatus.FailOn;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Times;
import dev.lakedoctor.core.phase.PhaseTime;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.core.smallfiles.Sizes;
import dev.lakedoctor.core.text.Words;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a pipeline may ask of a run beyond its verdict: nothing worse than a baseline, and nothing past a budget. */
final class Gates {
    @Option(
            names = "--baseline",
            paramLabel = "REPORT",
            description = "Fail only on what is new, or slower, beside this: a saved JSON report, an earlier run's"
                    + " evidence, or with --server an analysis id.")
    @Nullable
    String baseline;

    @Option(
            names = "--max-slowdown",
            paramLabel = "RATIO",
            description = "How many times longer than the baseline's a phase may take. Default: 1.5.")
    double maxSlowdown = 1.5;

    @Option(
            names = "--slowdown-floor",
            paramLabel = "TIME",
            description = "The least added time that counts as a slowdown. Default: 10s, or a quarter of the"
                    + " baseline's run time if that is less, but at least 1s.")
    @Nullable
    String slowdownFloor;

    @Option(names = "--max-run-time", paramLabel = "TIME", description = "Fail a run longer than this, such as 45m.")
    @Nullable
    String maxRunTime;

    @Option(
            names = "--max-spill",
            paramLabel = "SIZE",
            description = "Fail a run that spills more to disk, such as 10GiB.")
    @Nullable
    String maxSpill;

    /** Refuses a value that cannot be read, before any work is done. */
    void validate() {
        if (!(maxSlowdown >= 1)) {
            throw new BadInputException("--max-slowdown is a ratio from 1 up, not " + maxSlowdown + ".");
        }
        floor();
        timeBudget();
        spillBudget();
    }

    /** The exit status, with the reasons that the report does not give written to {@code err}. */
    int judge(Report report, @Nullable Report before, FailOn failOn, PrintWriter err) {
        List<String> breaches = overBudget(report);
        int status = ExitStatus.of(report, failOn);
        if (before != null) {
            breaches.addAll(worseThan(before, report, failOn.level()));
            status = report.verdict() == Verdict.DEGRADED ? ExitStatus.OK : status;
        }
        boolean measuresRun = maxRunTime != null
                || maxSpill != null
                || (before != null && !before.runs().isEmpty());
        if (measuresRun && !hasWholeRun(report)) {
            err.println(
                    "lakedoctor: Time and spill were not fully checked: that needs the event log of a finished run.");
            status = status == ExitStatus.OK ? ExitStatus.INCONCLUSIVE : status;
        }
        breaches.forEach(breach -> err.println("lakedoctor: " + breach.replaceAll("\\p{Cntrl}", "?")));
        if (failOn == FailOn.NEVER) {
            return ExitStatus.OK;
        }
        return breaches.isEmpty() ? status : ExitStatus.FINDINGS;
    }

    /** A sentence for each budget that the last attempt passed. */
    private List<String> overBudget(Report report) {
        List<String> breaches = new ArrayList<>();
        last(report).ifPresent(run -> {
            timeBudget()
                    .filter(budget -> run.durationMs() > budget.toMillis())
                    .ifPresent(budget -> breaches.add("The run took " + Words.duration(run.durationMs())
                            + ", past its budget of " + Words.duration(budget) + "."));
            spillBudget()
                    .filter(budget -> run.totals().diskSpillBytes() > budget)
                    .ifPresent(budget -> breaches.add(
                            "The run spilled " + Words.bytes(run.totals().diskSpillBytes()) + ", past its budget of "
                                    + Words.bytes(budget) + "."));
        });
        return breaches;
    }

    /** A sentence for each finding at the level that the baseline lacks or has in a milder form, and each slowed phase. */
    private List<String> worseThan(Report before, Report report, Severity level) {
        List<String> breaches = new ArrayList<>();
        for (Finding finding : report.findings()) {
            if (finding.severity().reaches(level)
                    && before.findings().stream()
                            .noneMatch(known -> known.key().equals(finding.key())
                                    && known.severity().reaches(finding.severity()))) {
                breaches.add("New since the baseline: " + finding.id() + ": " + finding.title());
            }
        }
        last(before).ifPresent(earlier -> last(report).ifPresent(run -> breaches.addAll(slowed(earlier, run))));
        return breaches;
    }

    private List<String> slowed(RunSummary before, RunSummary run) {
        long floor = floor().map(Duration::toMillis).orElse(Math.max(1_000, Math.min(10_000, before.durationMs() / 4)));
        List<String> breaches = new ArrayList<>();
        for (PhaseTime phase : run.phases()) {
            long usual = before.phases().stream()
                    .filter(earlier -> earlier.phase() == phase.phase())
                    .mapToLong(PhaseTime::durationMs)
                    .sum();
            if (phase.durationMs() - usual >= floor && phase.durationMs() > maxSlowdown * usual) {
                breaches.add("Slower than the baseline: " + phase.phase().label() + " took "
                        + Words.duration(phase.durationMs()) + ", against " + Words.duration(usual) + ".");
            }
        }
        return breaches;
    }

    private Optional<Duration> floor() {
        return Optional.ofNullable(slowdownFloor).map(Times::span);
    }

    private Optional<Duration> timeBudget() {
        return Optional.ofNullable(maxRunTime).map(Times::span);
    }

    private Optional<Long> spillBudget() {
        return Optional.ofNullable(maxSpill)
                .map(text -> Sizes.parse(text)
                        .orElseThrow(() ->
                                new BadInputException("--max-spill needs a size such as 10GiB, not '" + text + "'.")));
    }

    private static boolean hasWholeRun(Report report) {
        return !report.runs().isEmpty()
                && report.findings().stream()
                        .noneMatch(finding -> finding.id().equals("run/incomplete")
                                && finding.severity().reaches(Severity.WARNING));
    }

    private static Optional<RunSummary> last(Report report) {
        return report.runs().stream().reduce((earlier, later) -> later);
    }
}
