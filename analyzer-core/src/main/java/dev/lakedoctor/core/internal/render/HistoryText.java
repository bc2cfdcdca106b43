package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.facts.table.layout.Commit;
import dev.lakedoctor.core.facts.table.layout.CommitKind;
import dev.lakedoctor.core.facts.table.layout.Lineage;
import dev.lakedoctor.core.facts.table.layout.PartitionCounts;
import dev.lakedoctor.core.facts.table.layout.Provenance;
import dev.lakedoctor.core.facts.table.layout.RowCounts;
import dev.lakedoctor.core.facts.table.layout.RowCounts.Precision;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.core.text.Words;
import java.io.PrintWriter;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's history, for a terminal: a row for each commit, and below it what else the commit did. */
public final class HistoryText {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final List<String> HEAD = List.of(
            "time (UTC)",
            "commit",
            "operation",
            "added",
            "changed",
            "removed",
            "net",
            "rows after",
            "files",
            "written");
    private static final int TEXT_COLUMNS = 3;
    private static final int LONGEST_CELL = 28;
    private static final int MOST_NAMES = 5;
    private static final String UNKNOWN = "?";

    private HistoryText() {}

    public static void write(HistoryReport report, PrintWriter out) {
        List<HistoryReport.Entry> entries = report.commits();
        line(
                out,
                report.path() + " (" + report.format() + "): " + Words.count(report.total(), "commit")
                        + (entries.size() < report.total()
                                ? ", of which " + Words.number(entries.size())
                                        + (entries.size() == 1 ? " is shown" : " are shown")
                                : "")
                        + (entries.size() > 1 ? ", newest first" : ""));
        List<List<String>> rows =
                entries.stream().map(entry -> cells(entry.commit())).toList();
        int[] widths = HEAD.stream().mapToInt(String::length).toArray();
        rows.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        if (!rows.isEmpty()) {
            line(out, "");
            line(out, row(HEAD, widths));
        }
        for (int at = 0; at < rows.size(); at++) {
            line(out, row(rows.get(at), widths));
            details(entries.get(at)).forEach(detail -> line(out, "    " + detail));
        }
        if (!rows.isEmpty() || !report.notes().isEmpty()) {
            line(out, "");
        }
        if (!rows.isEmpty()) {
            line(
                    out,
                    "The figures from \"added\" to \"rows after\" count rows. A ~ marks an estimate, and a ? what is not recorded.");
            line(out, "Files are + added, * rewritten or - removed.");
        }
        report.notes().forEach(note -> line(out, note));
    }

    private static List<String> cells(Commit commit) {
        RowCounts rows = commit.rows();
        return List.of(
                TIME.format(commit.time()),
                Words.clip(commit.id(), LONGEST_CELL),
                Words.clip(commit.operation(), LONGEST_CELL),
                count(rows.added(), rows.precision(), ""),
                count(rows.changed(), rows.precision(), ""),
                count(rows.removed(), rows.precision(), ""),
                count(rows.net(), rows.precision(), "+"),
                count(rows.after(), rows.afterPrecision(), ""),
                files(commit),
                commit.kind() == CommitKind.UNKNOWN && commit.added().files() == 0
                        ? UNKNOWN
                        : Words.bytes(commit.added().bytes()));
    }

    private static String files(Commit commit) {
        Long removed = commit.files().removed();
        long rewritten = Objects.requireNonNullElse(commit.files().rewritten(), 0L);
        if (removed == null && commit.added().files() == 0) {
            return UNKNOWN;
        }
        return "+" + (commit.added().files() - rewritten) + (rewritten == 0 ? "" : " *" + rewritten) + " -"
                + Objects.toString(removed, UNKNOWN);
    }

    private static String count(@Nullable Long rows, Precision precision, String plus) {
        if (rows == null) {
            return UNKNOWN;
        }
        return (precision.isEstimate() && rows != 0 ? "~" : "") + (rows > 0 ? plus : "") + grouped(rows);
    }

    private static String grouped(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    private static List<String> details(HistoryReport.Entry entry) {
        Commit commit = entry.commit();
        List<String> details = new ArrayList<>();
        Lineage lineage = commit.lineage();
        switch (lineage.standing()) {
            case MAIN -> {}
            case ROLLED_BACK -> details.add("was later rolled back");
            case BRANCH -> details.add("on branch " + lineage.branch());
            case DETACHED -> details.add("on no branch");
        }
        if (lineage.restored() != null) {
            details.add("went back to " + lineage.restored());
        }
        if (lineage.bypassed() != null) {
            details.add("passed over the changes of " + lineage.bypassed());
        }
        if (!lineage.undid().isEmpty()) {
            details.add("undid " + Words.list(lineage.undid(), MOST_NAMES));
        }
        PartitionCounts partitions = commit.partitions();
        if (partitions.removed() != null && !partitions.removedNames().isEmpty()) {
            List<String> names =
                    partitions.removedNames().stream().limit(MOST_NAMES).toList();
            details.add("removed " + Words.count(partitions.removed(), "partition") + ": " + String.join(", ", names)
                    + (names.size() < partitions.removed() ? " and others" : ""));
        }
        commit.changes().forEach(change -> details.add(change.describe()));
        List<String> origin = origin(entry);
        if (!origin.isEmpty()) {
            details.add(String.join(", ", origin));
        }
        return details;
    }

    private static List<String> origin(HistoryReport.Entry entry) {
        Provenance provenance = entry.commit().provenance();
        HistoryReport.RunLink run = entry.run();
        List<String> parts = new ArrayList<>();
        if (run != null) {
            parts.add((run.inferred() ? "probably by " : "by ")
                    + run.name()
                    + (run.applicationId() == null ? "" : " (" + run.applicationId() + ")")
                    + (run.inferred() ? ", inferred from the table and the time" : "")
                    + (run.analysisId() == null ? "" : ", analysis " + run.analysisId()));
        } else if (provenance.applicationId() != null || provenance.applicationName() != null) {
            parts.add("by "
                    + Stream.of(provenance.applicationName(), provenance.applicationId())
                            .filter(Objects::nonNull)
                            .collect(Collectors.joining(" ")));
        }
        if (provenance.batch() != null) {
            parts.add(
                    "batch " + provenance.batch() + (provenance.stream() == null ? "" : " of " + provenance.stream()));
        }
        return parts;
    }

    private static String row(List<String> cells, int[] widths) {
        StringBuilder row = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(widths[column] - cell.length());
            row.append(column == 0 ? "" : "  ").append(column < TEXT_COLUMNS ? cell + padding : padding + cell);
        }
        return row.toString();
    }

    /** A name must not be able to steer the terminal. */
    private static void line(PrintWriter out, String line) {
        char[] shown = (line + " ").toCharArray();
        for (int at = 0; at < shown.length; at++) {
            shown[at] = Character.isISOControl(shown[at]) ? '?' : shown[at];
        }
        shown[shown.length - 1] = '\n';
        out.write(shown);
    }
}
