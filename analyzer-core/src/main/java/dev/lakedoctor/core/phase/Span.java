package dev.lakedoctor.core.phase;

import dev.lakedoctor.core.facts.Phase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Time in one phase: a stage's, or where {@code work} is null, the driver's. */
record Span(long startMs, long endMs, Phase phase, @Nullable Work work) {

    /** Of the stages whose times the log holds. */
    static List<Span> of(List<Work> stages) {
        List<Span> spans = new ArrayList<>();
        for (Work work : stages) {
            long start = work.stage.startMs();
            if (start > 0) {
                spans.add(new Span(start, start + work.stage.durationMs(), work.phase(), work));
            }
        }
        return spans;
    }
}
