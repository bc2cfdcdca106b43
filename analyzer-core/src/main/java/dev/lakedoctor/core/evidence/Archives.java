package dev.lakedoctor.core.evidence;

import dev.lakedoctor.core.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.Objects;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.X000A_NTFS;
import org.apache.commons.compress.archivers.zip.X5455_ExtendedTimestamp;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Unpacks zip and tar archives into the scratch folder, within the limits. Only plain files and folders come out, and
 * only inside that folder: links and entries that climb out of it are left behind.
 */
final class Archives {
    private final Scratch scratch;
    private final Limits limits;
    private final byte[] buffer = new byte[1 << 16];
    private long bytes;
    private int entries;

    Archives(Scratch scratch, Limits limits) {
        this.scratch = scratch;
        this.limits = limits;
    }

    static boolean isArchive(Sample sample) {
        return isZip(sample) || sample.has(257, "ustar");
    }

    private static boolean isZip(Sample sample) {
        return sample.has(0, "PK\3\4") || sample.has(0, "PK\5\6");
    }

    /**
     * Unpacks an archive that lies inside {@code depth} others, and gives its content as a folder of the same name. A
     * damaged one gives nothing: half a table would look like a broken table.
     */
    Source unpack(Source archive, Sample sample, int depth) throws IOException {
        if (depth >= limits.nesting()) {
            throw pastLimit(archive, "archives nested " + limits.nesting() + " deep");
        }
        Path folder = scratch.newFolder();
        try {
            Origin origin = isZip(sample) ? unzip(archive, folder) : untar(archive, folder);
            Source unpacked = Source.of(folder);
            return new Source(unpacked.storage(), unpacked.info(), archive.name(), origin, unpacked.location());
        } catch (FileSystemException failure) {
            throw new IOException(
                    "the archive cannot be unpacked: "
                            + Objects.requireNonNullElse(failure.getReason(), "two entries clash"),
                    failure);
        } catch (IOException | IllegalArgumentException failure) {
            String cause = failure.getMessage() == null || failure.getMessage().contains("/")
                    ? ""
                    : " (" + failure.getMessage() + ")";
            throw new IOException(
                    "the " + (isZip(sample) ? "zip" : "tar") + " archive is damaged or cut short" + cause, failure);
        }
    }

    private Origin untar(Source archive, Path folder) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(archive.openGunzipped(), "UTF-8")) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                boolean special = entry.isSymbolicLink()
                        || entry.isLink()
                        || entry.isFIFO()
                        || entry.isCharacterDevice()
                        || entry.isBlockDevice();
                count(archive, entry);
                if (!special) {
                    extract(archive, entry, tar, folder);
                }
            }
        }
        return Origin.COPY;
    }

    /** A zip's basic times are in the zone of whoever made it, so only those in its extra fields are kept as true. */
    private Origin unzip(Source archive, Path folder) throws IOException {
        boolean timed = true;
        try (ZipFile zip = ZipFile.builder().setPath(seekable(archive)).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                count(archive, entry);
                if (entry.isUnixSymlink()) {
                    continue;
                }
                if (!zip.canReadEntryData(entry)) {
                    throw new FileSystemException(
                            null, null, "it is encrypted, or packed by a method other than deflate");
                }
                timed &= entry.isDirectory()
                        || entry.getExtraField(X5455_ExtendedTimestamp.HEADER_ID) != null
                        || entry.getExtraField(X000A_NTFS.HEADER_ID) != null;
                try (java.util.zip.CheckedInputStream content =
                        new java.util.zip.CheckedInputStream(zip.getInputStream(entry), new java.util.zip.CRC32())) {
                    if (extract(archive, entry, content, folder)
                            && content.getChecksum().getValue() != entry.getCrc()) {
                        throw new IOException("an entry fails its checksum");
                    }
                }
            }
        }
        return timed ? Origin.COPY : Origin.COPY_WITHOUT_TIMES;
    }

    /** A zip's index is at its end, so one that is remote or gzipped is fetched first. */
    private Path seekable(Source archive) throws IOException {
        if (archive.storage() instanceof LocalStorage) {
            try (InputStream stored = archive.open()) {
                if (stored.read() == 'P') {
                    return Path.of(archive.location().value());
                }
            }
        }
        Path fetched = scratch.newFolder().resolve("archive");
        try (InputStream content = archive.openGunzipped()) {
            copy(archive, content, fetched);
        }
        return fetched;
    }

    private void count(Source archive, ArchiveEntry entry) {
        if (++entries > limits.entries()) {
            throw pastLimit(archive, Words.number(limits.entries()) + " entries");
        }
        if (entry.getSize() > limits.unpackedBytes() - bytes) {
            throw pastSizeLimit(archive);
        }
    }

    /** Tells whether a file was written. */
    private boolean extract(Source archive, ArchiveEntry entry, InputStream content, Path folder) throws IOException {
        Path target =
                Path.of(folder.toString(), entry.getName().replace('\\', '/')).normalize();
        if (!target.startsWith(folder) || target.equals(folder)) {
            return false;
        }
        if (entry.isDirectory()) {
            Files.createDirectories(target);
            return false;
        }
        Files.createDirectories(target.getParent());
        copy(archive, content, target);
        Files.setLastModifiedTime(
                target, FileTime.from(entry.getLastModifiedDate().toInstant()));
        return true;
    }

    private void copy(Source archive, InputStream content, Path target) throws IOException {
        try (OutputStream out = Files.newOutputStream(target)) {
            for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                bytes += read;
                if (bytes > limits.unpackedBytes()) {
                    throw pastSizeLimit(archive);
                }
                out.write(buffer, 0, read);
            }
        }
    }

    private BadInputException pastSizeLimit(Source archive) {
        return pastLimit(archive, Words.bytes(limits.unpackedBytes()) + " unpacked");
    }

    private static BadInputException pastLimit(Source archive, String limit) {
        return new BadInputException(archive.name() + ": past the limit of " + limit + ".");
    }
}
