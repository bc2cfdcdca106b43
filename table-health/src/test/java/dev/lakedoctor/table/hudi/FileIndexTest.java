package dev.lakedoctor.table.hudi;

import static dev.lakedoctor.table.hudi.Fixture.alarms;
import static dev.lakedoctor.table.hudi.Fixture.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.CountingStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The metadata table's index standing in for a listing, on a table of 24 partitions with the limits lowered to suit. */
class FileIndexTest {
    private static final Map<String, Double> LIMITS =
            Map.of("mdt.index.from-partitions", 20.0, "mdt.index.sample", 3.0);

    @TempDir
    Path scratch;

    private final CountingStorage storage = new CountingStorage(location -> {});
    private Fixture fixture;

    @BeforeEach
    void unpack() throws IOException {
        fixture = Fixture.unpack("insert-only-v8", scratch);
    }

    @Test
    void aSampleThatMatchesSparesTheOtherListings() throws IOException {
        Report report = scan();

        assertThat(storage.listings.get()).isLessThan(20);
        assertThat(report.tables().get(0).layout())
                .isEqualTo(fixture.report().tables().get(0).layout());
        assertThat(outcome(report, "layout/missing-files")).isEqualTo(Check.Result.NOT_CHECKED);
    }

    @Test
    void driftInTheSampleHasEverythingListed() throws IOException {
        List<Path> files = Fixture.under(fixture.table()).stream()
                .filter(file ->
                        !file.startsWith(fixture.hoodie()) && Fixture.name(file).endsWith(".parquet"))
                .toList();
        Files.delete(files.get(0));
        Files.delete(files.get(1));

        Report report = scan();

        assertThat(alarms(report)).containsExactly("layout/missing-files");
        assertThat(report.summary()).contains("2 files");
    }

    private Report scan() {
        return Fixture.ANALYZER
                .through(disk -> storage)
                .analyze(
                        List.of(Evidence.path(fixture.table().toString())),
                        fixture.options().withThresholds(LIMITS));
    }
}
