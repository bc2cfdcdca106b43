package dev.lakedoctor.table.hudi.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.KeyCheck;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.table.hudi.read.MergeRules.Version;
import dev.lakedoctor.table.keys.KeySource;
import dev.lakedoctor.table.keys.KeyTables;
import dev.lakedoctor.table.keys.KeyVerifier;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSliceTest {
    @Test
    void logsWithMoreKeysThanMemoryHoldsGiveTheSameCounts(@TempDir Path folder) throws IOException {
        Path path = KeyTables.unpack("hudi-logs-v9", folder);
        Source hoodie = TableFolders.metadataOf(Source.of(path));
        TableProperties properties = TableProperties.read(hoodie, TableFolders.HOODIE);
        TableClock clock = TableClock.of(List.of(), properties, null, true);
        KeySource whole = HudiKeyFiles.plan(Source.of(path), properties, clock, List.of());
        List<KeySource.Part> inShares = whole.parts().stream()
                .map(part -> {
                    FileSlice slice = (FileSlice) part.reader();
                    FileSlice small = new FileSlice(
                            slice.base(),
                            slice.baseInstant(),
                            slice.logs(),
                            slice.keys(),
                            slice.rules(),
                            slice.view(),
                            4);
                    return new KeySource.Part(part.fileName(), part.partition(), part.bytes(), small);
                })
                .toList();
        Table table = Lakes.table(path);
        Options options = Options.defaults().withVerifyKeys(true);

        KeyCheck check = KeyVerifier.verify(
                        table, options, () -> new KeySource(whole.columns(), true, false, inShares, whole.overlapped()))
                .keys();

        assertThat(check.counts().duplicateKeys()).isEqualTo(30);
        assertThat(check)
                .isEqualTo(KeyVerifier.verify(table, options, () -> whole).keys());
    }

    @Test
    void aDeleteWhoseEffectIsNotCertainIsRefused() {
        MergeRules current = new MergeRules(List.of("version"), true, false, false);
        MergeRules older = new MergeRules(List.of("version"), true, true, false);
        Version stored = new Version(0, 5, false);

        assertThatThrownBy(() -> older.merge(stored, new Version(1, 4, true))).hasMessageContaining("out of order");
        assertThatThrownBy(() -> current.merge(stored, new Version(1, BigDecimal.TEN, true)))
                .hasMessageContaining("ordering values");
    }
}
