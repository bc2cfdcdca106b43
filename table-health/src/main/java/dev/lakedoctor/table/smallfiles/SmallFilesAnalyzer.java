package dev.lakedoctor.table.smallfiles;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.FactsCollector;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Input;
import dev.lakedoctor.core.facts.run.Run;
import dev.lakedoctor.core.facts.settings.SettingsFile;
import dev.lakedoctor.core.facts.table.Table;
import dev.lakedoctor.core.facts.table.layout.LayoutPart;
import dev.lakedoctor.core.facts.table.layout.TargetSize;
import dev.lakedoctor.core.internal.smallfiles.SmallFilesRequest;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.core.report.SmallFilesReport.Plan;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.format.Dialect;
import dev.lakedoctor.table.format.TableFormats;
import dev.lakedoctor.table.layout.RewriteRemedies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds a table's small files, says what made them, and plans their merging. The command and the service both call it. */
public final class SmallFilesAnalyzer {
    /** What starts each note about something that was not counted. */
    public static final String LEFT_OUT = "Left out ";

    private static final int MOST_LEFT_OUT = 20;

    private SmallFilesAnalyzer() {}

    /**
     * Reports on a table of any format, or on a plain folder.
     *
     * @throws BadInputException if it is neither, or its live files cannot be told
     */
    public static SmallFilesReport of(Source table, SmallFilesRequest request, Options options) {
        return of(table, request, options, List.of(), List.of());
    }

    /** The same, with the runs of jobs that may have written it, and the settings of its writer. */
    public static SmallFilesReport of(
            Source source, SmallFilesRequest request, Options options, List<Run> runs, List<SettingsFile> settings) {
        LiveFileCounter counter = new LiveFileCounter(request.smallBelow());
        FactsCollector collector = new FactsCollector(options);
        try {
            TableFormats.detect(source).read(List.of(source), collector, counter);
        } catch (IOException failure) {
            collector.unreadable(source.name(), failure);
        }
        return of(source, collector.facts(), counter, request, options, runs, settings);
    }

    /** Reports on a table or folder that has been read and counted. */
    public static SmallFilesReport of(
            Source source,
            Facts facts,
            FileTotals counted,
            SmallFilesRequest request,
            Options options,
            List<Run> runs,
            List<SettingsFile> settings) {
        Table table = theTable(source, facts);
        Facts known = new Facts(Facts.VERSION, List.of(), runs, List.of(table), List.of(), settings);
        TargetSize target = target(TableFormats.of(table).target(table, new Context(known, options)), request);
        long smallBelow = smallBelow(target, request);
        Dialect dialect = Dialect.of(table).namedAsIn(known);
        Optional<String> obstacle = dialect.mergeObstacle();
        SmallFileTotals totals = new SmallFileTotals(request.depth(), target, obstacle.isEmpty());
        counted.addTo(totals, smallBelow);
        Ranking<SmallFilesReport.Directory> directories = totals.finish();
        List<Step> steps = totals.steps().first();

        List<String> notes = new ArrayList<>();
        if (table.lake() != null) {
            notes.add(table.lake().current());
        }
        obstacle.ifPresent(notes::add);
        Optional<String> precondition = RewriteRemedies.precondition(table).filter(check -> obstacle.isEmpty());
        precondition.ifPresent(notes::add);
        String firstLine = precondition.map(check -> "-- " + check + "\n").orElse("");
        tablesNote(totals.tables()).ifPresent(notes::add);
        notes.addAll(leftOut(facts));
        SmallFilesReport.Directory total = totals.total();
        String onlyTables = steps.isEmpty() && total.filesSaved() > 0
                ? "Only the tables have files to merge, and each needs a plan of its own."
                : null;
        return new SmallFilesReport(
                table.source(),
                table.format().label(),
                request.depth(),
                smallBelow,
                target,
                total,
                directories.first(),
                directories.more(),
                SmallFileCauses.of(table, target, totals, counted.smallByWriter(smallBelow), runs),
                new Plan(
                        steps,
                        totals.steps().more(),
                        dialect.language(),
                        steps.isEmpty() ? null : firstLine + dialect.script(steps, smallBelow, target),
                        obstacle.orElse(onlyTables)),
                notes);
    }

    /** The size under which a file is small, in a table that has this target of its own. */
    public static long smallBelow(TargetSize own, SmallFilesRequest request) {
        return Objects.requireNonNullElse(
                request.smallBelow(), target(own, request).smallBelow());
    }

    private static Optional<String> tablesNote(Ranking<SmallFilesReport.Directory> tables) {
        List<String> worst = tables.first().stream()
                .filter(table -> table.smallFiles() > 0)
                .map(table -> table.path() + " (" + Words.number((double) table.smallFiles()) + ")")
                .toList();
        long count = tables.first().size() + tables.more();
        return count == 0
                ? Optional.empty()
                : Optional.of("The counts include the live files of " + Words.count(count, "table")
                        + ", each judged against its own target. Rank a table alone for its causes and its plan (`lakedoctor small-files TABLE`)."
                        + (worst.isEmpty() ? "" : " Most small files are in " + Words.list(worst, worst.size()) + "."));
    }

    private static List<String> leftOut(Facts facts) {
        List<Input> inputs = facts.inputs().stream()
                .filter(input -> input.status() != Input.Status.READ)
                .toList();
        List<String> notes = new ArrayList<>();
        inputs.stream()
                .limit(MOST_LEFT_OUT)
                .forEach(input -> notes.add(LEFT_OUT + input.name() + ": " + input.note() + "."));
        if (inputs.size() > MOST_LEFT_OUT) {
            notes.add(LEFT_OUT + Words.number(inputs.size() - MOST_LEFT_OUT) + " more.");
        }
        return notes;
    }

    private static Table theTable(Source source, Facts facts) {
        if (facts.tables().isEmpty()) {
            throw new BadInputException(facts.inputs().stream()
                    .filter(input -> input.status() == Input.Status.UNREADABLE)
                    .map(input -> input.name() + ": " + input.note() + ".")
                    .findFirst()
                    .orElse(source.name() + ": it holds no table."));
        }
        Table table = facts.tables().get(0);
        table.layout().needs(LayoutPart.LIVE_FILES).ifPresent(needs -> {
            throw new BadInputException(source.name() + ": finding its small files needs " + needs + ".");
        });
        return table;
    }

    /** Merging into files that still count as small would gain nothing, so a limit above the table's target raises it. */
    private static TargetSize target(TargetSize own, SmallFilesRequest request) {
        if (request.target() != null) {
            return new TargetSize(request.target(), TargetSize.Basis.GIVEN, null);
        }
        return request.smallBelow() != null && request.smallBelow() > own.bytes()
                ? new TargetSize(request.smallBelow(), TargetSize.Basis.GIVEN, null)
                : own;
    }
}
