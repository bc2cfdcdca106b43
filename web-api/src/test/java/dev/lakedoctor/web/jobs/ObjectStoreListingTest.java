package dev.lakedoctor.web.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.web.TestServer;
import dev.lakedoctor.web.jobs.WatchedFolder.Changes;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A large folder on a store that lists keys in their order, and whose folders have no time. */
class ObjectStoreListingTest {
    private static final Location FOLDER = new Location("s3a://bucket/logs");

    private final Bucket bucket = new Bucket();
    private final WatchedFolder folder = new WatchedFolder(
            FOLDER.value(),
            EventLogFolder.Holds.EVENT_LOGS,
            TestServer.shared().bean(DriverLogs.class),
            Duration.ofHours(1));

    @ParameterizedTest
    @CsvSource({
        "application_1700000000000_%04d_1.lz4, application_1700000000000_%04d",
        "eventlog_v2_application_1700000000000_%04d/, application_1700000000000_%04d",
        "app-20260101%06d-0001, app-20260101%06d-0001",
        "local-1700000%06d.zstd, local-1700000%06d"
    })
    void newNamesAreFoundWithoutListingTheOldOnes(String key, String application) throws IOException {
        int count = 25_009;
        IntStream.range(1, count).forEach(number -> bucket.add(key.formatted(number)));
        assertThat(look().changed()).hasSize(count - 1);
        assertThat(look().changed()).isEmpty();
        assertThat(bucket.listed).isLessThan(2 * OldNames.NEWEST);

        List<Integer> next = IntStream.range(count, count + 500).boxed().toList();
        next.forEach(number -> bucket.add(key.formatted(number)));
        bucket.add("application_1800000000000_0001");
        bucket.add("a-renamed-log");
        assertThat(look().changed())
                .hasSize(next.size() + 2)
                .contains("application_1800000000000_0001", "a-renamed-log")
                .containsAll(next.stream().map(application::formatted).toList());
    }

    @Test
    void noApplicationIsSeenWithOnlySomeOfItsAttempts() throws IOException {
        for (int number = 1; number < 2_000; number++) {
            for (int attempt = 1; attempt <= 3; attempt++) {
                bucket.add("application_1_%04d_%d".formatted(number, attempt));
            }
        }
        look();
        Changes partial = look();
        assertThat(partial.whole()).isFalse();
        assertThat(partial.applications().values()).isNotEmpty().allMatch(attempts -> attempts.size() == 3);
    }

    @Test
    void randomNamesAreAllListed() throws IOException {
        IntStream.range(0, 5_000).forEach(number -> bucket.add("spark-" + UUID.nameUUIDFromBytes(new byte[number])));
        look();
        assertThat(look().whole()).isTrue();
        assertThat(bucket.listed).isEqualTo(5_000);
    }

    private Changes look() throws IOException {
        bucket.listed = 0;
        Changes changes = folder.look(Source.locate(FOLDER.value(), List.of(bucket)), false, application -> false);
        folder.remember(changes);
        return changes;
    }

    private static final class Bucket implements Storage {
        final NavigableMap<String, FileInfo> keys = new TreeMap<>();
        int listed;

        void add(String key) {
            keys.put(key, new FileInfo(FOLDER.child(key.replace("/", "")), key.endsWith("/"), 1, Instant.EPOCH));
        }

        @Override
        public boolean serves(String scheme) {
            return true;
        }

        @Override
        public Optional<FileInfo> stat(Location location) {
            return Optional.of(new FileInfo(location, true, 0, Instant.EPOCH));
        }

        @Override
        public List<FileInfo> list(Location location) {
            return listBetween(location, "", null).orElseThrow();
        }

        @Override
        public Optional<List<FileInfo>> listBetween(Location location, String after, @Nullable String before) {
            List<FileInfo> found = List.copyOf(keys.subMap(after, false, before == null ? "~" : before, false)
                    .values());
            listed += found.size();
            return Optional.of(found);
        }

        @Override
        public InputStream open(Location file) {
            return InputStream.nullInputStream();
        }
    }
}
