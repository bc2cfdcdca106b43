package dev.lakedoctor.table.storage;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Gives a cluster's file systems for reading. Azure's can write while they read, so they are guarded or refused. */
public final class ClusterConnector {
    /** The client by which ABFS marks folders. Hadoop 3.4.1 and earlier lack it, and so what our guard is built on. */
    private static final String BLOB_CLIENT = "org/apache/hadoop/fs/azurebfs/services/AbfsBlobClient.class";

    /** Hadoop's own cache ignores settings, so it would give the instance that Spark made, or give Spark ours. */
    private static final Map<URI, FileSystem> GUARDED = new HashMap<>();

    private ClusterConnector() {}

    /** The file system of a path, which stays open until the JVM ends. */
    public static FileSystem connect(URI path, Configuration cluster) throws IOException {
        String scheme = Objects.toString(path.getScheme(), "").toLowerCase(Locale.ROOT);
        if (scheme.equals("wasb") || scheme.equals("wasbs")) {
            throw new IOException("Hadoop's WASB connector finishes other clients' renames as it reads, and no setting"
                    + " stops it; give the path as abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/FOLDER");
        }
        return scheme.startsWith("abfs") && path.getAuthority() != null
                ? guarded(path.resolve("/"), cluster)
                : FileSystem.get(path, cluster);
    }

    private static synchronized FileSystem guarded(URI root, Configuration cluster) throws IOException {
        FileSystem files = GUARDED.get(root);
        if (files == null) {
            files = FileSystem.newInstance(root, AzureSettings.withoutWrites(root, cluster));
            if (ClusterConnector.class.getClassLoader().getResource(BLOB_CLIENT) != null) {
                files = FlatAzureFileSystem.wrapIfFlat(files);
            }
            GUARDED.put(root, files);
        }
        return files;
    }
}
