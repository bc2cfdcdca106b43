package dev.lakedoctor.table.loss;

import dev.lakedoctor.core.facts.table.FormatName;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.TableCapture;
import dev.lakedoctor.core.facts.table.TableLoss;
import dev.lakedoctor.core.facts.table.layout.LayoutBuilder;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.LiveFileListener;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.table.format.TableFormats;
import java.util.Optional;

/** What is known of a table that is gone. */
public final class LostTables {
    private static final TargetSize ANY_TARGET = new TargetSize(128L << 20, TargetSize.Basis.DEFAULT, null);

    private LostTables() {}

    /** Its facts show no file, so that no rule advises merging or deleting those that are left. */
    public static Table of(String source, String name, FormatName format, TableCapture capture, TableLoss loss) {
        LayoutBuilder layout = new LayoutBuilder(LiveFileListener.IGNORE);
        Optional<String> metadata = TableFormats.named(format).metadataFolder();
        layout.unseenAll(
                metadata.map(folder -> "the table's " + folder + " folder").orElse("the table's data files"),
                LayoutPart.values());
        return new Table(
                source,
                name,
                format,
                null,
                null,
                capture,
                layout.build(ANY_TARGET),
                null,
                null,
                loss,
                null,
                null,
                null);
    }
}
