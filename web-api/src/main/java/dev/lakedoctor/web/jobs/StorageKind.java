package dev.lakedoctor.web.jobs;

import dev.lakedoctor.core.evidence.Location;

/** What a storage shows of the changes in a folder. */
enum StorageKind {
    /** A folder's time changes when an entry is added, renamed or removed, but not when one grows. */
    DISK,
    /** The same, and a file that is still open is listed with neither its true size nor the time of its last write. */
    HDFS,
    /** A folder has no time that can be relied on. */
    OBJECT_STORE;

    static StorageKind of(Location location) {
        return switch (location.scheme()) {
            case Location.LOCAL -> DISK;
            case "hdfs", "viewfs", "webhdfs", "swebhdfs" -> HDFS;
            default -> OBJECT_STORE;
        };
    }
}
