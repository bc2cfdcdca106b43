package dev.lakedoctor.table.smallfiles;

import dev.lakedoctor.core.facts.table.layout.Tally;
import java.util.Map;

/** The counted files of a table or folder. Both methods are called once, when it is known what is small. */
public interface FileTotals {
    void addTo(SmallFileTotals totals, long smallBelow);

    /** The small files of each commit or job that left any. */
    Map<String, Tally> smallByWriter(long smallBelow);
}
