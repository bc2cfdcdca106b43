package dev.lakedoctor.table.history;

import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.run.TableOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an analysed run shows of the commits that it may have made.
 *
 * @param analysisId of the stored analysis; absent on the command line
 */
public record LoggedRun(
        @Nullable String analysisId, @Nullable String applicationId, String name, List<Write> writes) {
    private static final Set<String> WITHOUT_COMMIT =
            Set.of("clean", "rollback", "restore", "archive", "savepoint", "indexing");

    /**
     * A write, or a table service that ends in a commit. The fields are those of {@link TableOperation}.
     *
     * @param mayHaveCommitted false if it failed before its commit began
     */
    public record Write(
            int operationId,
            String format,
            @Nullable String table,
            @Nullable String path,
            @Nullable String instant,
            long startMs,
            long endMs,
            boolean mayHaveCommitted) {}

    public static LoggedRun of(@Nullable String analysisId, RunSummary run) {
        List<Write> writes = new ArrayList<>();
        for (TableOperation operation : run.operations()) {
            if (operation.format() != null && !WITHOUT_COMMIT.contains(operation.operation())) {
                boolean began = operation.reached() == TableOperation.Reached.COMMITTING
                        || operation.reached() == TableOperation.Reached.COMMITTED;
                writes.add(new Write(
                        operation.id(),
                        operation.format(),
                        operation.table(),
                        operation.path(),
                        operation.instant(),
                        operation.startMs(),
                        operation.endMs(),
                        began || !operation.failed()));
            }
        }
        return new LoggedRun(analysisId, run.applicationId(), run.name(), writes);
    }

    /** The name of the folder that a catalog gives a table, in lower case. */
    public static String folderOf(String tableName) {
        return tableName
                .substring(tableName.lastIndexOf('.') + 1)
                .replace("`", "")
                .toLowerCase(Locale.ROOT);
    }

    /**
     * Whether a table that a log names, such as {@code prod.sales.orders}, could be the one in a folder. Catalogs put
     * a table in a folder of its name, below one of its database's name.
     */
    public static boolean mayLieAt(String tableName, String location) {
        List<String> parts =
                List.of(tableName.replace("`", "").toLowerCase(Locale.ROOT).split("\\.", -1));
        String table = "/" + folderOf(tableName);
        String database = parts.size() < 2 ? "default" : parts.get(parts.size() - 2);
        String folder = location.replaceFirst("/+$", "").toLowerCase(Locale.ROOT);
        return database.equals("default")
                ? (folder.endsWith(table) && !folder.endsWith(".db" + table)) || folder.endsWith("/default.db" + table)
                : folder.endsWith("/" + database + ".db" + table) || folder.endsWith("/" + database + table);
    }
}
