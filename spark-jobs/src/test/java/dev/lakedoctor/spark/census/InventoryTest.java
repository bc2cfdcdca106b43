package dev.lakedoctor.spark.census;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Location;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.spark.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InventoryTest {
    private static final String MANIFEST = """
            {"sourceBucket": "lake", "fileFormat": "CSV", "fileSchema": "Bucket, Key, Size", "files": [{"key": "x/data/1.csv.gz"}]}""";

    @TempDir
    Path work;

    @Test
    void theFoldersKeyComesFromItsPath() throws IOException {
        assertThat(read(MANIFEST, "s3a://lake").prefix()).isEmpty();
        assertThat(read(MANIFEST, "s3://lake/db/").prefix()).isEqualTo("db/");
        assertThat(read(MANIFEST, "s3://lake").csvColumns()).containsExactly("bucket", "key", "size");
    }

    @Test
    void whatCannotBeCountedIsRefused() {
        assertThatThrownBy(() -> read(MANIFEST, "s3a://lake2")).hasMessageContaining("it lists the bucket lake");
        Map.of(
                        MANIFEST.replace(", Size", ""),
                        "no sizes",
                        MANIFEST.replace("1.csv", "2.csv"),
                        "2.csv.gz is missing",
                        MANIFEST.substring(0, 30),
                        "not JSON",
                        "[]",
                        "not the manifest.json",
                        "",
                        "manifest.json of an S3 Inventory")
                .forEach((manifest, cause) -> assertThatThrownBy(() -> read(manifest, "s3a://lake"))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining(cause));
    }

    private Inventory read(String manifest, String folder) throws IOException {
        Fixtures.write(work.resolve("data/1.csv.gz"), "");
        return Inventory.of(
                Source.of(Fixtures.write(work.resolve("day/manifest.json"), manifest)), Location.parse(folder), null);
    }
}
