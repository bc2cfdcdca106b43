package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.Analyzer;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.ProgressListener;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.settings.SettingsFile;
import dev.lakedoctor.core.internal.plugin.LakehouseFormat;
import dev.lakedoctor.core.internal.plugin.LakehouseFormats;
import dev.lakedoctor.core.internal.read.FactsMerger;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.TableSummary;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.storage.StorageRoots;
import dev.lakedoctor.web.tablecatalogs.CatalogAccess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Runs the analyzer as an {@link AnalysisSpec} describes. It stores nothing. */
@Component
final class AnalysisRunner {
    private static final Set<Analysis.Channel> BY_FILES =
            Set.of(Analysis.Channel.UPLOAD, Analysis.Channel.TEXT, Analysis.Channel.STORAGE);

    private final Analyzer analyzer;
    private final Analyses analyses;
    private final Rescans rescans;
    private final FollowedLogs followed;
    private final Spool spool;
    private final StorageRoots roots;
    private final HistoryServer historyServer;
    private final CatalogAccess catalogs;
    private final Options base;

    AnalysisRunner(
            Analyzer analyzer,
            Analyses analyses,
            Rescans rescans,
            FollowedLogs followed,
            Spool spool,
            StorageRoots roots,
            HistoryServer historyServer,
            CatalogAccess catalogs,
            Options base) {
        this.analyzer = analyzer;
        this.analyses = analyses;
        this.rescans = rescans;
        this.followed = followed;
        this.spool = spool;
        this.roots = roots;
        this.historyServer = historyServer;
        this.catalogs = catalogs;
        this.base = base;
    }

    Result of(Analysis analysis, AnalysisSpec spec, ProgressListener progress)
            throws IOException, InterruptedException {
        Options options =
                optionsOf(spec).withScratch(spool.scratch(analysis.id())).withProgress(progress);
        Facts facts = gather(analysis, spec, options);
        Report report = judge(facts, spec);
        boolean namedByFiles = spec.choices().name() == null
                && spec.table() == null
                && analysis.basedOn() == null
                && BY_FILES.contains(analysis.source());
        return new Result(facts, report, namedByFiles ? subjectOf(report).orElse(analysis.name()) : analysis.name());
    }

    /** Facts are stored as they were read, so a time zone that was given since is applied here. */
    Report judge(Facts facts, AnalysisSpec spec) {
        Options options = optionsOf(spec);
        Facts zoned = facts;
        if (options.timezone().isPresent()) {
            for (LakehouseFormat format : LakehouseFormats.all()) {
                zoned = format.withWriterZone(zoned, options.timezone().get());
            }
        }
        return analyzer.judge(zoned, options);
    }

    private Options optionsOf(AnalysisSpec spec) {
        Map<String, Double> thresholds = new TreeMap<>(base.thresholds());
        thresholds.putAll(spec.thresholds());
        return spec.choices().over(base).withThresholds(thresholds);
    }

    /** The facts of the analysis that this one adds to, if any, with those of its own evidence. */
    private Facts gather(Analysis analysis, AnalysisSpec spec, Options options)
            throws IOException, InterruptedException {
        UUID basedOn = analysis.basedOn();
        if (basedOn == null) {
            UUID table = analysis.tableId();
            Facts facts = table == null ? read(analysis, spec, options) : rescans.read(table, spec, options);
            if (spec.writerProperties().isEmpty()) {
                return facts;
            }
            SettingsFile writer =
                    new SettingsFile(Submissions.WRITER_SETTINGS, SettingsFile.Kind.WRITER, spec.writerProperties());
            return FactsMerger.merge(
                    facts, new Facts(Facts.VERSION, List.of(), List.of(), List.of(), List.of(), List.of(writer)));
        }
        Facts earlier = analyses.facts(basedOn)
                .orElseThrow(() -> new BadInputException("The analysis that this one adds to has been deleted."));
        return spec.hasEvidence()
                ? FactsMerger.merge(earlier, read(analysis, spec, options))
                : options.exitStatus().map(earlier::withExitStatus).orElse(earlier);
    }

    /** The application's name, or else the table's. */
    private static Optional<String> subjectOf(Report report) {
        return Stream.concat(
                        report.runs().stream().map(RunSummary::name),
                        report.tables().stream().map(TableSummary::name))
                .filter(name -> !name.isBlank())
                .findFirst()
                .map(name -> Words.clip(name, AnalysisParameters.LONGEST_NAME));
    }

    private Facts read(Analysis analysis, AnalysisSpec spec, Options options) throws IOException, InterruptedException {
        List<Evidence> evidence = new ArrayList<>();
        // The roots, or where a link leads, may have changed since the path was accepted.
        spec.paths().forEach(path -> evidence.add(Evidence.path(roots.admit(path))));
        if (analysis.source() == Analysis.Channel.WATCH) {
            return followed.read(analysis.id(), evidence, options);
        }
        if (spec.spooled()) {
            if (!Files.isDirectory(spool.files(analysis.id()))) {
                throw new BadInputException("The upload is not in this replica's spool folder."
                        + " Replicas must share one: set lakedoctor.spool-dir.");
            }
            Path files = spool.files(analysis.id());
            evidence.add(spec.keptTimes() ? Evidence.uploadWithTimes(files) : Evidence.upload(files));
        }
        if (spec.applicationId() == null) {
            return read(evidence, spec, options);
        }
        try (InputStream zip = historyServer.fetch(spec.applicationId())) {
            evidence.add(Evidence.stream(spec.applicationId() + ".zip", zip));
            return read(evidence, spec, options);
        }
    }

    private Facts read(List<Evidence> evidence, AnalysisSpec spec, Options options) {
        return spec.table() == null
                ? analyzer.read(evidence, options)
                : catalogs.resolve(spec.table()).read(analyzer, evidence, options);
    }

    /** {@code name} is what the analysis is called from now on. */
    record Result(Facts facts, Report report, String name) {}
}
