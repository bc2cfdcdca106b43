package dev.lakedoctor.spark;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk as {@code halting:///}, which ends the JVM that opens one file, as YARN ends one that takes too much memory. */
public final class HaltingFileSystem extends RawLocalFileSystem {
    static final String FATAL = "fatal";

    @Override
    public URI getUri() {
        return URI.create("halting:///");
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        if (file.getName().equals(FATAL)) {
            Runtime.getRuntime().halt(137);
        }
        return super.open(file, bufferSize);
    }
}
