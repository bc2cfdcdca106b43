package dev.lakedoctor.core.format;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.render.SmallFilesText;
import dev.lakedoctor.core.internal.render.Spreadsheets;
import dev.lakedoctor.core.report.SmallFilesReport;
import dev.lakedoctor.core.text.Labelled;
import java.util.List;
import java.util.Objects;

/** The forms of a report on small files. */
public enum SmallFilesFormat implements Labelled {
    TEXT,
    JSON,
    /** The ranked directories. */
    CSV,
    /** The plan's script alone. */
    PLAN;

    public String render(SmallFilesReport report) {
        return switch (this) {
            case TEXT -> SmallFilesText.of(report);
            case JSON -> Json.writeIndented(report);
            case CSV -> csv(report);
            case PLAN ->
                Objects.requireNonNullElse(
                        report.plan().script(),
                        (report.plan().language().equals("sql") ? "--" : "#")
                                + (report.plan().refusal() == null
                                        ? " There is nothing that can be merged.\n"
                                        : " No plan is given. "
                                                + report.plan().refusal().replaceAll("[\\p{Cntrl}\\v]", " ") + "\n"));
        };
    }

    private static String csv(SmallFilesReport report) {
        StringBuilder rows = new StringBuilder("directory,small_files,small_bytes,files,bytes,files_saved\r\n");
        for (SmallFilesReport.Directory directory : report.directories()) {
            rows.append(cell(directory.path().isEmpty() ? "." : directory.path()));
            for (long figure : List.of(
                    directory.smallFiles(),
                    directory.smallBytes(),
                    directory.files(),
                    directory.bytes(),
                    directory.filesSaved())) {
                rows.append(',').append(figure);
            }
            rows.append("\r\n");
        }
        return rows.toString();
    }

    private static String cell(String text) {
        return "\"" + Spreadsheets.asText(text).replace("\"", "\"\"") + "\"";
    }
}
