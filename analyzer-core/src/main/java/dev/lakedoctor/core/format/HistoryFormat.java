package dev.lakedoctor.core.format;

import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.render.HistoryText;
import dev.lakedoctor.core.report.HistoryReport;
import dev.lakedoctor.core.text.Labelled;
import java.io.PrintWriter;

/** The forms of a table's history. */
public enum HistoryFormat implements Labelled {
    TEXT,
    JSON;

    /** It writes as it goes, since a long history's JSON is larger than the history itself. */
    public void render(HistoryReport report, PrintWriter out) {
        switch (this) {
            case TEXT -> HistoryText.write(report, out);
            case JSON -> Json.writeIndented(report, out);
        }
    }
}
