package dev.lakedoctor.core.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.facts.run.Version;
import dev.lakedoctor.core.facts.settings.SettingScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingRegistryTest {
    private static final List<String> KEYS = Stream.of("spark.", "hoodie.", "fs.", "write.", "delta.")
            .flatMap(prefix -> SettingRegistry.keys(prefix).stream())
            .toList();
    private static final Pattern LITERAL =
            Pattern.compile("(?<=Threshold\\(\\s{0,40})\"[^\"]*+\"|'\\\\?.'|(\"(?:[^\"\\\\\\n]++|\\\\.)*+\")");
    private static final Pattern NAME = Pattern.compile(
            "(?<![\\w./$-])(spark|hoodie|fs|dfs|yarn|hadoop|mapreduce|parquet|hive|delta|write|read|commit|history|gc)\\.\\w[\\w.-]*+");
    /** Files, classes, methods and table metadata whose names look like a setting's. */
    private static final Pattern NO_SETTING = Pattern.compile(
            "hoodie\\.properties.*|spark\\.(conf\\.(un)?set|sql|sql\\.hudi\\.command\\.|read|status\\.appstatus)|hadoop\\.fs\\..*|delta\\.(commands\\.|columnMapping\\.physicalName)|parquet\\.column\\.values\\.dictionary");
    /** Keys that Spark and the formats write to a commit or a metastore, and that nobody sets. */
    private static final Set<String> METADATA_KEYS = Set.of(
            "delta.columnMapping.id",
            "delta.columnMapping.maxColumnId",
            "delta.generationExpression",
            "spark.application.id",
            "spark.sql.sources.provider",
            "spark.sql.sources.schema",
            "spark.sql.statistics.totalSize",
            "spark.sql.streaming.epochId");
    /** The starts of families of settings of which the registry lists none, and a misspelling that the catalog shows. */
    private static final Set<String> UNLISTED = Set.of(
            "spark.emr",
            "spark.glue.",
            "spark.dataproc.",
            "spark.databricks.clusterUsageTags.",
            "spark.kubernetes.driver.label.sparkoperator.k8s.io",
            "spark.kubernetes.driver.label.queue",
            "spark.kubernetes.driver.annotation.yunikorn.apache.org",
            "spark.hoodie.",
            "spark.hadoop.",
            "spark.org.apache.hadoop.yarn.",
            "spark.yarn.app.",
            "spark.sql.catalog.NAME.",
            "mapreduce.outputcommitter.",
            "hoodie.streamer.",
            "hoodie.deltastreamer.",
            "hoodie.internal.",
            "hoodie.record.merge.property.",
            "hoodie.write.lock.dynamodb.",
            "hoodie.write.lock.dynamodb.table",
            "hoodie.meta.sync.datahub.",
            "hoodie.datasource.meta.sync.glue.",
            "hoodie.aws.",
            "hoodie.cleaner.commit.retained");

    @Test
    void knowsEverySettingThatTheCodeOrTheCatalogNames() throws IOException {
        Map<String, Path> named = new TreeMap<>();
        for (String module : List.of("analyzer-core", "event-log-parser", "table-health", "web-api", "cli")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main"))) {
                for (Path file : files.toList()) {
                    NAME.matcher(text(file)).results().map(MatchResult::group).forEach(name -> named.put(name, file));
                }
            }
        }
        assertThat(named).hasSizeGreaterThan(250);
        named.keySet()
                .removeIf(name -> isListed(name)
                        || UNLISTED.contains(name)
                        || METADATA_KEYS.contains(name)
                        || NO_SETTING.matcher(name).matches());
        assertThat(named).isEmpty();
    }

    @Test
    void everyFixGivesAKnownSettingAValueOfItsTypeInOneOfItsScopes() {
        Catalog.entriesAndConditionGroups().stream()
                .flatMap(entry -> entry.fixes().stream())
                .forEach(fix -> fix.set().forEach((key, value) -> {
                    if (key.contains("{") || key.contains("<")) {
                        return;
                    }
                    assertThat(SettingRegistry.isKnown(key)).as(key).isTrue();
                    SettingRegistry.find(key).ifPresent(setting -> {
                        assertThat(setting.scopes())
                                .as(key)
                                .contains(
                                        fix.scope() == null || key.startsWith("spark.")
                                                ? SettingRegistry.scope(key)
                                                : fix.scope());
                        assertThat(value.contains("{") || fits(setting, value))
                                .as("%s=%s", key, value)
                                .isTrue();
                    });
                }));
    }

    @Test
    void everyFixNamesSettingsThatTheReleasesItIsOfferedForRead() {
        Catalog.entriesAndConditionGroups().stream()
                .flatMap(entry -> entry.fixes().stream())
                .forEach(fix -> Stream.concat(fix.set().keySet().stream(), fix.unset().stream())
                        .filter(key -> !key.contains("{") && !key.contains("<"))
                        .forEach(key -> {
                            assertThat(SettingRegistry.isKnown(key)).as(key).isTrue();
                            assertThat(SettingRegistry.releases(key))
                                    .as(key)
                                    .filteredOn(release -> fix.library().equals(SettingRegistry.libraryName(key))
                                            && fix.isFor(release))
                                    .allMatch(release -> SettingRegistry.exists(key, release));
                        }));
    }

    @Test
    void everyRowCanBeRead() {
        assertThat(KEYS)
                .doesNotHaveDuplicates()
                .allSatisfy(key -> assertThat(
                                SettingRegistry.find(key).orElseThrow().declaredIn(SettingRegistry.NEWEST))
                        .isNotBlank());
    }

    @ParameterizedTest
    @CsvSource({
        "spark.sql.adaptive.enabled, 2.4.8, false,",
        "spark.sql.adaptive.enabled, 3.1.3, true, false",
        "spark.sql.adaptive.enabled, 3.2.0, true, true",
        "spark.hadoop.fs.s3a.connection.maximum, 3.4.1, true, 500",
        "hoodie.clean.commits.retained, 0.15.0, false,",
        "hoodie.cleaner.commits.retained, 1.1.0, true, 10",
        "spark.no.such.setting, 3.5.0, false,"
    })
    void followsASettingThroughReleases(String key, String release, boolean exists, String usual) {
        Version version = Version.parse(release).orElseThrow();
        assertThat(SettingRegistry.exists(key, version)).isEqualTo(exists);
        assertThat(SettingRegistry.defaultValue(key, version)).isEqualTo(Optional.ofNullable(usual));
    }

    @ParameterizedTest
    @CsvSource({
        "spark.executor.memory, SPARK, true",
        "spark.sql.extensions, SPARK, true",
        "spark.sql.shuffle.partitions, SPARK, false",
        "spark.databricks.delta.optimizeWrite.enabled, SPARK, false",
        "spark.hadoop.fs.s3a.connection.maximum, HADOOP, true",
        "hoodie.index.type, WRITER, false",
        "hoodie.datasource.query.type, READER, false",
        "failOnDataLoss, READER, false",
        "write.distribution-mode, TABLE, false",
        "delta.columnMapping.mode, TABLE, false"
    })
    void saysWhereAndWhenASettingIsGiven(String key, SettingScope scope, boolean atLaunch) {
        assertThat(SettingRegistry.scope(key)).isEqualTo(scope);
        assertThat(SettingRegistry.isFixedAtLaunch(scope, key)).isEqualTo(atLaunch);
    }

    @ParameterizedTest
    @CsvSource({
        "4096, 4294967296",
        "5b, 5",
        "1.5 GiB, 1610612736",
        "64MB, 67108864",
        "-1, -1048576",
        "many, 7",
        "3 meters, 7"
    })
    void readsSizesWhoseBareNumbersAreMebibytes(String text, long bytes) {
        assertThat(Sizes.bytes(text, Sizes.MIB, 7)).isEqualTo(bytes);
    }

    private static boolean fits(Setting setting, String value) {
        return switch (setting.type()) {
            case BOOLEAN -> value.matches("true|false");
            case NUMBER -> value.matches("-?[\\d.]+");
            case SIZE -> Sizes.bytes(value, 1, 0) != 0;
            case DURATION -> value.matches("\\d+(ms|s|min|h)?");
            case ENUM -> setting.choices(SettingRegistry.NEWEST).stream().anyMatch(value::equalsIgnoreCase);
            case TEXT -> true;
        };
    }

    /** A name can end a sentence, or be the start of listed ones. */
    private static boolean isListed(String name) {
        String bare = name.replaceFirst("\\.$", "");
        return SettingRegistry.isKnown(bare) || KEYS.stream().anyMatch(key -> key.startsWith(name));
    }

    /** A catalog entry whole, or the strings of a class other than its thresholds' names. */
    private static String text(Path file) throws IOException {
        if (file.toString().endsWith(".java")) {
            return LITERAL.matcher(Files.readString(file))
                    .results()
                    .flatMap(match -> Stream.ofNullable(match.group(1)))
                    .collect(Collectors.joining(" "));
        }
        return file.toString().endsWith(".yaml") && file.toString().contains("catalog") ? Files.readString(file) : "";
    }
}
