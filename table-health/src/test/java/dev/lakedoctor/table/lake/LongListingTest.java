package dev.lakedoctor.table.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongListingTest {
    private static final int STRAYS = 60_000;

    @ParameterizedTest
    @ValueSource(strings = {"delta-healthy", "iceberg-healthy"})
    void aTableIsFoundThoughItsMetadataIsListedLast(String fixture, @TempDir Path folder) throws IOException {
        Path path = Lakes.unpack(fixture, folder);
        Table plain = Lakes.table(path);
        Table crowded = Lakes.ANALYZER
                .through(disk -> new WithStrayFiles(disk, Location.of(path)))
                .read(List.of(Evidence.path(path.toString())), Options.defaults())
                .tables()
                .get(0);
        assertThat(crowded.format()).isEqualTo(plain.format());
        assertThat(crowded.layout().live()).isEqualTo(plain.layout().live());
        assertThat(crowded.layout().leftovers())
                .singleElement()
                .matches(orphans -> orphans.size().files() == STRAYS);
    }

    /** The disk, with many more files at the start of one folder's listing. */
    private record WithStrayFiles(Storage disk, Location crowded) implements Storage {
        @Override
        public boolean serves(String scheme) {
            return disk.serves(scheme);
        }

        @Override
        public Optional<FileInfo> stat(Location location) throws IOException {
            return disk.stat(location);
        }

        @Override
        public List<FileInfo> list(Location folder) throws IOException {
            List<FileInfo> children = new ArrayList<>();
            for (int file = 0; folder.equals(crowded) && file < STRAYS; file++) {
                children.add(new FileInfo(folder.child(file + ".parquet"), false, 1, Instant.EPOCH));
            }
            children.addAll(disk.list(folder));
            return children;
        }

        @Override
        public InputStream open(Location file) throws IOException {
            return disk.open(file);
        }
    }
}
