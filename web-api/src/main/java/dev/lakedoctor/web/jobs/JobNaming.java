package dev.lakedoctor.web.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Names a run by the operator's properties and patterns, and otherwise by {@link JobNames}. */
@Component
final class JobNaming {
    /** Databricks gives every application this name, and names a job's cluster for the job and the run. */
    private static final String DATABRICKS_NAME = "Databricks Shell";

    private static final String DATABRICKS_CLUSTER = "spark.databricks.clusterUsageTags.clusterName";

    private final JobSettings settings;

    JobNaming(JobSettings settings) {
        this.settings = settings;
    }

    RunName of(String application, @Nullable String given, Instant started) {
        String name = Words.clip(given == null ? application : given, StepNames.LONGEST);
        return new RunName(
                application,
                given,
                settings.namePatterns().stream()
                        .flatMap(pattern -> pattern.nameOf(name).stream())
                        .findFirst()
                        .orElseGet(() -> JobNames.of(name, started)));
    }

    /** Whether a Spark property may name the runs of an application. */
    boolean readsProperties(String application) {
        return !properties(application).isEmpty();
    }

    /** The first of the naming properties that a run sets. */
    @Nullable
    String givenName(String application, @Nullable Facts facts) {
        return Optional.ofNullable(facts).flatMap(Facts::lastRun).stream()
                .flatMap(run -> properties(application).stream()
                        .flatMap(property -> run.environment().setting(property).stream()))
                .filter(value -> !value.isBlank() && !value.equals(Secrets.MASK))
                .map(value -> Words.clip(value.strip(), StepNames.LONGEST))
                .findFirst()
                .orElse(null);
    }

    /** Changes whenever a run could get another name. */
    UUID digest() {
        String rules = List.of(JobNames.REVISION, Secrets.REVISION, settings.nameProperties(), settings.namePatterns())
                .toString();
        return UUID.nameUUIDFromBytes(rules.getBytes(UTF_8));
    }

    private List<String> properties(String application) {
        return application.equals(DATABRICKS_NAME)
                ? Stream.concat(settings.nameProperties().stream(), Stream.of(DATABRICKS_CLUSTER))
                        .toList()
                : settings.nameProperties();
    }
}
