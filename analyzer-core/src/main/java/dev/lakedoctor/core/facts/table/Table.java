package dev.lakedoctor.core.facts.table;

import dev.lakedoctor.core.facts.table.hudi.HudiTable;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.snapshots.SnapshotFacts;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.masking.SourceNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table, whatever its format.
 *
 * @param source its folder, as the user named it
 * @param type for Hudi, {@code COPY_ON_WRITE} or {@code MERGE_ON_READ}
 * @param version the version of its format, where it has one and the evidence shows it
 * @param hudi present for a Hudi table
 * @param lake present for an Iceberg or Delta table
 * @param loss present where the table is gone. Then only its name and format are known
 * @param earlier present in a later scan of a watched table
 * @param catalog present where it was given by its name in a catalog
 * @param keys present where the user asked for its keys to be read
 */
public record Table(
        String source,
        String name,
        FormatName format,
        @Nullable String type,
        @Nullable Integer version,
        TableCapture capture,
        Layout layout,
        @Nullable HudiTable hudi,
        @Nullable SnapshotFacts lake,
        @Nullable TableLoss loss,
        @Nullable EarlierScan earlier,
        @Nullable CatalogTable catalog,
        @Nullable KeyCheck keys) {
    public Table {
        source = SourceNames.shown(source);
        name = Secrets.mask(name);
    }

    /** A table as a reader found it. */
    public Table(
            String source,
            String name,
            FormatName format,
            @Nullable String type,
            @Nullable Integer version,
            TableCapture capture,
            Layout layout,
            @Nullable HudiTable hudi,
            @Nullable SnapshotFacts lake) {
        this(source, name, format, type, version, capture, layout, hudi, lake, null, null, null, null);
    }

    public Table withEarlier(EarlierScan scan) {
        return new Table(source, name, format, type, version, capture, layout, hudi, lake, loss, scan, catalog, keys);
    }

    /** It takes the catalog's name for it, unless it records one of its own, by which its jobs know it. */
    public Table withCatalog(CatalogTable entry) {
        String called = properties().isEmpty() ? entry.parts().get(entry.parts().size() - 1) : name;
        return new Table(
                source, called, format, type, version, capture, layout, hudi, lake, loss, earlier, entry, keys);
    }

    public Table withCapture(TableCapture seen) {
        return new Table(source, name, format, type, version, seen, layout, hudi, lake, loss, earlier, catalog, keys);
    }

    public Table withKeys(KeyCheck check) {
        return new Table(
                source, name, format, type, version, capture, layout, hudi, lake, loss, earlier, catalog, check);
    }

    /** The table's own properties, where its format's facts keep them. */
    public Map<String, String> properties() {
        return hudi == null ? Map.of() : hudi.properties();
    }

    /** Whether it came as a bundle, the one kind of copy that has a path and says when it was made. */
    public boolean cameAsBundle() {
        return capture.origin() != Origin.STORAGE
                && hudi != null
                && hudi.path() != null
                && hudi.coverage() != HudiTable.Coverage.LISTING;
    }
}
