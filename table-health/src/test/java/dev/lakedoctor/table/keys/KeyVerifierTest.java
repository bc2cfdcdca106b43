package dev.lakedoctor.table.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.table.KeyCheck;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyVerifierTest {
    @TempDir
    Path scratch;

    @Test
    void bucketsThatAreSplitCountAsAMapDoesEvenWhereOneKeyFillsThem() throws IOException {
        Random random = new Random(1);
        Map<Long, Long> copies = new HashMap<>();
        List<KeySource.Part> parts = new ArrayList<>();
        for (int file = 0; file < 8; file++) {
            long[] keys = random.longs(5000, 0, 40_000)
                    .map(key -> key % 10 == 0 ? 0 : key)
                    .toArray();
            for (long key : keys) {
                copies.merge(key, 1L, Long::sum);
            }
            String commit = Integer.toString(file % 3);
            parts.add(new KeySource.Part("file", "day=" + file / 2, 1, sink -> {
                for (long key : keys) {
                    sink.add(List.of(KeyColumn.constant(key)), sink.stamp(commit, false));
                }
            }));
        }

        KeyCheck.Counts split = count(parts, 160);

        assertThat(split.duplicateKeys())
                .isEqualTo(copies.values().stream().filter(rows -> rows > 1).count());
        assertThat(split.extraRows()).isEqualTo(40_000 - copies.size());
        assertThat(split).isEqualTo(count(parts, Integer.MAX_VALUE));
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aValueIsOneKeyWhateverTypeItsFileGaveIt() throws IOException {
        assertThat(duplicates(List.of(7), List.of(7L), List.of(new BigDecimal("7.00")), List.of(7.0f)))
                .isEqualTo(3);
        assertThat(duplicates(List.of(0.0), List.of(-0.0))).isEqualTo(1);
        assertThat(duplicates(
                        List.of(new BigDecimal("1.50")), List.of(new BigDecimal("1.5")), List.of(new BigDecimal("15"))))
                .isEqualTo(1);
    }

    @Test
    void theColumnsOfAKeyDoNotRunTogether() throws IOException {
        String text = "x".repeat(1000);

        assertThat(duplicates(List.of("ab", "c"), List.of("a", "bc"), List.of(text, "x"), List.of(text + "x", "")))
                .isZero();
    }

    private long duplicates(List<?>... rows) throws IOException {
        KeySource.Part part = new KeySource.Part("file", "", 1, sink -> {
            for (List<?> row : rows) {
                sink.add(row.stream().map(KeyColumn::constant).toList(), sink.stamp(null, false));
            }
        });
        return count(List.of(part), 1000).extraRows();
    }

    private KeyCheck.Counts count(List<KeySource.Part> parts, int mostRowsInMemory) throws IOException {
        KeySource source = new KeySource(List.of(List.of("id")), false, parts);
        return new KeyVerifier("orders", source, Options.defaults().withScratch(scratch))
                .count(List.of(), mostRowsInMemory);
    }
}
