package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.internal.compare.SettingChanges;
import dev.lakedoctor.core.internal.settings.SettingRegistry;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunOutcome;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Waste;
import dev.lakedoctor.core.report.run.RunCost;
import dev.lakedoctor.web.findings.FindingObservation;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What is kept of a run to tell whether a fix worked. It outlives the run's analysis.
 *
 * @param settings those that can change how it runs
 * @param findings by id, the costliest of each
 * @param unchecked the checks that did not run
 * @param finished whether its log has its end
 */
record RunState(
        Map<String, String> settings,
        Map<String, ReportedFinding> findings,
        Set<String> unchecked,
        boolean finished,
        boolean stream,
        long inputBytes,
        long inputRecords,
        long outputBytes) {
    private static final List<String> TUNING = List.of("spark.sql.", "spark.shuffle.", "spark.memory.", "spark.io.");

    static RunState of(Report report, RunSummary run, RunCost cost) {
        Map<String, String> settings = new TreeMap<>();
        Map<String, ReportedFinding> findings = new TreeMap<>();
        ReportedFinding.worthFixing(report).stream()
                .sorted(Comparator.comparingDouble(finding ->
                        -ReportedFinding.counted(finding).map(Waste::coreHours).orElse(0.0)))
                .forEach(finding -> findings.putIfAbsent(finding.id(), ReportedFinding.of(finding)));
        run.settings().stream()
                .filter(setting -> isTuning(setting.key()))
                .forEach(setting -> settings.put(setting.key(), setting.value()));
        if (run.sparkVersion() != null) {
            settings.put("Spark version", run.sparkVersion());
        }
        return new RunState(
                settings,
                findings,
                new TreeSet<>(FindingObservation.unchecked(report)),
                run.coverage().ended() || run.outcome() == RunOutcome.UNKNOWN,
                !run.batches().isEmpty(),
                cost.inputBytes(),
                cost.inputRecords(),
                run.stages().stream()
                        .mapToLong(RunSummary.StageRow::outputBytes)
                        .sum());
    }

    /** A job's own parameters, such as the day to load, are no attempt at a fix. Nor are ids, tags and paths of jars. */
    private static boolean isTuning(String key) {
        boolean known = SettingRegistry.find(key).isPresent() || TUNING.stream().anyMatch(key::startsWith);
        return known && !SettingChanges.differsInEveryRun(key) && !key.endsWith("jars") && !key.endsWith(".dir");
    }
}
