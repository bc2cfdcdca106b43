package dev.lakedoctor.core.internal.summary;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.internal.derive.Isolation;
import dev.lakedoctor.core.internal.rules.failure.RetryDecider;
import dev.lakedoctor.core.internal.rules.failure.RunOutcomes;
import dev.lakedoctor.core.report.Category;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.ClockBasis;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RetryDecision;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.TableSummary;
import dev.lakedoctor.core.report.Verdict;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.RuleResults;
import dev.lakedoctor.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts a report together, and gives the verdict. */
public final class ReportBuilder {
    private ReportBuilder() {}

    public static Report of(RuleResults results, Context context) {
        Facts facts = context.facts();
        List<Finding> findings = results.findings();
        List<Check> checks = new ArrayList<>(results.checks());
        for (Input input : facts.inputs()) {
            if (input.status() == Input.Status.UNREADABLE) {
                checks.add(new Check("input/readable", input.name(), Check.Result.ERRORED, null, input.note()));
            }
        }
        Isolation isolation = Isolation.of(context);
        Costs costs = new Costs(findings, context);
        List<RunSummary> runs = facts.runs().stream()
                .flatMap(
                        run -> isolation
                                .attempt(
                                        "run/summary",
                                        run.source(),
                                        () -> RunSummaries.of(run, findings, costs, context))
                                .stream())
                .toList();
        List<TableSummary> tables = facts.tables().stream()
                .flatMap(table -> isolation
                        .attempt(
                                "table/summary",
                                table.name(),
                                () -> TableSummaries.of(table, checks, findings, context))
                        .stream())
                .toList();
        boolean anyErrored =
                count(checks, Check.Result.ERRORED) > 0 || !isolation.errors().isEmpty();
        Optional<RetryDecision> retry = results.foundFatal()
                ? isolation.attempt(
                        "job/retry",
                        null,
                        () -> RetryDecider.decide(findings.get(0), anyErrored, context)
                                .orElse(null))
                : Optional.empty();
        checks.addAll(isolation.errors());
        Verdict verdict = verdict(results, findings, checks, facts);
        Optional<Table> dated = facts.tables().stream()
                .filter(table -> context.clock(table).isPresent())
                .max(Comparator.comparing(table -> context.clock(table).orElseThrow()));
        List<String> nextEvidence = new ArrayList<>(results.nextEvidence());
        if (verdict == Verdict.INCONCLUSIVE && !hasSubject(facts)) {
            nextEvidence.add("Add the job's Spark event log (set spark.eventLog.enabled=true, or download it from the"
                    + " History Server), the error with its whole stack trace, or the table's .hoodie folder.");
        }
        Optional<Run> running = facts.lastRun().filter(run -> RunOutcomes.of(run, context) == RunOutcome.RUNNING);
        ClockBasis basisOfRun = context.asOf().isPresent() ? ClockBasis.GIVEN : ClockBasis.NOW;
        return new Report(
                verdict,
                summary(verdict, findings, checks, context, results.doubt())
                        + unexplainedTime(verdict, runs)
                        + TableSummaries.caveat(facts),
                dated.flatMap(context::clock)
                        .or(() -> running.flatMap(run -> RunOutcomes.clock(run, context)))
                        .orElse(null),
                dated.map(context::clockBasis)
                        .or(() -> running.map(run -> basisOfRun))
                        .orElse(null),
                retry.orElse(null),
                costs.findings(),
                List.copyOf(checks),
                List.copyOf(nextEvidence),
                facts.inputs(),
                runs,
                tables);
    }

    private static Verdict verdict(RuleResults results, List<Finding> findings, List<Check> checks, Facts facts) {
        if (results.foundFatal()) {
            return Verdict.FAILED;
        }
        if (findings.stream().anyMatch(finding -> finding.severity().reaches(Severity.WARNING))) {
            return Verdict.DEGRADED;
        }
        boolean checked = count(checks, Check.Result.CLEAR) + count(checks, Check.Result.FIRED) > 0;
        return hasSubject(facts)
                        && checked
                        && count(checks, Check.Result.ERRORED) == 0
                        && results.doubt().isEmpty()
                ? Verdict.HEALTHY
                : Verdict.INCONCLUSIVE;
    }

    private static String summary(
            Verdict verdict, List<Finding> findings, List<Check> checks, Context context, Optional<String> doubt) {
        Facts facts = context.facts();
        return switch (verdict) {
            case FAILED, DEGRADED -> findings.get(0).title();
            case HEALTHY ->
                "Nothing is wrong in the "
                        + Words.count(count(checks, Check.Result.CLEAR) + count(checks, Check.Result.FIRED), "check")
                        + " that this evidence allows"
                        + facts.lastRun()
                                .map(run -> ending(RunOutcomes.of(run, context)))
                                .orElse("");
            case INCONCLUSIVE -> {
                if (facts.inputs().stream().anyMatch(input -> input.status() == Input.Status.UNREADABLE)) {
                    yield "Nothing wrong was found, but some of the evidence could not be read";
                }
                if (count(checks, Check.Result.ERRORED) > 0) {
                    yield "Nothing wrong was found, but " + Words.count(count(checks, Check.Result.ERRORED), "check")
                            + " errored";
                }
                if (doubt.isPresent()) {
                    yield doubt.get();
                }
                if (hasSubject(facts)) {
                    yield "No check can run on this evidence";
                }
                Optional<String> success = RunOutcomes.success(context);
                if (success.isPresent()) {
                    yield success.get() + ". Without its event log or table, nothing else was checked";
                }
                if (findings.isEmpty()) {
                    yield "This evidence contains no run, table or error to diagnose";
                }
                yield findings.get(0).title()
                        + (findings.get(0).category() == Category.NOT_A_FAILURE ? ". That is not a failure" : "")
                        + ". No run or table was checked";
            }
        };
    }

    /** A run of which much is unexplained is never called healthy without saying so. */
    private static String unexplainedTime(Verdict verdict, List<RunSummary> runs) {
        return verdict != Verdict.HEALTHY || runs.isEmpty()
                ? ""
                : TimeParts.caveat(runs.get(runs.size() - 1))
                        .map(caveat -> ". " + caveat)
                        .orElse("");
    }

    private static String ending(RunOutcome outcome) {
        return switch (outcome) {
            case SUCCEEDED -> ", and the job succeeded";
            case RUNNING -> ", and the job is still running";
            case UNKNOWN, UNFINISHED -> ", but nothing shows how the job ended";
            case FAILED -> ", but an attempt of the job failed";
        };
    }

    private static boolean hasSubject(Facts facts) {
        return !facts.runs().isEmpty() || !facts.tables().isEmpty();
    }

    private static long count(List<Check> checks, Check.Result result) {
        return checks.stream().filter(check -> check.outcome() == result).count();
    }
}
