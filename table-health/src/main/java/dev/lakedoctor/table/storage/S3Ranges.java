package dev.lakedoctor.table.storage;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Lists a part of an S3 folder with S3A's own client, since Hadoop's listings always start at the first name. */
final class S3Ranges {
    private static final int BAD_REQUEST = 400;
    private static final int NOT_IMPLEMENTED = 501;

    private S3Ranges() {}

    /** Nothing where the store cannot do it, as a directory bucket cannot, or S3A would give other sizes. */
    static Optional<List<FileInfo>> list(
            FileSystem files, Path path, Location folder, String after, @Nullable String before) throws IOException {
        if (!(files instanceof S3AFileSystem s3) || s3.isCSEEnabled()) {
            return Optional.empty();
        }
        String prefix = path.isRoot() ? "" : s3.pathToKey(path) + "/";
        ListObjectsV2Request request = ListObjectsV2Request.builder()
                .bucket(s3.getBucket())
                .prefix(prefix)
                .delimiter("/")
                .startAfter(after.isEmpty() ? null : prefix + after)
                .build();
        List<FileInfo> found = new ArrayList<>();
        try (AuditSpan unused = s3.createSpan("op_list_status", prefix, null)) {
            for (ListObjectsV2Response page :
                    s3.getS3AInternals().getAmazonS3Client("listing a range").listObjectsV2Paginator(request)) {
                boolean past = false;
                for (Key key : keysOf(page)) {
                    String name = key.key().substring(prefix.length());
                    boolean isFolder = name.endsWith("/");
                    if (before != null && name.compareTo(before) >= 0) {
                        past = true;
                    } else if (name.compareTo(after) > 0) {
                        Location child = folder.child(isFolder ? name.substring(0, name.length() - 1) : name);
                        found.add(new FileInfo(child, isFolder, key.size(), key.modified()));
                    }
                }
                if (past) {
                    break;
                }
            }
        } catch (S3Exception refusal) {
            if (refusal.statusCode() == BAD_REQUEST || refusal.statusCode() == NOT_IMPLEMENTED) {
                return Optional.empty();
            }
            throw refusal;
        }
        return Optional.of(found);
    }

    private static List<Key> keysOf(ListObjectsV2Response page) {
        return Stream.concat(
                        page.contents().stream().map(file -> new Key(file.key(), file.size(), file.lastModified())),
                        page.commonPrefixes().stream().map(below -> new Key(below.prefix(), 0, Instant.EPOCH)))
                .toList();
    }

    private record Key(String key, long size, Instant modified) {}
}
