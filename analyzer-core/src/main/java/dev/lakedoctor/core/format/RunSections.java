package dev.lakedoctor.core.format;

import dev.lakedoctor.core.report.RunSummary;
import java.util.List;

/** What the text and Markdown formats say of a run. */
final class RunSections {
    private RunSections() {}

    static List<Section> of(RunSummary run) {
        return List.of(new Section("Run", List.of(String.valueOf(run.applicationId()))));
    }
}
