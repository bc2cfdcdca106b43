package dev.lakedoctor.table.history;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.core.report.HistoryReport.Entry;
import dev.lakedoctor.core.report.HistoryReport.Point;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.table.commits.CommitCollector;
import dev.lakedoctor.table.commits.CommitFilter;
import dev.lakedoctor.table.commits.TableIdentity;
import dev.lakedoctor.table.format.TableFormat;
import dev.lakedoctor.table.format.TableFormats;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The history of a table of any format, as it was read. The command, the service and its MCP tool all report from it. */
public final class TableHistory {
    /** Each gives up to four points of the chart. */
    private static final int CHART_SPANS = 150;

    private final String path;
    private final String format;
    private final TableIdentity table;
    private final CommitCollector collector;
    private final List<Commit> commits;

    private TableHistory(String path, String format, TableIdentity table, CommitCollector collector) {
        this.path = path;
        this.format = format;
        this.table = table;
        this.collector = collector;
        commits = collector.commits();
        String partition = collector.filter().partition();
        if (commits.isEmpty() && partition != null) {
            collector.note(
                    "No commit matches the partition " + Words.clip(partition, 200) + ". Give whole levels as the"
                            + " table spells them, with the column's name if its folders have one, such as day=2026-03-01.");
        }
    }

    /**
     * Reads the commits that pass a filter.
     *
     * @throws BadInputException if it is no Hudi, Iceberg or Delta table, or its metadata cannot be read
     */
    public static TableHistory read(Source source, CommitFilter filter, Options options) {
        CommitCollector collector = CommitCollector.whole(filter);
        try {
            TableFormat format = TableFormats.detect(source);
            return new TableHistory(
                    Secrets.mask(source.name()),
                    format.name().label(),
                    format.readHistory(source, options, collector),
                    collector);
        } catch (IOException failure) {
            throw BadInputException.unreadable(source.name(), failure);
        } catch (UncheckedIOException failure) {
            throw BadInputException.unreadable(source.name(), Objects.requireNonNull(failure.getCause()));
        }
    }

    public TableIdentity table() {
        return table;
    }

    /**
     * A part of those commits that the run of one analysis made.
     *
     * @param runs that analysis's first, and then any others that could have made the same commits
     */
    public HistoryReport reportOfRun(List<LoggedRun> runs, String analysisId, long skip, int limit) {
        RunLinker linker = new RunLinker(format, table, collector, runs);
        List<Commit> made = commits.stream()
                .filter(commit -> {
                    HistoryReport.RunLink link = linker.link(commit);
                    return link != null && analysisId.equals(link.analysisId());
                })
                .toList();
        return report(made, shown -> runs, skip, limit);
    }

    /**
     * A part of the history, counted from its newest commit.
     *
     * @param runs gives the runs that may have made the commits of that part
     */
    public HistoryReport report(Function<List<Commit>, List<LoggedRun>> runs, long skip, int limit) {
        return report(commits, runs, skip, limit);
    }

    private HistoryReport report(List<Commit> all, Function<List<Commit>, List<LoggedRun>> runs, long skip, int limit) {
        int end = (int) Math.max(0, all.size() - skip);
        List<Commit> shown = new ArrayList<>(all.subList(Math.max(0, end - limit), end));
        Collections.reverse(shown);
        RunLinker linker = new RunLinker(format, table, collector, shown.isEmpty() ? List.of() : runs.apply(shown));
        return new HistoryReport(
                table.name(),
                path,
                format,
                all.size(),
                shown.stream()
                        .map(commit -> new Entry(commit, linker.link(commit)))
                        .toList(),
                rowsOverTime(all),
                Stream.concat(collector.notes().stream(), reasons(shown)).toList());
    }

    private static Stream<String> reasons(List<Commit> shown) {
        Set<Precision> found = EnumSet.noneOf(Precision.class);
        for (Commit commit : shown) {
            found.add(commit.rows().precision());
            found.add(commit.rows().afterPrecision());
        }
        found.removeAll(List.of(Precision.EXACT, Precision.NOT_RECORDED));
        return found.stream().map(Precision::reason);
    }

    /** The first, lowest, highest and last count of each span of commits, so that no drop is lost. */
    private static List<Point> rowsOverTime(List<Commit> all) {
        List<Point> points = all.stream()
                .filter(commit -> commit.lineage().standing() == Lineage.Standing.MAIN
                        || commit.lineage().standing() == Lineage.Standing.ROLLED_BACK)
                .map(commit -> new Point(
                        commit.time(),
                        commit.id(),
                        commit.rows().after(),
                        commit.rows().afterPrecision() == Precision.EXACT))
                .toList();
        int span = Math.max(1, (points.size() + CHART_SPANS - 1) / CHART_SPANS);
        Comparator<Integer> byRows = Comparator.comparingLong(
                at -> Objects.requireNonNull(points.get(at).rows()));
        Set<Integer> kept = new TreeSet<>();
        for (int from = 0; from < points.size(); from += span) {
            int to = Math.min(points.size(), from + span);
            List<Integer> counted = IntStream.range(from, to)
                    .filter(at -> points.get(at).rows() != null)
                    .boxed()
                    .toList();
            kept.addAll(List.of(from, to - 1));
            counted.stream().min(byRows).ifPresent(kept::add);
            counted.stream().max(byRows).ifPresent(kept::add);
        }
        return kept.stream().map(points::get).toList();
    }
}
