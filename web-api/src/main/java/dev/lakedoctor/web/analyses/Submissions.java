package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.internal.example.Example;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.analyses.Analysis.Channel;
import dev.lakedoctor.web.api.LimitSettings;
import dev.lakedoctor.web.api.Problem;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import dev.lakedoctor.web.tablecatalogs.NamedTable;
import dev.lakedoctor.web.work.WorkQueue;
import dev.lakedoctor.web.work.WorkerPool;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.multipart.MultipartFile;

/** Accepts evidence. An analysis is stored and queued in one transaction, after its files are in the spool. */
@Component
public final class Submissions {
    /** What a report calls the writer's settings that a watched table is registered with. */
    public static final String WRITER_SETTINGS = "the registered writer settings";

    private final Database database;
    private final TransactionTemplate transaction;
    private final WorkQueue queue;
    private final Spool spool;
    private final Analyses analyses;
    private final Analyzer analyzer;
    private final StorageRoots roots;
    private final HistoryServer historyServer;
    private final CatalogAccess catalogs;
    private final LimitSettings limits;

    Submissions(
            Database database,
            TransactionTemplate transaction,
            WorkQueue queue,
            Spool spool,
            Analyses analyses,
            Analyzer analyzer,
            StorageRoots roots,
            HistoryServer historyServer,
            CatalogAccess catalogs,
            LimitSettings limits) {
        this.database = database;
        this.transaction = transaction;
        this.queue = queue;
        this.spool = spool;
        this.analyses = analyses;
        this.analyzer = analyzer;
        this.roots = roots;
        this.historyServer = historyServer;
        this.catalogs = catalogs;
        this.limits = limits;
    }

    /** Queues the scan of a watched table. With {@code full}, it is read even if it is unchanged. */
    public Analysis scan(
            WorkerPool pool,
            UUID table,
            String name,
            String path,
            @Nullable NamedTable inCatalog,
            Map<String, String> writerProperties,
            Map<String, Double> thresholds,
            boolean full) {
        if (pool == WorkerPool.ANALYSES) {
            refuseIfBusy();
        }
        AnalysisSpec spec = new AnalysisSpec(
                List.of(path),
                false,
                false,
                null,
                AnalysisParameters.NONE,
                writerProperties,
                thresholds,
                full,
                inCatalog);
        return queue(pool, UUID.randomUUID(), Channel.SCAN, name, spec, null, table);
    }

    /**
     * Queues the logs of one application in a watched folder. The caller's transaction must be rolled back if nothing is
     * returned, which means that the earlier analysis is still being read.
     *
     * @param earlier the analysis to update, if it still exists. It keeps its report until there is a new one
     */
    public Optional<UUID> watched(
            WorkerPool pool, WorkQueue.Priority priority, String name, List<String> paths, @Nullable UUID earlier) {
        AnalysisSpec spec = new AnalysisSpec(paths, false, false, null, AnalysisParameters.NONE, Map.of(), Map.of());
        if (earlier == null || database.count("select count(*) from analyses where id = ?", earlier) == 0) {
            return Optional.of(queue(pool, UUID.randomUUID(), Channel.WATCH, name, spec, null, null)
                    .id());
        }
        boolean reopened = database.update("""
                update analyses set request = ?, finished_at = null, attempts = 0, error = null, refusal = null,
                    status = case status when 'done' then status else 'queued' end,
                    running_in = null, crashes = case when error is null then 0 else crashes end
                where id = ? and finished_at is not null""", Json.write(spec), earlier) > 0;
        return reopened && queue.add(pool, AnalysisWorker.TASK, earlier, priority)
                ? Optional.of(earlier)
                : Optional.empty();
    }

    Analysis upload(UploadForm form, AnalysisParameters parameters, @Nullable UUID basedOn) throws IOException {
        if (basedOn != null && !form.hasFiles()) {
            return judgeAgain(basedOn, parameters, form.thresholds());
        }
        List<MultipartFile> files = form.files();
        List<Instant> times = form.times();
        List<String> names = files.stream()
                .map(file -> Objects.requireNonNullElse(file.getOriginalFilename(), "")
                        .replaceFirst("^(\\.?/)+", "")
                        .replaceFirst("/.*", ""))
                .map(name -> name.isBlank() ? "upload" : name)
                .distinct()
                .toList();
        AnalysisSpec spec =
                new AnalysisSpec(List.of(), true, !times.isEmpty(), null, parameters, Map.of(), form.thresholds());
        return accept(Channel.UPLOAD, Words.list(names, 3), spec, basedOn, id -> spool.keep(id, files, times));
    }

    Analysis example(Example example) throws IOException {
        AnalysisSpec spec = new AnalysisSpec(List.of(), true, false, null, AnalysisParameters.NONE, Map.of(), Map.of());
        return accept(
                Channel.EXAMPLE,
                example.title(),
                spec,
                null,
                id -> example.writeTo(Files.createDirectories(spool.files(id))));
    }

    Analysis request(AnalysisRequest request, AnalysisParameters parameters, @Nullable UUID basedOn)
            throws IOException {
        List<String> paths = request.paths() == null
                ? List.of()
                : request.paths().stream().map(roots::admit).toList();
        String text = request.text();
        String application = request.applicationId();
        NamedTable table = NamedTable.of(request.catalog(), request.table()).orElse(null);
        if (table != null) {
            catalogs.validate(table);
        }
        AnalysisSpec spec = new AnalysisSpec(
                        paths,
                        text != null,
                        false,
                        application,
                        request.parameters().or(parameters),
                        Map.of(),
                        Objects.requireNonNullElse(request.thresholds(), Map.of()))
                .withTable(table);
        SpoolWriter pasted = id -> {
            if (text != null) {
                spool.keep(id, text);
            }
        };
        if (application != null) {
            historyServer.logsOf(application);
            return accept(Channel.HISTORY_SERVER, application, spec, basedOn, pasted);
        }
        if (table != null) {
            return accept(Channel.STORAGE, table.table(), spec, basedOn, pasted);
        }
        if (!paths.isEmpty()) {
            return accept(Channel.STORAGE, Words.list(paths, 3), spec, basedOn, pasted);
        }
        if (text == null && basedOn != null) {
            return judgeAgain(basedOn, spec.choices(), spec.thresholds());
        }
        if (text == null) {
            throw new BadInputException("No evidence was given. Send 'paths', 'text' or 'applicationId'.");
        }
        return accept(Channel.TEXT, "Pasted text", spec, basedOn, pasted);
    }

    /** Queues an analysis of another's stored facts, with no new evidence. */
    private Analysis judgeAgain(UUID basedOn, AnalysisParameters parameters, Map<String, Double> thresholds)
            throws IOException {
        Analysis earlier = analyses.get(basedOn);
        if (parameters.needsEvidence()) {
            throw new BadInputException(
                    "The application (field app), the period (field since, field until) and the checks of footers"
                            + " (field verifyFiles) and of keys (field verifyKeys, field keyColumns) apply while evidence is read, and"
                            + " the service does not keep what it has read. Send the evidence again with them.");
        }
        if (!parameters.affectsJudging() && thresholds.isEmpty()) {
            throw new BadInputException("Nothing was given to add. Send a 'file', 'paths', 'text' or 'applicationId',"
                    + " or any of 'asOf', 'exitStatus', 'timezone' and thresholds.");
        }
        // Scans and watched logs are what the service reads by itself, and only those open or resolve findings.
        boolean scheduled = earlier.source() == Channel.SCAN || earlier.source() == Channel.WATCH;
        AnalysisSpec spec = new AnalysisSpec(List.of(), false, false, null, parameters, Map.of(), thresholds);
        return accept(scheduled ? Channel.STORAGE : earlier.source(), earlier.name(), spec, basedOn, id -> {});
    }

    /**
     * Checks thresholds that a user gave.
     *
     * @throws BadInputException if one has no value, or a name or value that no rule takes
     */
    public void validate(Map<String, Double> thresholds) {
        thresholds.forEach((name, value) -> {
            if (value == null) {
                throw new BadInputException("The threshold " + name + " needs a number.");
            }
        });
        analyzer.validate(Options.defaults().withThresholds(thresholds));
    }

    private Analysis accept(Channel source, String name, AnalysisSpec given, @Nullable UUID basedOn, SpoolWriter writer)
            throws IOException {
        validate(given.thresholds());
        AnalysisSpec spec = basedOn == null ? given : inheritFrom(basedOn, given);
        analyzer.validate(spec.choices().over(Options.defaults()));
        refuseIfBusy();
        String title = Objects.requireNonNullElse(
                spec.choices().name(),
                basedOn == null ? name : analyses.get(basedOn).name());
        UUID id = UUID.randomUUID();
        try {
            writer.keep(id);
            return queue(WorkerPool.ANALYSES, id, source, title, spec, basedOn, null);
        } catch (IOException | RuntimeException failure) {
            spool.discard(id);
            throw failure;
        }
    }

    void refuseIfBusy() {
        if (queue.length(WorkerPool.ANALYSES) >= limits.queueLength()) {
            throw Problem.BUSY.because("The queue is full at " + limits.queueLength()
                    + " analyses (lakedoctor.limits.queue-length). Try again shortly.");
        }
    }

    /** Evidence that is added to an analysis is judged as that one was, unless the request says otherwise. */
    private AnalysisSpec inheritFrom(UUID basedOn, AnalysisSpec spec) {
        analyses.report(basedOn);
        AnalysisSpec earlier = database.one(
                        "select request from analyses where id = ?",
                        row -> row.json("request", AnalysisSpec.class),
                        basedOn)
                .orElse(spec);
        Map<String, Double> thresholds = new TreeMap<>(earlier.thresholds());
        thresholds.putAll(spec.thresholds());
        return new AnalysisSpec(
                        spec.paths(),
                        spec.spooled(),
                        spec.keptTimes(),
                        spec.applicationId(),
                        spec.choices().or(earlier.choices().inherited()),
                        spec.writerProperties(),
                        thresholds)
                .withTable(spec.table());
    }

    private Analysis queue(
            WorkerPool pool,
            UUID id,
            Channel source,
            String name,
            AnalysisSpec spec,
            @Nullable UUID basedOn,
            @Nullable UUID table) {
        return transaction.execute(status -> {
            queue.add(pool, AnalysisWorker.TASK, id);
            return database.one(
                            """
                            insert into analyses (id, name, source, request, based_on, table_id)
                            values (?, ?, ?, ?, ?, ?) returning *""",
                            row -> Analyses.read(row, null),
                            id,
                            Words.clip(Secrets.mask(name), AnalysisParameters.LONGEST_NAME),
                            source,
                            Json.write(spec),
                            basedOn,
                            table)
                    .orElseThrow();
        });
    }

    private interface SpoolWriter {
        void keep(UUID analysis) throws IOException;
    }
}
