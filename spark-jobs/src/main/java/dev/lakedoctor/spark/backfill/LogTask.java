package dev.lakedoctor.spark.backfill;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.spark.cluster.ClusterFiles;
import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.jspecify.annotations.Nullable;

/** What a task does with each of its logs: it reads it, sends it if asked to, and gives its result as a line. */
final class LogTask implements FlatMapFunction<String, String> {
    private static final long serialVersionUID = 1L;

    private final ClusterFiles files;
    private final LogAnalysis.Settings settings;
    private final @Nullable Service service;
    private final CrashMarks marks;
    private transient @Nullable Analyzer analyzer;
    private transient @Nullable ServiceConnection connection;

    LogTask(ClusterFiles files, LogAnalysis.Settings settings, @Nullable Service service, CrashMarks marks) {
        this.files = files;
        this.settings = settings;
        this.service = service;
        this.marks = marks;
    }

    @Override
    public Iterator<String> call(String json) throws IOException, InterruptedException {
        if (analyzer == null) {
            analyzer = files.analyzer();
            connection = service == null ? null : service.connect(analyzer);
        }
        PendingLog log = PendingLog.parse(json);
        Optional<LogResult> result = read(new LogAnalysis(analyzer, settings), log);
        if (result.isPresent() && connection != null) {
            result = Optional.of(connection.send(result.get()));
        }
        return result.map(Tables::line).stream().iterator();
    }

    private Optional<LogResult> read(LogAnalysis analysis, PendingLog log) throws IOException, InterruptedException {
        boolean retried = TaskContext.get().attemptNumber() > 0;
        if (marks.has(log, retried)) {
            return Optional.of(
                    LogResult.failed(
                            log,
                            "An executor died while it read this log and no other. The log may need more memory than spark.executor.memory."));
        }
        return retried ? analysis.alone(log, work -> marks.around(log, work)) : analysis.of(log);
    }
}
