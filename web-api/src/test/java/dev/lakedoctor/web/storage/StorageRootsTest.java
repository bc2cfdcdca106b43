package dev.lakedoctor.web.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class StorageRootsTest {
    @Test
    void withNoRootsTheRefusalSaysHowToSetThem() {
        assertThatThrownBy(() -> new StorageRoots(List.of()).admit("/data/orders"))
                .hasMessageContaining("LAKEDOCTOR_STORAGE_ROOTS=");
    }

    @Test
    void anAzureRootHoldsOneContainerOfOneAccount() {
        String oneLake = "abfss://0b9f3c1e-7a42-4d58-9e6b-5c2d8f1a3b70@onelake.dfs.fabric.microsoft.com";
        StorageRoots roots = new StorageRoots(List.of(
                "abfss://lake@corp.dfs.core.windows.net",
                "abfss://logs@corp.dfs.core.windows.net/spark",
                oneLake,
                "gs://lake"));
        for (String path : List.of(
                "abfss://lake@corp.dfs.core.windows.net/orders",
                "abfs://logs@corp.dfs.core.windows.net/spark/app-1",
                oneLake + "/Tables/orders",
                "gs://lake/orders")) {
            assertThat(roots.admit(path)).isEqualTo(path);
        }
        assertThat(roots.list()).contains("abfss://lake@corp.dfs.core.windows.net", oneLake);
        for (String path : List.of(
                "abfss://private@corp.dfs.core.windows.net/orders",
                "abfss://lake@other.dfs.core.windows.net/orders",
                "abfss://lake@corp.dfs.core.windows.net.example.com/orders",
                "abfss://lake@corp.dfs.core.windows.net@example.com/orders",
                "abfss://lake@corp.dfs.core.windows.net:8443/orders",
                "abfss://lake@corp.dfs.core.windows.net/../private",
                "abfss://logs@corp.dfs.core.windows.net/spark/..\\private",
                "gs://lake-2/orders",
                "gs://lake@private/orders")) {
            assertThatThrownBy(() -> roots.admit(path)).as(path).hasMessageContaining("lies outside");
        }
    }

    @Test
    void aRemoteRootHoldsOnlyWhatLiesBelowIt() {
        StorageRoots roots = new StorageRoots(List.of("s3a://lake/warehouse/"));
        assertThat(roots.admit("s3://lake/warehouse/orders/")).isEqualTo("s3://lake/warehouse/orders");
        for (String path : List.of(
                "s3a://lake/warehouse-2",
                "s3a://lake/warehouse/../private",
                "s3a://lake/warehouse/..",
                "s3a://lake",
                "hdfs://lake/warehouse",
                "/lake/warehouse")) {
            assertThatThrownBy(() -> roots.admit(path)).as(path).hasMessageContaining("lies outside");
        }
    }
}
