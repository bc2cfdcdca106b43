package dev.lakedoctor.web.alerts;

import dev.lakedoctor.core.report.DataLanded;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.web.findings.ChainChanged;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The cause and the first remedy of a finding that the service makes itself, and that no report holds.
 *
 * @param page where the dashboard shows it
 */
record ServiceAdvice(
        String cause, @Nullable DataLanded dataLanded, Remedy remedy, Function<ChainChanged, String> page) {
    private static final Map<String, ServiceAdvice> BY_ID = Map.of(
            "job/missed-run",
            new ServiceAdvice(
                    "No event log has appeared for the run that was due. The scheduler may not have started it, its driver"
                            + " may have died before Spark began, or it logs elsewhere. The application is its last run.",
                    DataLanded.UNKNOWN,
                    Remedy.explainOnly(
                            "Look for the run in the scheduler and the cluster before you start it by hand,"
                                    + " since it may be waiting or running. If the job has been retired, delete it in lakedoctor."),
                    change -> "/jobs/" + change.subject().id()),
            "job/slower-than-usual",
            new ServiceAdvice(
                    "The run took much longer than the median of the job's recent runs.",
                    null,
                    Remedy.explainOnly(
                            "Compare it with a usual run, to see whether its input, its settings or its executors changed."),
                    change -> "/compare?before=usual&after=" + change.analysisId()),
            "write/outcome-unknown",
            new ServiceAdvice(
                    "The run ended without a write that its job always makes. An event log does not record an error on the driver.",
                    DataLanded.UNKNOWN,
                    Remedy.explainOnly(
                            "Add the driver's log or the exit status to its analysis, and check what it wrote"
                                    + " before you run it again."),
                    ServiceAdvice::report),
            "scan/failed",
            new ServiceAdvice(
                    "The service could not read the table, so its health is not known.",
                    null,
                    Remedy.explainOnly(
                            "Check that the path is right and that the service may read it. Then scan the table again."),
                    ServiceAdvice::report));

    static String report(ChainChanged change) {
        return "/analyses/" + change.analysisId();
    }

    static Optional<ServiceAdvice> of(String findingId) {
        return Optional.ofNullable(BY_ID.get(findingId));
    }
}
