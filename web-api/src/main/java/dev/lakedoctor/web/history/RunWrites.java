package dev.lakedoctor.web.history;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.files.TablePaths;
import dev.lakedoctor.table.history.LoggedRun;
import dev.lakedoctor.web.analyses.AnalysisFinished;
import dev.lakedoctor.web.analyses.ReportRevised;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Stores the writes of analysed runs, and finds the runs that may have made a table's commits. */
@Component
final class RunWrites {
    /** Wider than the slack with which a commit is linked by its time. */
    private static final long MARGIN_MS = 60_000;

    private final Database database;

    RunWrites(Database database) {
        this.database = database;
    }

    @EventListener
    void onAnalysisFinished(AnalysisFinished finished) {
        Report report = finished.analysis().report();
        if (report != null) {
            store(finished.analysis().id(), report);
        }
    }

    @EventListener
    void onReportRevised(ReportRevised revised) {
        database.update("delete from run_writes where analysis_id = ?", revised.analysis());
        store(revised.analysis(), revised.report());
    }

    private void store(UUID analysis, Report report) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int index = 0; index < report.runs().size(); index++) {
            LoggedRun run = LoggedRun.of(null, report.runs().get(index));
            if (run.writes().isEmpty()) {
                rows.add(Arrays.<@Nullable Object>asList(
                        analysis,
                        index,
                        run.applicationId(),
                        run.name(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null));
            }
            for (LoggedRun.Write write : run.writes()) {
                String folder = write.path() != null
                        ? folder(write.path())
                        : write.table() == null ? null : LoggedRun.folderOf(write.table());
                rows.add(Arrays.<@Nullable Object>asList(
                        analysis,
                        index,
                        run.applicationId(),
                        run.name(),
                        write.operationId(),
                        write.format(),
                        folder,
                        write.table(),
                        write.path(),
                        write.instant(),
                        write.startMs(),
                        write.endMs(),
                        write.mayHaveCommitted()));
            }
        }
        if (!rows.isEmpty()) {
            database.updateEach(
                    "insert into run_writes values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows, row -> row);
        }
    }

    /** The runs that the commits name, and those that wrote to a table of this folder's name at their time. Newest analysis first. */
    List<LoggedRun> near(TableIdentity table, List<Commit> commits) {
        LongSummaryStatistics times = commits.stream()
                .mapToLong(commit -> commit.time().toEpochMilli())
                .summaryStatistics();
        return runs(database.list(
                """
                select w.* from (
                    select * from run_writes where left(folder, 200) = left(?, 200) and end_ms >= ? and start_ms <= ?
                    union select * from run_writes where instant = any (?)
                    union (select distinct on (analysis_id, run_index) * from run_writes where application_id = any (?))
                ) w join analyses a on a.id = w.analysis_id
                order by a.created_at desc, w.run_index desc, w.operation_id""",
                RunWrites::read,
                folder(table),
                times.getMin() - MARGIN_MS,
                times.getMax() + MARGIN_MS,
                texts(commits, Commit::id),
                texts(commits, commit -> commit.provenance().applicationId())));
    }

    /** The runs of one analysis, and after them the others that wrote to a table of this folder's name meanwhile. */
    List<LoggedRun> beside(TableIdentity table, UUID analysis) {
        return runs(database.list("""
                with own as (select * from run_writes where analysis_id = ?)
                select * from (
                    select * from own
                    union select * from run_writes where left(folder, 200) = left(?, 200)
                        and end_ms >= (select min(start_ms) from own) - ? and start_ms <= (select max(end_ms) from own) + ?
                ) w order by analysis_id <> ?, run_index desc, operation_id""", RunWrites::read, analysis, folder(table), MARGIN_MS, MARGIN_MS, analysis));
    }

    private static String[] texts(List<Commit> commits, Function<Commit, @Nullable String> text) {
        return commits.stream()
                .map(text)
                .filter(value -> value != null && value.indexOf('\0') < 0)
                .distinct()
                .toArray(String[]::new);
    }

    private static String folder(TableIdentity table) {
        return folder(Objects.requireNonNullElse(table.location(), table.name()));
    }

    private static String folder(String path) {
        return TablePaths.name(StringUtils.trimTrailingCharacter(path, '/')).toLowerCase(Locale.ROOT);
    }

    private record RunKey(
            UUID analysis, int index, @Nullable String applicationId, String name) {}

    private record Stored(RunKey run, LoggedRun.@Nullable Write write) {}

    private static Stored read(Row row) {
        Number operation = row.numberOrNull("operation_id");
        return new Stored(
                new RunKey(
                        row.id("analysis_id"),
                        row.number("run_index").intValue(),
                        row.textOrNull("application_id"),
                        row.text("name")),
                operation == null
                        ? null
                        : new LoggedRun.Write(
                                operation.intValue(),
                                row.text("format"),
                                row.textOrNull("table_name"),
                                row.textOrNull("path"),
                                row.textOrNull("instant"),
                                row.number("start_ms").longValue(),
                                row.number("end_ms").longValue(),
                                row.flag("may_have_committed")));
    }

    private static List<LoggedRun> runs(List<Stored> rows) {
        Map<RunKey, List<LoggedRun.Write>> writes = new LinkedHashMap<>();
        for (Stored row : rows) {
            List<LoggedRun.Write> ofRun = writes.computeIfAbsent(row.run(), unused -> new ArrayList<>());
            if (row.write() != null) {
                ofRun.add(row.write());
            }
        }
        List<LoggedRun> runs = new ArrayList<>();
        writes.forEach((run, ofRun) ->
                runs.add(new LoggedRun(run.analysis().toString(), run.applicationId(), run.name(), ofRun)));
        return runs;
    }
}
