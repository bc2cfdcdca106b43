package dev.lakedoctor.core.evidence;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Holds all that one analysis decompresses to the expansion ratio, in two ways. In all, it may come to that many times
 * the files that were given, however they are nested. And as it goes, each packed byte earns that many unpacked ones,
 * of which only so many can be saved up: so a bomb is stopped soon after it starts, whatever came before it.
 */
public final class ExpansionLimit {
    /** What may be unpacked at any ratio, since a short stretch of a real log can repeat itself very closely. */
    private static final long GRACE = 128L << 20;

    private final Limits limits;
    /** How many bytes of each given file have been counted, by its location. */
    private final Map<String, Long> credited = new HashMap<>();

    private long leftInAll = GRACE;
    private long savedUp = GRACE;

    ExpansionLimit(Limits limits) {
        this.limits = limits;
    }

    /** Notes a file that the user gave, as against one out of an archive. */
    public void given(Source file) {
        credited.put(file.location().value(), 0L);
        credit(file, file.size());
    }

    /** HDFS lists a file that is still open as shorter than it is, so bytes that are read past that length count too. */
    private void credit(Source file, long length) {
        Long before = credited.get(file.location().value());
        if (before != null && length > before) {
            credited.put(file.location().value(), length);
            leftInAll += (length - before) * limits.expansion();
        }
    }

    /** A twin, for a look ahead whose bytes will be unpacked again. */
    public ExpansionLimit copy() {
        ExpansionLimit twin = new ExpansionLimit(limits);
        twin.leftInAll = leftInAll;
        twin.credited.putAll(credited);
        return twin;
    }

    /** Refuses a size that an archive declares, before any of it is unpacked. */
    public void expect(String name, long bytes) {
        if (bytes > leftInAll) {
            throw PastLimitException.expansion(name, limits);
        }
    }

    /** Counts bytes that no metered stream gives. */
    public void charge(String name, long bytes) {
        expect(name, bytes);
        leftInAll -= bytes;
    }

    /** Opens a file, and meters what goes from it into a decoder. */
    public InputStream packed(Source file) throws IOException {
        return packed(file, 0);
    }

    /** The same from an offset on. */
    public InputStream packed(Source file, long offset) throws IOException {
        return new ProxyInputStream(offset == 0 ? file.open() : file.storage().open(file.location(), offset)) {
            private long count = offset;

            @Override
            protected void afterRead(int read) {
                count += Math.max(0, read);
                if (count > file.size()) {
                    credit(file, count);
                }
                savedUp = Math.min(GRACE, savedUp + (long) Math.max(0, read) * limits.expansion());
            }
        };
    }

    /** Meters what comes out of it. */
    public InputStream unpacked(String name, InputStream decoded) {
        return new ProxyInputStream(decoded) {
            @Override
            protected void afterRead(int read) {
                charge(name, Math.max(0, read));
                savedUp -= Math.max(0, read);
                if (savedUp < 0) {
                    throw PastLimitException.expansion(name, limits);
                }
            }

            /** Skipping costs as much as reading, so it is done by reading. */
            @Override
            public long skip(long count) throws IOException {
                return Math.max(0, read(new byte[(int) Math.min(count, 1 << 13)]));
            }
        };
    }

    /** The file's bytes, with gzip undone and metered if they are gzipped. */
    public InputStream gunzip(Source file) throws IOException {
        InputStream bytes = Source.gunzipped(packed(file));
        return bytes instanceof GZIPInputStream ? unpacked(file.name(), bytes) : bytes;
    }
}
