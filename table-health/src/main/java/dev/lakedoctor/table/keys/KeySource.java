package dev.lakedoctor.table.keys;

import dev.lakedoctor.core.facts.table.layout.Commit;
import java.io.IOException;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Where a table's keys lie, as its format has worked out.
 *
 * @param columns each as its path through nested fields
 * @param recordKey whether they are the key by which the table's own index finds a row
 * @param partitionsShowKeys whether a partition's name is made from a key column
 * @param overlapped whether two commits are known to have run at the same time
 */
public record KeySource(
        List<List<String>> columns,
        boolean recordKey,
        boolean partitionsShowKeys,
        List<Part> parts,
        BiPredicate<Commit, Commit> overlapped) {

    /** The keys of a format that has no index, and does not record when a commit began. */
    public KeySource(List<List<String>> columns, boolean partitionsShowKeys, List<Part> parts) {
        this(columns, false, partitionsShowKeys, parts, (one, other) -> false);
    }

    /** Finds the live files. It is called only if the user asked for the keys to be checked. */
    public interface Planner {
        KeySource plan() throws IOException;

        /** For a table whose files cannot be found. {@code needs} follows "needs ". */
        static Planner lacking(String needs) {
            return () -> {
                throw new UnverifiableException(needs);
            };
        }
    }

    /** A live data file, with whatever changes or deletes its rows. Several are read at once. */
    public record Part(String fileName, String partition, long bytes, PartReader reader) {}

    /** Gives the sink the key of each live row. */
    public interface PartReader {
        void read(KeySink sink) throws IOException;
    }
}
