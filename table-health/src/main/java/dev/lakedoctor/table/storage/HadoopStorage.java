package dev.lakedoctor.table.storage;

import dev.lakedoctor.core.evidence.FileInfo;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** S3, Google Cloud Storage, Azure and HDFS. Hadoop loads at the first call. */
public final class HadoopStorage implements Storage {
    private static final List<String> SCHEMES =
            List.of("s3", "s3a", "s3n", "hdfs", "viewfs", "webhdfs", "swebhdfs", "gs", "abfs", "abfss");

    private final Map<String, String> environment;
    private boolean anyScheme;
    private @Nullable FileSystems fileSystems;

    public HadoopStorage() {
        this(System.getenv());
    }

    /** Takes {@code HADOOP_CONF_DIR}, the S3 endpoint, Azure's key and the Kerberos login from these variables. */
    public HadoopStorage(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Gives the file system of a bucket or a name node. */
    public interface Connector {
        FileSystem connect(URI root) throws IOException;
    }

    /** Reads through a cluster's own file systems, of any scheme, and leaves its login alone. */
    public static HadoopStorage ofCluster(Connector connector) {
        HadoopStorage storage = new HadoopStorage(Map.of());
        storage.anyScheme = true;
        storage.fileSystems = new FileSystems(connector);
        return storage;
    }

    @Override
    public boolean serves(String scheme) {
        return anyScheme || SCHEMES.contains(scheme);
    }

    @Override
    public Optional<FileInfo> stat(Location location) throws IOException {
        return fileSystems().stat(location);
    }

    @Override
    public List<FileInfo> list(Location folder) throws IOException {
        List<FileInfo> found = new ArrayList<>();
        list(folder, found::add);
        return found;
    }

    @Override
    public void list(Location folder, Consumer<FileInfo> each) throws IOException {
        fileSystems().list(folder, each);
    }

    @Override
    public Optional<List<FileInfo>> listBetween(Location folder, String after, @Nullable String before)
            throws IOException {
        return fileSystems().listBetween(folder, after, before);
    }

    @Override
    public InputStream open(Location file) throws IOException {
        return open(file, 0);
    }

    @Override
    public InputStream open(Location file, long offset) throws IOException {
        return fileSystems().open(file, offset);
    }

    @Override
    public int parallelism() {
        return 16;
    }

    private synchronized FileSystems fileSystems() throws IOException {
        if (fileSystems == null) {
            fileSystems = new FileSystems(environment);
        }
        return fileSystems;
    }
}
