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
    private static final int MOST_DIRECTORIES = 10_000;
    private static final int MOST_STEPS = 1000;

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
        Facts facts = collector.facts();
        Table table = theTable(source, facts);
        Facts known = new Facts(Facts.VERSION, List.of(), runs, List.of(table), List.of(), settings);
        TargetSize target = target(TableFormats.of(table).target(table, new Context(known, options)), request);
        long smallBelow = Objects.requireNonNullElse(request.smallBelow(), target.smallBelow());
        Dialect dialect = Dialect.of(table).namedAsIn(known);
        Optional<String> obstacle = dialect.mergeObstacle();
        LiveFileCounter.Totals totals = counter.sum(target, obstacle.isEmpty());
        LiveFileCounter.Ranking<SmallFilesReport.Directory> directories =
                totals.directories(request.depth(), MOST_DIRECTORIES);
        LiveFileCounter.Ranking<Step> steps = totals.steps(MOST_STEPS);

        List<String> notes = new ArrayList<>();
        if (table.lake() != null) {
            notes.add(table.lake().current());
        }
        obstacle.ifPresent(notes::add);
        Optional<String> precondition = RewriteRemedies.precondition(table).filter(check -> obstacle.isEmpty());
        precondition.ifPresent(notes::add);
        String firstLine = precondition.map(check -> "-- " + check + "\n").orElse("");
        facts.inputs().stream()
                .filter(input -> input.status() != Input.Status.READ)
                .limit(20)
                .forEach(input -> notes.add("Left out " + input.name() + ": " + input.note() + "."));
        SmallFilesReport.Directory total = totals.total();
        return new SmallFilesReport(
                table.source(),
                table.format().label(),
                request.depth(),
                smallBelow,
                target,
                total,
                directories.first(),
                directories.more(),
                SmallFileCauses.of(table, target, total, totals, runs),
                new Plan(
                        steps.first(),
                        steps.more(),
                        dialect.language(),
                        steps.first().isEmpty() ? null : firstLine + dialect.script(steps.first(), smallBelow, target),
                        obstacle.orElse(null)),
                notes);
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
