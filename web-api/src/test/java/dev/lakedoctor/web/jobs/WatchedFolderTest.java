package dev.lakedoctor.web.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.web.TestServer;
import dev.lakedoctor.web.jobs.WatchedFolder.Changes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a large folder is listed, and what a listing reports. */
class WatchedFolderTest {
    private static final FileTime TIME = FileTime.fromMillis(1_700_000_000_000L);

    @TempDir
    Path path;

    private WatchedFolder folder;
    private boolean driversWanted;

    @BeforeEach
    void fill() throws IOException {
        for (int number = 0; number < WatchedFolder.LARGE; number++) {
            Files.createFile(path.resolve("app-" + number));
        }
        Files.setLastModifiedTime(path, TIME);
        folder = listedEvery(Duration.ofHours(1));
    }

    @Test
    void itIsListedUntilTwoListingsSeeOneTimeAndThenWhenThatChanges() throws IOException {
        assertThat(look().changed()).hasSize(WatchedFolder.LARGE);
        addWithinOneTick("app-same-tick");
        assertThat(look().changed()).containsExactly("app-same-tick");
        assertThat(look().applications()).isNull();

        Files.move(path.resolve("app-7"), path.resolve("app-7.lz4"));
        assertThat(look().changed()).containsExactly("app-7");
        assertThat(look().changed()).isEmpty();
        assertThat(look().applications()).isNull();
    }

    @Test
    void changesThatWereNotRememberedAreFoundAgain() throws IOException {
        look();
        Files.createFile(path.resolve("app-new"));
        folder.look(Source.of(path), false, application -> false);
        assertThat(look().changed()).containsExactly("app-new");
    }

    @Test
    void everythingIsComparedAtTheDeadline() throws IOException {
        folder = listedEvery(Duration.ZERO);
        for (int poll = 0; poll < 3; poll++) {
            assertThat(look().changed()).hasSize(WatchedFolder.LARGE);
        }
    }

    @Test
    void aDriverLogInASubfolderIsSearchedForAfterAnApplicationEnds() throws IOException {
        Path drivers = Files.createDirectory(path.resolve("drivers"));
        look();
        look();
        Files.writeString(drivers.resolve("app-7_driver.log"), "text");
        assertThat(look().withNewDrivers()).isEmpty();
        driversWanted = true;
        assertThat(look().withNewDrivers()).containsExactly("app-7");
        assertThat(look().withNewDrivers()).isEmpty();
    }

    @Test
    void aFolderWhoseTimeStandsStillAsItGrowsIsAlwaysListed() throws IOException {
        Files.createDirectory(path.resolve("drivers"));
        Files.setLastModifiedTime(path, TIME);
        look();
        look();
        addWithinOneTick("app-first");
        driversWanted = true;
        assertThat(look().changed()).containsExactly("app-first");
        driversWanted = false;
        addWithinOneTick("app-second");
        assertThat(look().changed()).containsExactly("app-second");
    }

    @Test
    void aSecondLookListsItOnlyIfItMayHoldDriverLogs() throws IOException {
        look();
        assertThat(folder.withoutListing()).isPresent();

        Files.createDirectory(path.resolve("drivers"));
        look();
        assertThat(folder.withoutListing()).isEmpty();
    }

    private void addWithinOneTick(String name) throws IOException {
        Files.createFile(path.resolve(name));
        Files.setLastModifiedTime(path, TIME);
    }

    private WatchedFolder listedEvery(Duration deadline) {
        return new WatchedFolder(
                path.toString(),
                EventLogFolder.Holds.EVENT_LOGS,
                TestServer.shared().bean(DriverLogs.class),
                deadline);
    }

    private Changes look() throws IOException {
        Changes changes = folder.look(Source.of(path), driversWanted, application -> false);
        folder.remember(changes);
        return changes;
    }
}
