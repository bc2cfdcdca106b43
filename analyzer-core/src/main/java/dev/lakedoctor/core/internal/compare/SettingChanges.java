package dev.lakedoctor.core.internal.compare;

import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.internal.derive.phases.RunPhases;
import dev.lakedoctor.core.internal.derive.phases.SettingsModel;
import dev.lakedoctor.core.report.Comparison.SettingChange;
import dev.lakedoctor.core.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings and versions that differ, without those that differ between any two runs. */
public final class SettingChanges {
    static final String SPARK_VERSION = "Spark version";
    static final String JAVA_VERSION = "Java version";

    private static final int LONGEST_VALUE = 300;
    private static final int MOST_VALUES = 4;

    private static final Pattern PER_RUN =
            Pattern.compile("(?i).*(\\.id|\\.port|\\.host|\\.url|\\.uri|\\.address|appUIAddress"
                    + "|startTime|submitTime|attemptId|\\.pod\\.name|podNamePrefix|outputDir)"
                    + "|spark\\.(app\\.(name|initial\\..*)|eventLog\\.dir|ui\\..*|repl\\..*|org\\.apache\\.hadoop\\.yarn\\..*"
                    + "|databricks\\.(clusterUsageTags\\..*|sparkContextId)|yarn\\.(app\\.container\\..*|tags)|glue\\.JOB_RUN_ID"
                    + "|kubernetes\\.\\w+\\.(label|annotation)\\..*)");

    private SettingChanges() {}

    /** Whether it is an id, a port, a time or the like. */
    public static boolean differsInEveryRun(String key) {
        return PER_RUN.matcher(key).matches();
    }

    static List<SettingChange> between(ComparedAnalysis before, ComparedAnalysis after) {
        Map<String, String> earlier = settings(before);
        Map<String, String> later = settings(after);
        // A side that shows no settings at all says nothing of them.
        if (earlier.isEmpty() || later.isEmpty()) {
            return List.of();
        }
        Set<String> keys = new TreeSet<>(earlier.keySet());
        keys.addAll(later.keySet());
        return keys.stream()
                .filter(key -> !Objects.equals(earlier.get(key), later.get(key)) && !differsInEveryRun(key))
                .map(key -> new SettingChange(key, clip(earlier.get(key)), clip(later.get(key))))
                .toList();
    }

    /** A key that had several values, as in a job that writes several tables, has them all. */
    private static Map<String, String> settings(ComparedAnalysis side) {
        Map<String, Set<String>> values = new TreeMap<>();
        BiConsumer<String, @Nullable String> add = (key, value) -> {
            if (value != null) {
                values.computeIfAbsent(key, unused -> new TreeSet<>()).add(value);
            }
        };
        Run run = side.run().orElse(null);
        if (run == null) {
            side.facts().settings().forEach(file -> file.values().forEach(add));
        } else {
            RunPhases phases = side.phases();
            run.queries()
                    .forEach(query -> query.modifiedSettings()
                            .forEach((key, value) -> add.accept(SettingsModel.withoutSessionPrefix(key), value)));
            phases.operations().forEach(operation -> phases.options(operation).forEach(add));
            phases.settings(null).all().forEach((key, value) -> values.putIfAbsent(key, new TreeSet<>(Set.of(value))));
            add.accept(SPARK_VERSION, run.application().sparkVersion());
            SettingsModel.ALL.forEach(model -> add.accept(model.versionName(), model.version(phases.platform())));
            add.accept(JAVA_VERSION, run.environment().systemProperties().get("java.version"));
        }
        for (Table table : side.facts().tables()) {
            table.properties().forEach((key, value) -> values.putIfAbsent(key, new TreeSet<>(Set.of(value))));
        }
        String id = run == null ? null : run.applicationId();
        Map<String, String> settings = new TreeMap<>();
        values.forEach((key, all) -> {
            String value = Words.list(List.copyOf(all), MOST_VALUES);
            settings.put(key, id == null || id.isEmpty() ? value : value.replace(id, "<application id>"));
        });
        return settings;
    }

    private static @Nullable String clip(@Nullable String value) {
        return value == null ? null : Words.clip(value, LONGEST_VALUE);
    }
}
