package dev.lakedoctor.spark.cluster;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.internal.plugin.LakehouseFormats;
import dev.lakedoctor.spark.launch.IsolatedFunction;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.storage.ClusterConnector;
import dev.lakedoctor.table.storage.HadoopStorage;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** Storage as the cluster reaches it, with its own connectors and credentials, on the driver or an executor. */
public record ClusterFiles(Broadcast<SerializableConfiguration> hadoop) implements Serializable {
    /** An analyzer that reads through the cluster's file systems. */
    public Analyzer analyzer() {
        Configuration configuration = hadoop.value().value();
        ClassLoader cluster = IsolatedFunction.class.getClassLoader();
        Storage storage = HadoopStorage.ofCluster(root -> {
            Thread thread = Thread.currentThread();
            ClassLoader ours = thread.getContextClassLoader();
            // A connector looks for its plug-ins through this loader, and hands it to the threads that it starts.
            thread.setContextClassLoader(cluster);
            try {
                return ClusterConnector.connect(root, configuration);
            } finally {
                thread.setContextClassLoader(ours);
            }
        });
        return Installed.ANALYZER.through(own -> own instanceof HadoopStorage ? storage : own);
    }

    public Source locate(String path) throws IOException {
        return analyzer().locate(path);
    }

    /** The file system to write a job's own output with. */
    public FileSystem writable(Location location) throws IOException {
        return path(location).getFileSystem(hadoop.value().value());
    }

    public static Path path(Location location) {
        return new Path(location.scheme().equals(Location.LOCAL) ? "file:" + location.value() : location.value());
    }

    /** The plug-ins, which are found once in each JVM. */
    private static final class Installed {
        static final Analyzer ANALYZER = load();

        private static Analyzer load() {
            Thread thread = Thread.currentThread();
            ClassLoader cluster = thread.getContextClassLoader();
            thread.setContextClassLoader(Installed.class.getClassLoader());
            try {
                // These two keep what they find at their first use, on whichever thread that is.
                Objects.requireNonNull(TableFormats.all());
                Objects.requireNonNull(LakehouseFormats.all());
                return Analyzer.load();
            } finally {
                thread.setContextClassLoader(cluster);
            }
        }
    }
}
