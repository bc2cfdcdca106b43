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
