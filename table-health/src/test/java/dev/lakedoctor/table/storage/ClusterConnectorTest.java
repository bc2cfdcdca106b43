package dev.lakedoctor.table.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.table.lake.Lakes;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterConnectorTest {
    private static final String BLOBS = "abfs://lake@flat.dfs.core.windows.net";

    private final Configuration cluster = new Configuration();
    private final Storage storage = HadoopStorage.ofCluster(root -> ClusterConnector.connect(root, cluster));

    /** Left to itself, ABFS would mark the folder, finish the rename, and make the container. */
    @Test
    void azureSeesOnlyReadsAndSparkKeepsItsOwnInstance(@TempDir Path containers) throws IOException {
        Lakes.write(containers.resolve("lake/hbase/table/file"), "rows");
        Lakes.write(containers.resolve("lake/hbase/table-RenamePending.json"), "{}");
        URI root = URI.create(BLOBS + "/");
        try (LoopbackAzure azure = new LoopbackAzure(containers)) {
            LoopbackAzure.endpoint(azure.port()).forEach(cluster::set);
            cluster.set("fs.azure.account.key", "ZHVtbXk=");
            cluster.set("fs.azure.networking.library", "JDK_HTTP_URL_CONNECTION");
            try (FileSystem sparks = FileSystem.get(root, cluster)) {
                cluster.setBoolean("fs.azure.createRemoteFileSystemDuringInitialization", true);

                assertThat(storage.stat(new Location(BLOBS + "/hbase/table"))
                                .orElseThrow()
                                .folder())
                        .isTrue();
                assertThat(storage.list(new Location(BLOBS + "/hbase"))).hasSize(2);
                assertThat(storage.open(new Location(BLOBS + "/hbase/table/file")))
                        .hasContent("rows");
                assertThatThrownBy(() -> storage.list(new Location(BLOBS.replace("lake", "absent"))))
                        .hasMessageContaining("no such container");
                assertThat(azure.methods()).isSubsetOf("GET", "HEAD");

                assertThat(ClusterConnector.connect(root.resolve("/hbase"), cluster))
                        .isSameAs(ClusterConnector.connect(root, cluster));
                assertThat(FileSystem.get(root, cluster)).isSameAs(sparks);
                assertThat(cluster.get("fs.azure.atomic.rename.key")).isNull();
            }
        }
    }

    @Test
    void wasbIsRefused() {
        assertThatThrownBy(() -> storage.stat(new Location("wasbs://lake@localhost/hbase")))
                .hasMessageContaining("give the path as abfss://");
    }

    @Test
    void aPathWithoutASchemeIsOnTheDefaultFileSystem() throws IOException {
        assertThat(ClusterConnector.connect(URI.create("logs"), cluster)).isSameAs(FileSystem.get(cluster));
    }
}
