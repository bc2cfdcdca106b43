package dev.lakedoctor.eventlog;

import com.github.luben.zstd.ZstdOutputStream;
import com.ning.compress.lzf.LZFOutputStream;
import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.LocalStorage;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.run.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/**
 * A log that Spark 3.5.7 wrote: a partitioned Parquet write, an aggregation of one partition, a job with one retried task,
 * a failed job, and a stream of three batches with 1, 2 and 3 rows.
 */
final class OrdersLog {
    static final String TEXT = load();

    private OrdersLog() {}

    private static String load() {
        try (InputStream in = new GZIPInputStream(OrdersLog.class.getResourceAsStream("orders.log.gz"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    static Facts read(Path path, Options options) {
        return new Analyzer(List.of(new EventLogReader()), List.of(new LocalStorage()), List.of())
                .read(List.of(Evidence.path(path.toString())), options);
    }

    static Facts read(Path path) {
        return read(path, Options.defaults());
    }

    static Run run(Path path) {
        return read(path).lastRun().orElseThrow();
    }

    /** The run in a file of this text. */
    static Run run(Path folder, String text) throws IOException {
        return run(Files.writeString(folder.resolve("log"), text));
    }

    /** As Spark writes: in blocks, with a flush now and then. */
    static byte[] compress(String codec, String text) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = switch (codec) {
            case "gzip" -> new GZIPOutputStream(stored);
            case "zstd" -> new ZstdOutputStream(stored).setCloseFrameOnFlush(true);
            case "lz4" -> new LZ4BlockOutputStream(stored, 1 << 15);
            case "lzf" -> new LZFOutputStream(stored).setFinishBlockOnFlush(true);
            case "snappy" -> new SnappyOutputStream(stored, 1 << 15);
            default -> stored;
        }) {
            for (String line : text.lines().toList()) {
                out.write(bytes(line + "\n"));
                if (line.contains("SparkListenerJob")) {
                    out.flush();
                }
            }
        }
        return stored.toByteArray();
    }
}
