package dev.lakedoctor.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.spark.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputGuardTest {
    @TempDir
    Path work;

    @Test
    void anOutputMayLieBesideItsInputButNotInOrAroundIt() throws IOException {
        Path logs = Files.createDirectory(work.resolve("logs"));
        check(work.resolve("logs-analysed/new"), logs);
        Path link = Files.createSymbolicLink(work.resolve("link"), logs);
        for (Path output : List.of(logs, logs.resolve("a/b"), link.resolve("out"), work)) {
            assertThatThrownBy(() -> check(output, logs))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("within each other");
        }
        assertThat(OutputGuard.holds(new Location("hdfs://nn:8020/logs"), new Location("hdfs://nn/logs/out")))
                .isTrue();
        assertThat(OutputGuard.holds(new Location("s3://lake"), new Location("s3a://lake/out")))
                .isTrue();
        assertThat(OutputGuard.holds(new Location("s3://lake"), new Location("s3://lake2/out")))
                .isFalse();
    }

    @Test
    void anOutputInATableIsRefused() throws IOException {
        for (String format : List.of("delta", "iceberg", "hudi-cow-v9")) {
            Path table = Fixtures.table(format, work.resolve(format));
            for (Path output : List.of(table, table.resolve("data/not/yet"))) {
                assertThatThrownBy(() -> check(output, work.resolve("logs"))).hasMessageContaining("outside any table");
            }
        }
    }

    private static void check(Path output, Path input) {
        OutputGuard.check(Analyzer.load(), Location.of(output), List.of(Location.of(input)));
    }
}
