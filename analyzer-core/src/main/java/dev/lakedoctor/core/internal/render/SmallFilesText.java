package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.core.report.SmallFilesReport.Directory;
import dev.lakedoctor.core.report.SmallFilesReport.Maker;
import dev.lakedoctor.core.report.SmallFilesReport.Plan;
import dev.lakedoctor.core.report.SmallFilesReport.Step;
import dev.lakedoctor.core.report.Snippet;
import dev.lakedoctor.core.text.Words;
import java.util.List;

/** A report on small files, for a terminal. */
public final class SmallFilesText {
    private static final int MOST_ROWS = 20;
    private static final int WIDTH = 110;

    private final StringBuilder text = new StringBuilder();

    private SmallFilesText() {}

    public static String of(SmallFilesReport report) {
        SmallFilesText page = new SmallFilesText();
        Directory total = report.total();
        page.line(report.path() + " (" + report.format() + "): " + number(total.smallFiles()) + " of "
                + Words.count(total.files(), "live file") + " under " + Words.bytes(report.smallBelow())
                + "; merging would save " + number(total.filesSaved()));
        page.paragraph("The target size is " + report.target().describe() + ".");
        report.notes().forEach(page::paragraph);
        if (total.smallFiles() > 0) {
            page.where(report);
            page.why(report.why());
            page.plan(report.plan());
        }
        return page.text.toString();
    }

    private void where(SmallFilesReport report) {
        heading("WHERE  directories at depth " + report.depth());
        row("small files", "their size", "all files", "their size", "files saved", "directory");
        List<Directory> directories = report.directories();
        directories.stream()
                .limit(MOST_ROWS)
                .forEach(directory -> row(
                        number(directory.smallFiles()),
                        Words.bytes(directory.smallBytes()),
                        number(directory.files()),
                        Words.bytes(directory.bytes()),
                        number(directory.filesSaved()),
                        directory.path()));
        long more = report.moreDirectories() + Math.max(0, directories.size() - MOST_ROWS);
        if (more > 0) {
            paragraph(
                    "And " + number(more) + " more; --format csv lists the first " + number(directories.size()) + ".");
        }
    }

    private void why(SmallFilesReport.Why why) {
        heading("WHY");
        paragraph(why.explanation());
        for (Maker maker : why.makers()) {
            paragraph("- " + maker.name() + ": " + Words.count(maker.smallFiles(), "file") + " ("
                    + Words.bytes(maker.smallBytes()) + ") from "
                    + Words.count(maker.commits(), "write")
                    + (maker.commits() > maker.examples().size() ? ", most from " : ": ")
                    + Words.list(maker.examples(), MOST_ROWS));
        }
        for (int at = 0; at < why.settings().size(); at++) {
            paragraph((at + 1) + ". " + why.settings().get(at).text());
            for (Snippet snippet : Snippet.best(why.settings().get(at).snippets())) {
                line("     " + snippet.where() + ":");
                snippet.code().lines().forEach(code -> line("       " + code));
            }
        }
    }

    private void plan(Plan plan) {
        heading("PLAN  most files saved for each byte rewritten first");
        if (plan.steps().isEmpty()) {
            paragraph(
                    plan.refusal() == null
                            ? "There is nothing that can be merged."
                            : "No plan is given. " + plan.refusal());
            return;
        }
        row("files read", "their size", "to write", "directory");
        for (Step step :
                plan.steps().subList(0, Math.min(MOST_ROWS, plan.steps().size()))) {
            row(number(step.filesRead()), Words.bytes(step.bytesRewritten()), number(step.filesWritten()), step.path());
        }
        paragraph("For "
                + (plan.steps().size() == 1
                        ? "this step"
                        : "all " + Words.count(plan.steps().size(), "step")) + " as "
                + (plan.language().equals("sql") ? "Spark SQL" : "PySpark")
                + " to review and run, add --format plan. lakedoctor never runs it."
                + (plan.moreSteps() == 0
                        ? ""
                        : " Plan again afterwards for the other " + number(plan.moreSteps()) + "."));
    }

    private void heading(String title) {
        line("");
        line(title);
    }

    /** Figures to the right, and then the name, which can be of any length. */
    private void row(String... cells) {
        StringBuilder row = new StringBuilder();
        for (int at = 0; at < cells.length - 1; at++) {
            row.append(" ".repeat(Math.max(1, 13 - cells[at].length()))).append(cells[at]);
        }
        String name = cells[cells.length - 1];
        line(row + "  " + (name.isEmpty() ? "." : name));
    }

    private void paragraph(String words) {
        StringBuilder current = new StringBuilder(" ");
        for (String word : words.split(" ", -1)) {
            if (current.length() + word.length() >= WIDTH) {
                line(current.toString());
                current = new StringBuilder("    ");
            }
            current.append(' ').append(word);
        }
        line(current.toString());
    }

    /** A name must not be able to steer the terminal. */
    private void line(String line) {
        line.chars().forEach(next -> text.append(Character.isISOControl(next) ? '?' : (char) next));
        text.append('\n');
    }

    private static String number(long value) {
        return Words.number((double) value);
    }
}
