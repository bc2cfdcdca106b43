package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.UnreadPart;
import dev.lakedoctor.table.files.TablePaths;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Lists the folders in which a change to a Hudi table shows, in at most six calls. It loads no Hudi class. */
public final class MetadataListing {
    private static final String TIMELINE = "timeline";

    private MetadataListing() {}

    /** Returns false if the table has no instants where a timeline usually lies. */
    public static boolean list(Source table) throws IOException {
        // This shows hoodie.properties, and below table version 8 the timeline too.
        List<Source> hoodie = TablePaths.childrenOrNone(table, TableFolders.HOODIE);
        boolean ownFolder = TablePaths.named(TIMELINE, hoodie).isPresent();
        String timeline = TableFolders.HOODIE + (ownFolder ? "/" + TIMELINE : "");
        List<InstantFiles> instants =
                InstantFiles.among(ownFolder ? TablePaths.childrenOrNone(table, timeline) : hoodie);
        if (instants.isEmpty()) {
            return false;
        }
        if (TablePaths.named("metadata", hoodie).isPresent()) {
            TablePaths.childrenOrNone(table, MetadataScan.FOLDER + "/" + timeline);
            TablePaths.childrenOrNone(table, MetadataScan.FOLDER + "/files");
        }
        Optional<InstantFiles> pending =
                instants.stream().filter(instant -> !instant.completed()).reduce((earlier, later) -> later);
        if (pending.isPresent()) {
            TablePaths.childrenOrNone(table, TableFolders.HOODIE + "/.heartbeat");
            TablePaths.childrenOrNone(
                    table, TableFolders.HOODIE + "/.temp/" + pending.get().time());
        } else {
            // Archival shows in the active timeline. This shows the loss of what it archived.
            TablePaths.childrenOrNone(table, timeline + (ownFolder ? "/history" : "/archived"));
        }
        return true;
    }

    /** Whether a part went unseen only because the metadata table's index stood in for a listing. */
    public static boolean isLeftToIndex(UnreadPart part) {
        return part.needs().startsWith(DataScan.EVERY_PARTITION);
    }
}
