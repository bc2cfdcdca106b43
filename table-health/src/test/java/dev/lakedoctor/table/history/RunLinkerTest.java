package dev.lakedoctor.table.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.table.commits.CommitFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunLinkerTest {
    @TempDir
    Path folder;

    private Path table;
    private List<Commit> commits;

    @BeforeEach
    void unpack() throws IOException {
        table = Histories.unpack("delta", folder);
        commits = Histories.commits(table);
    }

    /** A write that was under way from just before one version to just after another. */
    private LoggedRun.Write write(String path, int first, int last, boolean mayHaveCommitted) {
        return new LoggedRun.Write(
                0,
                "delta",
                null,
                path,
                null,
                commits.get(first).time().toEpochMilli() - 10,
                commits.get(last).time().toEpochMilli() + 10,
                mayHaveCommitted);
    }

    private List<String> linked(CommitFilter filter, LoggedRun.Write write) throws IOException {
        return Histories.report(table, filter, List.of(new LoggedRun(null, "app-1", "load", List.of(write))))
                .commits()
                .stream()
                .filter(entry -> entry.run() != null)
                .map(entry -> entry.commit().id())
                .toList();
    }

    @Test
    void theOneCommitWithinAWriteIsLinkedAndOneJustAfterItIsNot() throws IOException {
        assertThat(linked(CommitFilter.ALL, write("file:" + table + "/", 3, 3, true)))
                .containsExactly("3");
    }

    @Test
    void twoCommitsWithinAWriteAreAmbiguousEvenIfAFilterHidesOne() throws IOException {
        LoggedRun.Write write = write(table.toString(), 1, 2, true);

        assertThat(linked(CommitFilter.ALL, write)).isEmpty();
        assertThat(linked(new CommitFilter(commits.get(2).time(), null, null, null), write))
                .isEmpty();
    }

    @Test
    void aWriteThatFailedEarlyOrWentElsewhereIsNotLinked() throws IOException {
        assertThat(linked(CommitFilter.ALL, write(table.toString(), 2, 2, false)))
                .isEmpty();
        assertThat(linked(CommitFilter.ALL, write("/elsewhere/table", 2, 2, true)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "prod.sales.orders, s3://lake/sales.db/orders/, true",
        "prod.sales.orders, /lake/sales/orders, true",
        "prod.sales.orders, /lake/staging.db/orders, false",
        "spark_catalog.default.orders, /warehouse/orders, true",
        "orders, /warehouse/sales.db/orders, false"
    })
    void aNameFitsAFolderOnlyWithItsDatabase(String name, String location, boolean fits) {
        assertThat(LoggedRun.mayLieAt(name, location)).isEqualTo(fits);
    }
}
