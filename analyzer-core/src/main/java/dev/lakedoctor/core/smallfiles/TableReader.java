package dev.lakedoctor.core.smallfiles;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.LiveFiles;
import java.util.List;

/** A reader of tables that can name every live file as it goes, which a table's bounded facts cannot. */
public interface TableReader extends Reader {
    /** As {@link Reader#read}, and {@code listener} hears of each live data file. */
    void read(List<Source> claimed, Intake intake, LiveFiles listener);

    @Override
    default void read(List<Source> claimed, Intake intake) {
        read(claimed, intake, LiveFiles.IGNORE);
    }
}
