package dev.lakedoctor.table.loss;

import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.Layout;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.table.format.TableFormats;

/** What a reading shows of a table's data files as a whole. */
public enum DataFiles {
    /** Some are there, or the table's commits have left it none. */
    PRESENT,
    /** Its metadata names some, and storage has none. */
    GONE,
    /** A plain folder holds only what a job has not committed, as it does during an overwrite. */
    UNCOMMITTED,
    UNKNOWN;

    public static DataFiles of(Table table) {
        Layout layout = table.layout();
        long live = layout.live().files();
        if (layout.needs(LayoutPart.LIVE_FILES).isPresent()) {
            return UNKNOWN;
        }
        if (!TableFormats.keepsMetadata(table)) {
            return live > 0 ? PRESENT : layout.needs(LayoutPart.ALL_PARTITIONS).isPresent() ? UNKNOWN : UNCOMMITTED;
        }
        if (live > 0 && TableFormats.of(table).findsFilesByListing()) {
            return PRESENT;
        }
        if (layout.needs(LayoutPart.PRESENCE).isPresent()) {
            return UNKNOWN;
        }
        boolean allMissing = layout.missing().count() >= Math.max(1, live)
                && layout.missing().lostBytes() >= layout.live().bytes();
        return allMissing && layout.reclaimable().files() == 0 ? GONE : PRESENT;
    }
}
