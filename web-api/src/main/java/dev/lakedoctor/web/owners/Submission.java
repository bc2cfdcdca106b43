package dev.lakedoctor.web.owners;

import dev.lakedoctor.core.facts.run.Run;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who submitted a run, and with which Spark properties. All of it is masked.
 *
 * @param log where its event log lies
 */
record Submission(String user, String log, Map<String, String> properties) {
    static final Submission UNKNOWN = new Submission("", "", Map.of());

    static Submission of(Run run) {
        return new Submission(
                run.application().user(), run.source(), run.environment().settings());
    }

    /** YARN's queue, or YuniKorn's on Kubernetes. Spark asks YARN for {@code default} unless it is given another. */
    Optional<String> queue() {
        return Stream.of(
                        properties.get("spark.yarn.queue"),
                        properties.get("spark.kubernetes.driver.label.queue"),
                        properties.get("spark.kubernetes.driver.annotation.yunikorn.apache.org/queue"),
                        "yarn".equals(properties.get("spark.master")) ? "default" : null)
                .filter(Objects::nonNull)
                .findFirst();
    }
}
