package dev.lakedoctor.web.history;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.history.LoggedRun;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.storage.StorageAccess;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.ErrorResponseException;

/** Finds the folders of the tables that a run wrote, so that its commits can be looked up in their histories. */
@Component
final class WrittenTables {
    private static final int MOST_TABLES = 100;

    private final Database database;
    private final StorageAccess storage;

    WrittenTables(Database database, StorageAccess storage) {
        this.database = database;
        this.storage = storage;
    }

    /** {@code path} is absent where the event log gives only a name, and no folder is known to fit it. */
    record LocatedTable(
            @Nullable String name, String format, @Nullable String path) {}

    List<LocatedTable> of(Report report) {
        Set<String> withHistory = TableFormats.all().stream()
                .filter(format -> format.metadataFolder().isPresent())
                .map(format -> format.name().label())
                .collect(Collectors.toSet());
        Map<LocatedTable, RunSummary> written = new LinkedHashMap<>();
        for (RunSummary run : report.runs()) {
            for (RunSummary.WrittenTable table : run.tables()) {
                if (table.format() != null && withHistory.contains(table.format()) && written.size() < MOST_TABLES) {
                    written.putIfAbsent(new LocatedTable(table.name(), table.format(), table.path()), run);
                }
            }
        }
        List<LocatedTable> located = new ArrayList<>();
        written.forEach((table, run) -> located.add(
                table.path() != null || table.name() == null
                        ? table
                        : new LocatedTable(table.name(), table.format(), locate(table.name(), table.format(), run))));
        return located;
    }

    private @Nullable String locate(String name, String format, RunSummary run) {
        List<String> watched = database
                .list(
                        "select path from tables where format = ? and position(? in lower(path)) > 0",
                        row -> row.text("path"),
                        format,
                        "/" + LoggedRun.folderOf(name))
                .stream()
                .filter(path -> LoggedRun.mayLieAt(name, path))
                .toList();
        return inWarehouse(name, run)
                .filter(this::exists)
                .findFirst()
                .orElse(watched.size() == 1 ? watched.get(0) : null);
    }

    /** Where the run's own catalog puts a table of this name, unless the table was given another location. */
    private static Stream<String> inWarehouse(String name, RunSummary run) {
        String[] parts = name.replace("`", "").split("\\.", -1);
        if (parts.length != 3) {
            return Stream.empty();
        }
        return run.settings().stream()
                .filter(setting -> setting.key().endsWith(".catalog." + parts[0] + ".warehouse"))
                .map(setting -> StringUtils.trimTrailingCharacter(setting.value(), '/') + "/" + parts[1])
                .flatMap(database -> Stream.of(database + "/" + parts[2], database + ".db/" + parts[2]));
    }

    private boolean exists(String path) {
        try {
            return storage.ofFolder(path, Source::isFolder);
        } catch (BadInputException | ErrorResponseException absentOrOutsideTheRoots) {
            return false;
        }
    }
}
