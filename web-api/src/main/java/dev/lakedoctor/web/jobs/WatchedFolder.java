package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.eventlog.files.ApplicationLog;
import dev.lakedoctor.web.jobs.EventLogFolder.Holds;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds what has changed in one folder since this replica last looked, and lists a large one only if something may
 * have. It remembers eight bytes for each application. The database holds what counts, so forgetting costs only time.
 */
final class WatchedFolder {
    /** A folder with fewer entries is listed on every poll. */
    static final int LARGE = 1_000;

    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    final String path;
    final Holds holds;

    private final DriverLogs driverLogs;
    private final Duration listEvery;
    private volatile @Nullable Memory memory;

    WatchedFolder(String path, Holds holds, DriverLogs driverLogs, Duration listEvery) {
        this.path = path;
        this.holds = holds;
        this.driverLogs = driverLogs;
        this.listEvery = listEvery;
    }

    /**
     * Looks at the folder. The same changes are found again until they are {@linkplain #remember remembered}.
     *
     * @param driversWanted whether an application has just ended. Its driver's log may be in a subfolder or still
     *     growing, and neither changes this folder's time
     * @param awaited the applications whose own folders are worth searching for driver logs
     */
    Changes look(Source folder, boolean driversWanted, Predicate<String> awaited) throws IOException {
        Memory last = memory;
        boolean full = last == null || !last.fullAt().plus(listEvery).isAfter(Instant.now());
        if (last != null && !full && !needsListing(folder, last, driversWanted)) {
            return Changes.none(last);
        }
        Optional<List<Source>> recent =
                last == null || full ? Optional.empty() : last.old().listOthers(folder);
        List<Source> entries = recent.isPresent() ? recent.get() : folder.children();
        DriverLogs.Found drivers = driverLogs.in(path, entries, awaited);
        Predicate<Source> isEventLog = entry -> holds == Holds.EVENT_LOGS
                && !drivers.taken().contains(entry.location().value())
                && (!entry.isFolder() || ApplicationLog.isNamedBySpark(entry));
        Map<String, List<Source>> applications =
                ApplicationLog.group(entries.stream().filter(isEventLog).toList());
        OldNames old = last == null ? OldNames.NONE : last.old();
        if (recent.isPresent()) {
            old.splitApplications().forEach(applications::remove);
        } else if (full && StorageKind.of(folder.location()) == StorageKind.OBJECT_STORE) {
            old = OldNames.among(entries, isEventLog);
        }

        long[] before = last == null ? new long[0] : last.states();
        long[] states = new long[applications.size()];
        List<String> changed = new ArrayList<>();
        int at = 0;
        for (Map.Entry<String, List<Source>> application : applications.entrySet()) {
            states[at] = hash(ApplicationLog.describe(application.getValue()));
            if (Arrays.binarySearch(before, states[at++]) < 0 || full) {
                changed.add(application.getKey());
            }
        }
        Arrays.sort(states);
        Map<String, List<DriverLog>> driversBefore =
                last == null || full ? Map.of() : last.drivers().byApplication();
        List<String> withNewDrivers = drivers.byApplication().entrySet().stream()
                .filter(logs -> !logs.getValue().equals(driversBefore.get(logs.getKey())))
                .map(Map.Entry::getKey)
                .toList();
        Memory next = new Memory(
                last == null || full ? Instant.now() : last.fullAt(),
                entries.size(),
                folder.info().modified(),
                trustAfterListing(folder, last, entries.size()),
                states,
                old,
                drivers,
                !drivers.taken().isEmpty()
                        || entries.stream()
                                .anyMatch(entry -> entry.isFolder() && !ApplicationLog.isNamedBySpark(entry)));
        return new Changes(applications, recent.isEmpty(), changed, withNewDrivers, full, next);
    }

    /** What was last found, if the folder is too large to list twice in one poll and no driver log can be in it. */
    Optional<Changes> withoutListing() {
        return Optional.ofNullable(memory)
                .filter(last -> last.size() >= LARGE && !last.mayHoldDrivers())
                .map(Changes::none);
    }

    void remember(Changes changes) {
        memory = changes.memory();
    }

    /** After a failure, everything is compared with the database again. */
    void forget() {
        memory = null;
    }

    private boolean needsListing(Source folder, Memory last, boolean driversWanted) {
        if (last.size() + last.drivers().taken().size() < LARGE
                || last.drivers().unfinished()
                || (driversWanted && last.mayHoldDrivers())) {
            return true;
        }
        return last.trust() == Trust.NEVER
                ? holds == Holds.EVENT_LOGS
                : last.trust() == Trust.NOT_YET
                        || !last.time().equals(folder.info().modified());
    }

    /**
     * A clock is coarse, so a change can get the same time as the one before it: a time is trusted once two listings
     * have seen it. A bucket that is mounted as a disk shows itself by gaining entries while its time stands still.
     */
    private static Trust trustAfterListing(Source folder, @Nullable Memory last, int size) throws IOException {
        Instant time = folder.info().modified();
        if (StorageKind.of(folder.location()) == StorageKind.OBJECT_STORE
                || time.equals(Instant.EPOCH)
                || (last != null && last.trust() == Trust.NEVER)) {
            return Trust.NEVER;
        }
        if (last == null || !last.time().equals(time)) {
            return Trust.NOT_YET;
        }
        if (last.trust() == Trust.NOT_YET || size == last.size() || size < LARGE) {
            return Trust.WHILE_UNCHANGED;
        }
        boolean changedMeanwhile = folder.storage()
                .stat(folder.location())
                .map(FileInfo::modified)
                .filter(time::equals)
                .isEmpty();
        return changedMeanwhile ? Trust.NOT_YET : Trust.NEVER;
    }

    private static long hash(String state) {
        long hash = FNV_OFFSET;
        for (int at = 0; at < state.length(); at++) {
            hash = (hash ^ state.charAt(at)) * FNV_PRIME;
        }
        return hash;
    }

    /**
     * What one look found.
     *
     * @param applications those that were listed, with their attempts. Absent if the folder was not listed
     * @param whole whether those are all that it holds
     * @param changed the applications whose entries are new or differ
     * @param withNewDrivers the applications, of any folder, whose driver logs here are new or differ
     * @param full whether all count as changed, as they do at the start and after each {@code list-every}
     */
    record Changes(
            @Nullable Map<String, List<Source>> applications,
            boolean whole,
            List<String> changed,
            List<String> withNewDrivers,
            boolean full,
            Memory memory) {
        private static Changes none(Memory last) {
            return new Changes(null, false, List.of(), List.of(), false, last);
        }

        DriverLogs.Found drivers() {
            return memory.drivers();
        }

        boolean isFolderEmpty() {
            return memory.size() == 0;
        }
    }

    /** Whether the folder's modification time shows that its entries are the same. */
    private enum Trust {
        NOT_YET,
        WHILE_UNCHANGED,
        NEVER
    }

    /** {@code states} are the sorted hashes of the applications' states. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and boxed numbers would take thrice the memory.
    private record Memory(
            Instant fullAt,
            int size,
            Instant time,
            Trust trust,
            long[] states,
            OldNames old,
            DriverLogs.Found drivers,
            boolean mayHoldDrivers) {}
}
